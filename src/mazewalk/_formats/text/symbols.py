"""A grid of symbols that have not been given a meaning yet."""

from collections import Counter
from collections.abc import Callable, Collection
from functools import cached_property

import numpy as np

from ..._model.arrays import first_cell
from ..._support.errors import MazeError
from ..._support.memory import bands
from ..._support.messages import Text
from ..._support.types import Array, Mask
from ..options import Options
from .lines import Line

_FEW = 10  # comparing with each of this many codes beats a table
# Short rows are padded, so one stray long line could make a small file take gigabytes.
_PADDING_ALWAYS_ALLOWED, _MOST_CELLS_A_CHARACTER = 1 << 24, 100


class Symbols:
    def __init__(
        self, codes: Array, name_of: Callable[[int], str], place: Callable[[int, int], str], *, are_fields: bool = False
    ) -> None:
        self.are_fields = are_fields  # so that a space stands for an empty cell
        self.codes = codes
        self.name_of = name_of
        self.place = place

    @staticmethod
    def of_characters(rows: list[Line], width: int, options: Options) -> "Symbols":
        """One cell a character. Short rows are filled with spaces."""
        options.require_size(len(rows), width)
        if len(rows) * width > max(
            _PADDING_ALWAYS_ALLOWED, _MOST_CELLS_A_CHARACTER * sum(len(row.text) for row in rows)
        ):
            longest = max(rows, key=lambda row: len(row.text))
            raise longest.error("This line is far longer than the others. Make the rows equally long.")
        codes = np.empty((len(rows), width), np.uint8 if all(row.text.isascii() for row in rows) else np.uint32)
        for band in bands(codes.shape, 1 << 18):
            text = "".join([row.text[:width].ljust(width) for row in rows[band]])
            data = text.encode("ascii" if codes.itemsize == 1 else "utf-32-le", "replace")
            codes[band] = np.frombuffer(data, codes.dtype).reshape(-1, width)
        return Symbols(codes, chr, lambda row, col: rows[row].place(col))

    def every_other_column(self) -> "Symbols":
        return Symbols(self.codes[:, ::2].copy(), self.name_of, lambda row, col: self.place(row, 2 * col))

    @cached_property
    def _code_counts(self) -> Counter[int]:
        counts: Counter[int] = Counter()
        for band in bands(self.codes.shape, 1 << 18):
            part = self.codes[band]
            found = {code: np.count_nonzero(part == code) for code in counts} if len(counts) <= _FEW else {}
            if sum(found.values()) < part.size:
                codes, totals = _tally(part)
                found = dict(zip(codes.tolist(), totals.tolist(), strict=True))
            counts.update(found)
        return counts

    @cached_property
    def counts(self) -> dict[str, int]:
        return {self.name_of(code): count for code, count in self._code_counts.items()}

    def where(self, names: Collection[str]) -> Mask:
        codes = [code for code in self._code_counts if self.name_of(code) in names]
        if len(codes) > _FEW or not codes:
            return np.isin(self.codes, codes)
        mask: Mask = self.codes == codes[0]
        for code in codes[1:]:
            mask |= self.codes == code
        return mask

    def cells(self, names: Collection[str]) -> Array | None:
        if not names:
            return None
        return np.column_stack(np.divmod(np.flatnonzero(self.where(names)), self.codes.shape[1]))

    def mapped(self, value_of: Callable[[str], float]) -> Array:
        table = np.zeros(max(self._code_counts) + 1)
        table[list(self._code_counts)] = [value_of(self.name_of(code)) for code in self._code_counts]
        values: Array = table[self.codes]
        return values

    def error(self, names: Collection[str], message: Callable[[str], Text]) -> MazeError:
        """About the first cell that holds any of the names."""
        cell = first_cell(self.where(names))
        return MazeError(f"{self.place(*cell)}: " + message(self.name_of(int(self.codes[cell]))))


def _tally(part: Array) -> tuple[Array, Array]:
    if part.itemsize > 1:
        return np.unique(part, return_counts=True)
    totals = np.bincount(part.ravel())
    return np.flatnonzero(totals), totals[totals > 0]
