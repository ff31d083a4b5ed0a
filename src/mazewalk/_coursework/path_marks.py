"""Marks lists of cells and of moves."""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from .._search.check import Judge
from .._support.errors import MazeError
from .._support.types import Cell
from .._support.wording import first_index
from .marks import REMEMBERED, Grade, Mark, path_mark
from .page import is_about_the_search
from .paths import Cells, Moves


class PathMarker:
    def __init__(self, judge: Judge) -> None:
        self._judge = judge
        self._of_cells = lru_cache(REMEMBERED)(self._judged_cells)
        self._of_letters = lru_cache(REMEMBERED)(self._judged_letters)

    def marks(self, cells: list[Cells], moves: list[Moves]) -> Iterator[Mark]:
        for (line, words, label, _), is_plain in moves:
            mark = self._of_letters(tuple(words))._replace(line=line)
            if mark.grade is Grade.RIGHT or "retreat" not in label:
                yield mark.unless_sure(is_plain and not is_about_the_search(label))
        for (line, items, label, _), names_x in cells:
            mark, is_aside = self._of_cells(tuple(items), names_x)._replace(line=line), is_about_the_search(label)
            is_named = "path" in label and not (is_aside and len(items) <= 2)
            if mark.grade is Grade.RIGHT or is_named or not is_aside:
                is_a_path = is_named or ("method" not in label and self._looks_like_a_walk(items))
                # The ends may be given in words: START -> (0,1) -> END.
                lacks_its_ends = "end" in label and mark.verdict is not None and mark.verdict.fault == 0
                yield mark.unless_sure(is_a_path and not is_aside and not lacks_its_ends)

    def _looks_like_a_walk(self, cells: list[Cell]) -> bool:
        """Rather than the cells in the order of a search, or offsets."""
        jumps = sum(math.dist(*move) > 1.5 for move in pairwise(cells)) if self._judge.query.space.is_plain else 0
        are_offsets = len(cells) > 3 and all(abs(at) <= 1 for cell in cells for at in cell)
        return len(cells) > 1 and 3 * jumps < len(cells) and not are_offsets

    def _judged_cells(self, cells: tuple[Cell, ...], names_x: bool) -> Mark:
        """Programs differ on whether x is the row."""
        points = [tuple(at - first_index() for at in cell) for cell in cells]
        readings = [points, [point[::-1] for point in points]][: 1 + names_x]
        verdicts = ((self._judge.of_points(each), each) for each in readings)
        return path_mark(0, *max(verdicts, key=lambda it: (it[0].legal, it[0].fault or 0)))

    def _judged_letters(self, words: tuple[str, ...]) -> Mark:
        """DR is one move or two."""
        judge, marks = self._judge, []
        for letters in (judge.split(" ".join(words)), list(words))[: 2 - judge.query.space.is_classic]:
            try:
                marks.append(path_mark(0, judge.of_letters(letters), next(judge.walks(letters))))
            except MazeError as error:
                marks.append(Mark(0, Grade.BY_HAND, str(error)))
        mark, text = min(marks, key=lambda mark: mark.grade), "".join(words)
        may_be_german = mark.grade is Grade.WRONG and "U" in text and set(text) <= set("ULR")  # where U is unten
        return mark.unless_sure(not (may_be_german and judge.of_letters(list(text.replace("U", "D")))))
