"""NumPy's .npz: mazewalk's own, or any other with a grid among its arrays."""

import re
from typing import BinaryIO, cast

from ..._model.world import GRIDS
from ..._support.errors import MazeError, prefixing_errors
from ..._support.messages import cure
from ..._support.wording import quoted
from ..format import Format, Writer
from ..options import INDEX, MAX_CELLS, SYMBOL_OPTIONS
from ..reading import Reading, choose_an_array, past_the_last
from ..source import Source
from ..zipped import unzipped
from . import npy, whole_maze

_WIDEST_VALUE = 16  # bytes
_END_NAMES = "(?i)start|goal|end|exit|target"


def _fits(source: Source) -> bool:
    return re.match(rb"PK\x03\x04.{26}[^\0]{1,200}?\.npy", source.head, re.DOTALL) is not None


def _read(source: Source) -> Reading:
    options = source.options
    with unzipped(source, ".npz file") as archive:
        members = [member for member in archive.infolist() if member.filename.endswith(".npy")]
        if any(member.file_size > _WIDEST_VALUE * options[MAX_CELLS] + 4096 for member in members):
            raise MazeError(cure("An array is over the limit on size. If it is right, raise {max_cells}."))
        arrays = {
            it.filename[:-4]: Source(cast(BinaryIO, archive.open(it)), options, source.path, size=it.file_size)
            for it in members
        }
        if whole_maze.NOTE in arrays:
            return whole_maze.read(arrays, options)
        grids = {name: array for name, array in arrays.items() if npy.is_grid(array)} or arrays
        if not grids or (len(grids) > 1 and options[INDEX] is None):
            raise MazeError(choose_an_array(list(grids)))
        ends = [quoted(name) for name in arrays.keys() - grids.keys() if re.match(_END_NAMES, name)]
        doubt = f"The arrays {' and '.join(sorted(ends))} are not read. " + cure("Give {start} and {goal}.")
        if (index := options[INDEX] or 0) >= len(grids):
            raise past_the_last(len(grids))
        name, array = list(grids.items())[index]
        with prefixing_errors(f"{quoted(name)}: "):
            return npy.read(array)._replace(doubts_about_ends=[doubt] * bool(ends), index_in_file=options[INDEX])


_WRITER = Writer("npz", (".npz",), whole_maze.write, is_text=False, grids=GRIDS, holds_world=True)
FORMAT = Format("npz", "a NumPy archive", _fits, _read, SYMBOL_OPTIONS, (_WRITER,))
