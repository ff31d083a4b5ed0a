"""Character art: one character a cell. Its reader is that of `numbers`, which weighs both."""

from typing import BinaryIO

from ..._model.maze import Maze
from ..._model.world import GRIDS
from ..._support.messages import Text
from ..format import Format, Writer
from ..losses import lost_costs, lost_ends
from ..options import ENCODING, GRID_OPTIONS
from .reader import read_grids
from .writing import end_letters, write_cells, write_layers


def _write(maze: Maze, stream: BinaryIO) -> list[Text]:
    marks = end_letters(maze)
    has_layers = len(maze.shape) == 3
    in_header = marks is None and len(maze.starts) == len(maze.goals) == 1 and not has_layers
    if in_header:
        stream.write(" ".join(map(str, (*maze.shape, *maze.starts[0], *maze.goals[0]))).encode() + b"\n")
    (write_layers if has_layers else write_cells)(maze, stream, b".#", "", marks)
    return (lost_ends(maze) if marks is None and not in_header else []) + lost_costs(maze)


_WRITER = Writer("art", (".txt",), _write, grids=GRIDS, names_grid="cube")
FORMAT = Format("art", "character art", lambda _: False, read_grids, (*GRID_OPTIONS, ENCODING), (_WRITER,))
