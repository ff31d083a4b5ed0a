"""Number grids: 0 is open and 1 is a wall."""

from functools import partial
from typing import BinaryIO

from ..._model.maze import Maze
from ..._model.world import GRIDS
from ..._support.messages import Text
from ..format import Format, Writer
from ..losses import costs_need_option, lost_ends
from ..options import ENCODING, GRID_OPTIONS
from .reader import read_grids
from .writing import end_letters, write_cells, write_layers


def _write(maze: Maze, stream: BinaryIO, *, separator: str, with_size: bool) -> list[Text]:
    """Ends go in the header where they can, so that the grid stays all numbers; else they are letters."""
    marks = end_letters(maze)
    if marks and maze.costs is not None and any(maze.costs[cell] != 1 for cell in marks):
        marks = None  # a letter costs 1
    if len(maze.shape) == 3:
        write_layers(maze, stream, b"01", separator, marks)
        return (lost_ends(maze) if marks is None else []) + costs_need_option(maze)
    header = list(maze.shape)
    in_header = len(maze.starts) == len(maze.goals) == 1 and (with_size or marks is None)
    if in_header:
        header += [*maze.starts[0], *maze.goals[0]]
    # Without its size, the first row of so narrow a grid could be taken for one.
    if with_size or in_header or maze.shape[1] == 1 or (maze.costs is not None and maze.shape[1] in (2, 6)):
        stream.write((separator.join(map(str, header)) + "\n").encode())
    write_cells(maze, stream, b"01", separator, None if in_header else marks)
    return ([] if in_header or marks is not None else lost_ends(maze)) + costs_need_option(maze)


FORMAT = Format(
    "numbers",
    "a grid in text",
    lambda _: True,
    read_grids,
    (*GRID_OPTIONS, ENCODING),
    (
        Writer(
            "numbers", (".in", ".ini"), partial(_write, separator=" ", with_size=True), grids=GRIDS, names_grid="cube"
        ),
        Writer("csv", (".csv",), partial(_write, separator=",", with_size=False), grids=GRIDS, names_grid="cube"),
    ),
)
