"""The options of `load`, checked."""

from collections.abc import Iterable
from numbers import Integral, Real
from typing import NamedTuple

from .._support.errors import MazeError
from .._support.wording import either, shape_text

MAX_CELLS = 1_500_000_000
DEEPEST_NESTING = 32


class Options(NamedTuple):
    wall: tuple[str, ...] = ()
    start_mark: str | None = None
    goal_mark: str | None = None
    costs: bool = False
    invert: bool = False
    threshold: float | None = None
    outside: str | None = None
    unknown: str | None = None
    max_cells: int = MAX_CELLS

    @property
    def named(self) -> set[str]:
        """Every symbol that the user has explained."""
        return {symbol for symbol in (*self.wall, self.start_mark, self.goal_mark) if symbol is not None}

    def given(self) -> set[str]:
        return {name for name, default in self._field_defaults.items() if getattr(self, name) != default}

    def require_size(self, rows: int, cols: int) -> None:
        if rows * cols > self.max_cells:
            raise MazeError(
                f"The size {shape_text((rows, cols))} is over the limit of {self.max_cells:,} cells. "
                "If it is right, raise the limit with --max-cells."
            )


def checked_options(
    *,
    wall: object = None,
    start_mark: object = None,
    goal_mark: object = None,
    costs: object = False,
    invert: object = False,
    threshold: object = None,
    outside: str | None = None,
    unknown: str | None = None,
    max_cells: object = None,
) -> Options:
    for name, flag in (("costs", costs), ("invert", invert)):
        if hasattr(flag, "__len__"):
            raise MazeError(f"{name} must be True or False here. To give an array of costs, use Maze.replace.")
    for name, value, choices in (
        ("outside", outside, ("auto", "open", "wall")),
        ("unknown", unknown, ("wall", "open")),
    ):
        if value is not None and value not in choices:
            raise MazeError(f"{name} is {value!r}. Choose {either(choices)}.")
    if threshold is not None and not (isinstance(threshold, Real) and 1 <= float(threshold) <= 255):
        raise MazeError(f"The threshold is {threshold!r}. Give a grey level from 1 to 255.")
    if max_cells is not None and not (isinstance(max_cells, Real) and float(max_cells) >= 1):
        raise MazeError(f"max_cells is {max_cells!r}. Give a number, 1 or more.")
    walls = wall if isinstance(wall, Iterable) and not isinstance(wall, str) else [] if wall is None else [wall]
    return Options(
        tuple(map(_symbol, walls)),
        None if start_mark is None else _symbol(start_mark),
        None if goal_mark is None else _symbol(goal_mark),
        bool(costs),
        bool(invert),
        None if threshold is None else float(threshold),
        None if outside == "auto" else outside,
        None if unknown == "wall" else unknown,
        MAX_CELLS if max_cells is None else int(min(float(max_cells), 2**62)),
    )


def _symbol(value: object) -> str:
    if isinstance(value, Integral):
        return str(int(value))
    if isinstance(value, Real) or (isinstance(value, str) and value):
        return str(value)
    raise MazeError(f"{value!r} cannot name a wall or a mark. Give a symbol or a number.")
