"""What a writer says when its format cannot hold all of a maze."""

import math

from .._model.maze import Maze, parts_of
from .._model.world import PLAIN, Grid
from .._support.messages import Text, cure
from .._support.wording import either


def lost_costs(maze: Maze) -> list[Text]:
    return [] if maze.costs is None else ["This format cannot hold the costs. A .csv, .in or .npy file can."]


def costs_need_option(maze: Maze) -> list[Text]:
    if maze.costs is None:
        return []
    has_zeros = maze.costs.min(where=~maze.walls, initial=1) == 0
    return [
        cure(
            f"The file holds costs. Read it back with {{costs}}{' and {wall}' * bool(has_zeros)}.",
            costs=True,
            wall=math.inf,
        )
    ]


def lost_ends(maze: Maze) -> list[Text]:
    if not maze.starts and not maze.goals:
        return []
    kind = ".png" if maze.grid == "square" else ".npz"
    return [f"This format cannot hold these ends (the start and goal). A {kind} file holds any ends."]


def lost_world(maze: Maze, read_as: Grid | None, holds_rooms: bool) -> list[Text]:
    notes: list[Text] = []
    if (unit := parts_of(maze).frame.file_unit) == "metre":
        notes.append("This format cannot hold the map's metres, so it will read back in cells. A .npz file can.")
    elif unit == "room" and not holds_rooms:
        notes.append(
            "This format cannot hold rooms, so it will read back in cells, two steps a room. A .thin or .npz file can."
        )
    if maze.grid not in (PLAIN.grid, read_as):
        notes.append(cure("The file does not name its grid. Read it back with {grid}.", grid=maze.grid))
    if lost := parts_of(maze).terrain.world.keywords(but=("grid",)):
        notes.append(f"This format cannot hold the maze's {either(lost)}. A .npz file can.")
    return notes
