"""Moving AI's .3dmap: a size, and then x y z for each wall. The cell is (z, y, x)."""

import re
from typing import BinaryIO

import numpy as np

from ..._model.bitgrid import BitGrid, unfold
from ..._model.ends import A_MAP
from ..._model.maze import Maze, parts_of
from ..._model.terrain import terrain_of
from ..._model.world import World
from ..._support.errors import MazeError
from ..._support.memory import bands, folded
from ..._support.messages import Text
from ..._support.wording import shape_text
from ..format import Format, Writer
from ..losses import lost_costs, lost_ends
from ..options import ENCODING
from ..reading import Reading
from ..source import Source

_TRIPLE = r"\s*(\d{1,9})\s+(\d{1,9})\s+(\d{1,9})\s*"


def _fits(source: Source) -> bool:
    return re.match(r"(?i)\s*voxel[ \t]+\d", source.opening(4)) is not None


def _read(source: Source) -> Reading:
    lines = [line for line in source.plain_lines if line.text.strip()]
    size = re.fullmatch(r"(?i)\s*voxel" + _TRIPLE, lines[0].text) if lines else None
    if size is None or min(shape := tuple(map(int, size.groups()))[::-1]) == 0:
        raise MazeError("line 1: A voxel map begins with its size, such as: voxel 100 100 20.")
    source.options.require_size(*shape)
    is_triple = re.compile(_TRIPLE, re.ASCII).fullmatch
    if bad := next((line for line in lines[1:] if not is_triple(line.text)), None):
        raise bad.error("A wall is three whole numbers, x y z. Correct or remove this line.")
    walls = np.array(" ".join(line.text for line in lines[1:]).split(), np.int64).reshape(-1, 3)[:, ::-1]
    if (outside := (walls >= shape).any(axis=1)).any():
        raise lines[1 + int(outside.argmax())].error(
            f"This wall is outside the size {shape_text(shape[::-1])}. Count x, y and z from 0."
        )
    flat = folded(shape)
    empty = BitGrid.from_bands(flat, (np.zeros((band.stop - band.start, flat[1]), bool) for band in bands(flat)))
    return Reading(terrain_of(empty.reshaped(shape).changed(walls, opened=False), world=World("cube")), hints=A_MAP)


def _write(maze: Maze, stream: BinaryIO) -> list[Text]:
    stream.write(b"voxel %d %d %d\n" % maze.shape[::-1])
    for band in bands(folded(maze.shape)):
        walls = np.argwhere(~parts_of(maze).terrain.open_cells.open_within(band)) + np.array([band.start, 0])
        stream.write(b"%d %d %d\n" * len(walls) % tuple(unfold(walls, maze.shape)[:, ::-1].ravel().tolist()))
    return lost_ends(maze) + lost_costs(maze)


_WRITER = Writer("voxels", (".3dmap",), _write, grids=("cube",), names_grid="cube")
FORMAT = Format("voxels", "a Moving AI voxel map", _fits, _read, (ENCODING,), (_WRITER,), names_itself=True)
