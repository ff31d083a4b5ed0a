"""A game loop: 200 units chase a player while doors open and close. It writes chase.gif."""

import numpy as np
from PIL import Image

import mazewalk as mw

UNITS, FRAMES, ZOOM = 200, 100, 8
FLOOR, MUD, WALL, DOOR, UNIT, PLAYER = range(6)
COLOURS = [241, 243, 247, 214, 196, 160, 30, 35, 48, 60, 110, 230, 230, 97, 1, 0, 128, 96]

random = np.random.default_rng(3)
walls = np.zeros((49, 73), bool)
walls[::12] = walls[:, ::12] = True
doors = np.array([(row, col) for row in range(6, 48, 6) for col in range(6, 72, 6) if (row + col) % 12])
walls[tuple(doors.T)] = False
is_mud = random.random((13, 19)).repeat(4, 0).repeat(4, 1)[:49, :73] < 0.2
level = mw.Maze(walls, costs=np.where(is_mud, 4, 1))

floor = np.argwhere(~walls)
units, player, refuge = random.choice(floor, UNITS), (3, 3), (44, 68)
frames, catches = [], 0
for tick in range(FRAMES):
    if tick % 15 == 0:
        shut = doors[random.random(len(doors)) < 0.3]
        maze = level.replace(block=shut)
        units, player = maze.nearest_open(units), maze.nearest_open(player)  # out of a door that has shut

    if player == refuge:
        refuge = tuple(random.choice(floor).tolist())
    escape = mw.solve(maze, player, refuge, moves=8, nearest=True)
    player = tuple(escape.cells[min(1, escape.steps)].tolist())

    # One search serves every unit.
    units = mw.flow_field(maze, player, moves=8).advance(units)
    caught = (units == player).all(axis=1)
    units[caught] = random.choice(floor, caught.sum())
    catches += caught.sum()

    cells = np.where(walls, WALL, np.where(is_mud, MUD, FLOOR)).astype(np.uint8)
    cells[tuple(shut.T)], cells[tuple(units.T)], cells[player] = DOOR, UNIT, PLAYER
    frames.append(Image.fromarray(cells.repeat(ZOOM, 0).repeat(ZOOM, 1)))
    frames[-1].putpalette(COLOURS)

frames[0].save("chase.gif", save_all=True, append_images=frames[1:], duration=90, loop=0)
print(f"chase.gif: {FRAMES} frames of {UNITS} units, which caught the player {catches} times.")
