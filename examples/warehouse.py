"""A robot collects 20 picks and returns to its dock, keeping clear of the shelves. It writes warehouse.png."""

import numpy as np

import mazewalk as mw

METRES_A_CELL, DOCK = 0.25, (70, 8)

shelves = np.pad(np.zeros((76, 118), bool), 1, constant_values=True)
for left in range(16, 108, 16):
    shelves[12:34, left : left + 4] = shelves[44:64, left : left + 4] = True

# The robot is 1 m across, and prefers another 0.75 m of room.
floor = mw.inflate(shelves, radius=0.5 / METRES_A_CELL, margin=0.75 / METRES_A_CELL)

# The goods are on the shelves, so the robot stops beside them.
goods = np.random.default_rng(2).choice(np.argwhere(shelves[1:-1, 1:-1]) + 1, 20, replace=False)
picks = floor.nearest_open(goods)

as_listed = mw.solve(floor, DOCK, DOCK, moves=8, via=picks)
tour = mw.solve(floor, DOCK, DOCK, moves=8, via=picks, any_order=True)
waypoints = mw.smooth(floor, tour)
mw.draw(floor, tour, waypoints=waypoints).save("warehouse.png")
print(
    f"{len(picks)} picks: {as_listed.length * METRES_A_CELL:.0f} m as listed, "
    f"{tour.length * METRES_A_CELL:.0f} m in the best order, by {len(waypoints)} waypoints."
)
