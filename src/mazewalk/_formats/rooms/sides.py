"""What the thin-walled formats share: a maze of rooms, and its ends."""

import re
from collections.abc import Callable

import numpy as np

from ..._model.bitgrid import BitGrid
from ..._model.frames import RoomFrame
from ..._model.maze import Maze
from ..._model.outline import find_gaps
from ..._model.terrain import terrain_of
from ..._support.errors import MazeError
from ..._support.types import Cell, Cells, Mask
from ..options import Options
from ..reading import Reading, end_at
from ..text.lines import Line

_MICROMOUSE_SHAPES = ((33, 33), (65, 65))  # 16 and 32 rooms a side


def reading_of_rooms(walls: Mask, starts: Cells = (), goals: Cells = (), *, why: str = "marked in the file") -> Reading:
    grid = BitGrid.from_walls(walls)
    gaps = find_gaps(grid, rooms=True)
    why_start = why_goal = why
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


def walls_of_rooms(sides: Mask, as_written: Callable[[int, int], Cell]) -> Mask:
    """`sides` has each room's north, east, south and west walls. `as_written` names a room as the file does."""
    north, east, south, west = np.moveaxis(sides, 2, 0)
    for differ, (down, right) in ((south[:-1] != north[1:], (1, 0)), (east[:, :-1] != west[:, 1:], (0, 1))):
        for row, col in np.argwhere(differ)[:1].tolist():
            first, second = ("({},{})".format(*as_written(*room)) for room in ((row, col), (row + down, col + right)))
            raise MazeError(f"The file's rooms {first} and {second} disagree about the wall between them. Correct one.")
    walls = np.ones((2 * len(sides) + 1, 2 * sides.shape[1] + 1), bool)
    walls[1::2, 1::2] = False
    walls[:-1:2, 1::2], walls[1::2, 2::2], walls[2::2, 1::2], walls[1::2, :-1:2] = north, east, south, west
    return walls


def listed_rooms(lines: list[Line], first: int, model: str, options: Options) -> Mask:
    """From lines of two coordinates that count from `first`, and four 0s or 1s, to those four for each room."""
    rooms: dict[Cell, list[bool]] = {}
    for line in lines:
        found = re.fullmatch(r"[^\w-]*(\d{1,9})[^\w-]+(\d{1,9})" + r"[^\w-]+([01])" * 4 + r"\W*", line.text)
        if not found or min(room := (int(found[1]) - first, int(found[2]) - first)) < 0 or room in rooms:
            raise line.error(f"This is not {model}, or it lists a room again. Correct or remove it.")
        rooms[room] = [side == "1" for side in found.groups()[2:]]
    shape = max((row for row, _ in rooms), default=0) + 1, max((col for _, col in rooms), default=0) + 1
    options.require_size(2 * shape[0] + 1, 2 * shape[1] + 1)
    places = (divmod(at, shape[1]) for at in range(shape[0] * shape[1]))
    if missing := next((place for place in places if place not in rooms), None):
        raise MazeError(f"The file's room ({missing[0] + first},{missing[1] + first}) is missing. Add a line for it.")
    return np.array([rooms[room] for room in sorted(rooms)]).reshape(*shape, 4)


def require_thin_form(walls: Mask) -> None:
    rows, cols = walls.shape
    if rows % 2 == 0 or cols % 2 == 0 or min(rows, cols) < 3 or not walls[::2, ::2].all() or walls[1::2, 1::2].any():
        raise MazeError(
            "This maze has no thin-walled form, which needs odd sides, a wall wherever row and column are both "
            "even, and floor wherever both are odd. Save it as art (.txt) instead."
        )


def sides_of(maze: Maze) -> Mask:
    """The reverse of `walls_of_rooms`."""
    require_thin_form(walls := maze.walls)
    return np.stack([walls[:-1:2, 1::2], walls[1::2, 2::2], walls[2::2, 1::2], walls[1::2, :-1:2]], axis=2)
