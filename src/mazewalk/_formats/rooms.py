"""What the thin-walled formats share: a maze of rooms, and its ends."""

from .._model.bitgrid import BitGrid
from .._model.frames import RoomFrame
from .._model.outline import find_gaps
from .._model.terrain import terrain_of
from .._support.types import Cells, Mask
from .reading import Reading, end_at

_MICROMOUSE_SHAPES = ((33, 33), (65, 65))  # 16 and 32 rooms a side


def reading_of_rooms(walls: Mask, starts: Cells = (), goals: Cells = ()) -> Reading:
    grid = BitGrid.from_walls(walls)
    gaps = find_gaps(grid, rooms=True)
    why_start = why_goal = "marked in the file"
    if gaps == [] and grid.shape in _MICROMOUSE_SHAPES:
        middle = grid.shape[0] // 2
        if not starts:
            starts, why_start = ((grid.shape[0] - 2, 1),), "the bottom-left room, as in micromouse"
        if not goals:
            goals = tuple((row, col) for row in (middle - 1, middle + 1) for col in (middle - 1, middle + 1))
            why_goal = "the central rooms, as in micromouse"
    elif gaps and len(gaps) == 2 and not starts and not goals:
        starts, why_start = (gaps[0].end,), "inside the first gap in the outer wall"
        goals, why_goal = (gaps[1].end,), "inside the second gap in the outer wall"
    start, goal = end_at(starts, grid.shape, why_start), end_at(goals, grid.shape, why_goal)
    return Reading(terrain_of(grid), start, goal, RoomFrame(grid.shape))
