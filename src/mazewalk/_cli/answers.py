"""The answers to `batch`, as rows of CSV."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from .._formats.queries import QueryRow
from .._formats.text.vocabulary import as_number
from .._model.maze import Maze, parts_of
from .._model.route import Route
from .._search.ends import choose_ends
from .._search.solve_many import solve_many
from .._support.errors import MazeError, message_of
from .._support.wording import as_spreadsheet_text, shape_text
from .console import with_flags

RESULT_COLUMNS = ("status", "steps", "cost", "error")
SCENARIO_COLUMNS = ("expected", "matches")

# Published lengths are rounded, some to two decimals.
_ABSOLUTE_SLACK, _RELATIVE_SLACK = 0.006, 1e-5


class Answerer:
    """Answers each query on the first of `surfaces`, such as land and water, on which both its ends are open."""

    def __init__(self, surfaces: Sequence[Maze], compares: bool, first: int, **keywords: Any) -> None:
        """The queries count rows and columns from `first`. The keywords are for `solve_many`."""
        self._surfaces, self._compares, self._first, self._keywords = surfaces, compares, first, keywords
        self._maze = parts_of(surfaces[0])
        self.counts: Counter[str] = Counter()  # of each status, and of "matches" and "differs"

    def rows(self, queries: list[QueryRow]) -> Iterator[tuple[object, ...]]:
        routes, stride, counts = self._routes(queries), self._maze.frame.stride, self.counts
        width = 2 * len(self._maze.terrain.shape)
        for index, query in enumerate(queries):
            if index not in routes:
                counts["error"] += 1
                ends = query.ends or [*map(as_spreadsheet_text, query.fields), *[""] * width][:width]
                error = f"line {query.line}: {self._fault(query)}"
                yield *ends, "error", "", "", error, query.expected, "false" * self._compares
            elif (route := routes[index]) is None:
                counts["no-path"] += 1
                yield *query.ends, "no-path", "", "", "", query.expected, self._comparison(query, np.inf)
            else:
                counts["found"] += 1
                cost = route.cost / stride
                result = "found", route.steps // stride, repr(cost).removesuffix(".0"), ""
                yield *query.ends, *result, query.expected, self._comparison(query, cost)

    def _routes(self, queries: list[QueryRow]) -> dict[int, Route | None]:
        """By their index, for the queries that can be asked."""
        frame, fitting = self._maze.frame, (None, self._maze.terrain.shape)
        outside = (-1, -1) * len(frame.shape)
        ends = [query.ends if query.ends and query.map_shape in fitting else outside for query in queries]
        points = np.array(ends, float).reshape(-1, 2, len(frame.shape)) - self._first
        indices = np.flatnonzero(((points >= 0) & (points < frame.shape)).all(axis=(1, 2)))
        cells = frame.cells_at(points[indices].astype(np.int64))
        routes: dict[int, Route | None] = {}
        for surface in self._surfaces:
            grid = parts_of(surface).terrain.open_cells
            here = grid.are_open(cells[:, 0]) & grid.are_open(cells[:, 1])
            if not here.any():
                continue
            found = solve_many(surface, cells[here, 0], cells[here, 1], **self._keywords)
            routes.update(zip(indices[here].tolist(), found, strict=True))
        return routes

    def _fault(self, query: QueryRow) -> str:
        frame, shape = self._maze.frame, self._maze.terrain.shape
        if query.error:
            return query.error
        if query.map_shape is not None and query.map_shape != shape:
            return f"This query is for a {shape_text(query.map_shape)} map, not {shape_text(shape)}. Check MAP."
        ends = tuple(part - self._first for part in query.ends)
        try:
            start = frame.end_cells("start", [ends[: len(shape)]])
            choose_ends(self._maze, start, frame.end_cells("goal", [ends[len(shape) :]]))
        except MazeError as error:
            return with_flags(message_of(error))
        raise AssertionError("a query that could be asked was left out")

    def _comparison(self, query: QueryRow, cost: float) -> str:
        if not self._compares:
            return ""
        expected = as_number(query.expected) or 0
        matches = abs(cost - expected) <= max(_ABSOLUTE_SLACK, _RELATIVE_SLACK * expected)
        self.counts["matches" if matches else "differs"] += 1
        return "true" if matches else "false"
