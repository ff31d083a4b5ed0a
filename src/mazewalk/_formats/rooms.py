"""What the two micromouse formats share: a maze of rooms, and its ends."""

from .._support.types import Cells, Mask
from .._values.bitgrid import BitGrid
from .._values.frame import Frame
from .._values.maze import Maze, assemble
from .._values.origin import Origin
from .._values.outline import find_gaps


def maze_of_rooms(walls: Mask, starts: Cells = (), goals: Cells = ()) -> Maze:
    grid = BitGrid.from_walls(walls)
    gaps = find_gaps(grid, rooms=True)
    why_start = why_goal = "marked in the file"
    if gaps == [] and grid.shape in ((33, 33), (65, 65)):
        middle = grid.shape[0] // 2
        if not starts:
            starts, why_start = ((grid.shape[0] - 2, 1),), "the bottom-left room, as in micromouse"
        if not goals:
            goals = tuple((row, col) for row in (middle - 1, middle + 1) for col in (middle - 1, middle + 1))
            why_goal = "the central rooms, as in micromouse"
    elif gaps and len(gaps) == 2 and not starts and not goals:
        starts, why_start = (gaps[0].end,), "inside the first gap in the outer wall"
        goals, why_goal = (gaps[1].end,), "inside the second gap in the outer wall"
    origin = Origin(frame=Frame(grid.shape, "room", 0.5), why_start=why_start, why_goal=why_goal)
    return assemble(grid, starts, goals, None, origin)
