"""The keywords of a `Maze` that say how its cells are joined and measured, checked."""

import math
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from numbers import Real
from typing import Any, Literal, NamedTuple, TypeAlias, get_args

import numpy as np

from .._support.errors import MazeError
from .._support.types import Array, Cell, Shape
from .._support.wording import cell_text, either
from .arrays import as_numbers, first_cell
from .cell_sets import CellSet, as_cell_set
from .cells import as_cell_array, cell_form, tuples

Grid: TypeAlias = Literal["square", "hex-odd-r", "hex-even-r", "hex-odd-q", "hex-even-q", "cube", "floors"]
Wrap: TypeAlias = Literal["left-right", "up-down", "all"]
Charge: TypeAlias = Literal["entry", "mean"]
Link: TypeAlias = tuple[Cell, Cell] | tuple[Cell, Cell, float]
Named: TypeAlias = tuple[tuple[str, CellSet], ...]  # in order of name
_Indices: TypeAlias = Callable[[Any, str], Any]

GRIDS: tuple[Grid, ...] = get_args(Grid)
LAYERED = ("cube", "floors")
MOST_KEYS = 26
_HEX_PITCH = math.sqrt(3) / 2  # from one staggered line of hexagons to the next
_SHORTEST, _LONGEST = 1e-100, 1e100  # of a cell's side, so that its square is a float too


class Stagger(NamedTuple):
    """Every other line of a hex grid is shifted by half a cell."""

    axis: int  # that numbers the lines: 0 if they are rows
    parity: int  # of the shifted lines


class World(NamedTuple):
    """Equal worlds have equal fields, in whatever form and order they were given."""

    grid: Grid = "square"
    wrap: Wrap | None = None
    links: tuple[Link, ...] = ()
    barred: Named = ()
    spacing: tuple[float, ...] | None = None
    charge: Charge = "entry"
    keys: Named = ()
    doors: Named = ()
    heights: bytes | None = None  # of float64, since a world must hash

    @property
    def axes(self) -> int:
        return axes_of(self.grid)

    @property
    def stagger(self) -> Stagger | None:
        return Stagger(int(self.grid[-1] == "q"), int("odd" in self.grid)) if self.grid.startswith("hex") else None

    @property
    def wraps(self) -> tuple[bool, ...]:
        """For each axis."""
        flat = self.wrap in ("up-down", "all"), self.wrap in ("left-right", "all")
        return flat if self.axes == 2 else (self.wrap == "all" and self.grid == "cube", *flat)

    @property
    def pitch(self) -> tuple[float, ...]:
        """The distance from one line of cells to the next, along each axis."""
        if stagger := self.stagger:
            return (1.0, _HEX_PITCH) if stagger.axis else (_HEX_PITCH, 1.0)
        return self.spacing or (1.0,) * self.axes

    def centres(self, cells: Array) -> Array:
        centres: Array = cells * np.array(self.pitch)
        if stagger := self.stagger:
            centres[:, 1 - stagger.axis] += (cells[:, stagger.axis] % 2 == stagger.parity) / 2
        return centres

    def keywords(self, *, but: tuple[str, ...] = ()) -> list[str]:
        """The names of those that are not at their defaults."""
        fields = zip(self._fields, self, PLAIN, strict=True)
        return [name for name, value, usual in fields if value != usual and name not in but]

    def odd_joins(self) -> list[str]:
        """The keywords that may join the cells otherwise than on a plain grid. The rest only change the prices."""
        return self.keywords(but=("spacing", "charge"))

    def heights_in(self, shape: Shape) -> Array | None:
        return None if self.heights is None else np.frombuffer(self.heights).reshape(shape)


PLAIN = World()


def checked_grid(grid: object) -> Grid:
    if not isinstance(grid, str) or grid not in GRIDS:
        raise MazeError(f"The grid is {grid!r:.60}. Choose {either(map(repr, GRIDS))}.")
    return grid


def axes_of(grid: object) -> int:
    return 3 if checked_grid(grid) in LAYERED else 2


def changed_world(world: World, shape: Shape, indices: _Indices = lambda cells, _: cells, **given: Any) -> World:
    """With the keywords that are not `...` checked and set. `indices` is the frame's check of cells."""
    checks: dict[str, Callable[..., object]] = {"wrap": _wrap, "spacing": _spacing, "charge": _charge}
    checks |= {"links": partial(_links, indices=indices), "barred": partial(_barred, indices=indices)}
    checks |= {f"{it}s": partial(_keys_or_doors, noun=it, indices=indices) for it in ("key", "door")}
    checks["heights"] = _heights
    values: dict[str, Any] = {name: checks[name](it, world, shape) for name, it in given.items() if it is not ...}
    world = world._replace(**values)
    if (count := len(dict(world.keys + world.doors))) > MOST_KEYS:
        raise MazeError(f"The keys and doors have {count:,} names. Give at most {MOST_KEYS}.")
    return PLAIN if world == PLAIN else world


def _wrap(wrap: object, world: World, shape: Shape) -> object:
    if wrap is not None and not (isinstance(wrap, str) and wrap in get_args(Wrap)):
        raise MazeError(f"wrap is {wrap!r:.60}. Choose {either(map(repr, get_args(Wrap)))}.")
    stagger, wraps = world.stagger, World(world.grid, wrap).wraps  # type: ignore[arg-type]
    if stagger and wraps[stagger.axis] and shape[stagger.axis] % 2:
        lines = ("rows", "columns")[stagger.axis]
        raise MazeError(
            f"A {world.grid} grid with {shape[stagger.axis]} {lines} cannot wrap {wrap}: its first and last {lines} "
            f"do not fit together. Give it an even number of {lines}."
        )
    return wrap


def _links(links: object, world: World, shape: Shape, indices: _Indices) -> tuple[Link, ...]:
    if links is None:
        return ()
    items: list[Any] = list(links) if isinstance(links, Iterable) and not isinstance(links, str) else [links]
    for index, link in enumerate(items):
        is_sized = isinstance(link, tuple | list) or np.ndim(link) > 0
        if not is_sized or len(link) not in (2, 3) or not all(_is_row(end, len(shape)) for end in link[:2]):
            raise MazeError(
                f"Link {index} is {link!r:.60}. Give a list of (from, to) or (from, to, cost), "
                f"in which each end is {cell_form(shape)}."
            )
        if len(link) == 3 and not (_is_number(link[2]) and 0 <= link[2] < math.inf):
            raise MazeError(f"The cost of link {index} is {link[2]!r:.60}. Give a number, 0 or more.")
    ends = (indices([link[end] for link in items], "link's end") for end in (0, 1))
    tails, heads = (tuples(as_cell_array(cells, shape, "link's end")) for cells in ends)
    found: set[Link] = {
        (tail, head, float(link[2])) if len(link) == 3 else (tail, head)
        for tail, head, link in zip(tails, heads, items, strict=True)
    }
    return tuple(sorted(found))


def _is_row(value: object, length: int) -> bool:
    return len(value) == length if isinstance(value, tuple | list) else getattr(value, "shape", ()) == (length,)


def _is_number(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)


def _barred(barred: object, world: World, shape: Shape, indices: _Indices) -> Named:
    if barred is None:
        return ()
    if not isinstance(barred, Mapping):
        raise MazeError(f"barred is a {type(barred).__name__}. Give a dict such as {{'U': cells}}.")
    sides = [("", "A", "B")] * (world.grid == "cube") + [("", "U", "D"), ("", "L", "R")]
    names = [""]
    for letters in sides:
        names = [name + letter for letter in letters for name in names]
    if unknown := [name for name in barred if not name or name not in names]:
        choices = either(name for name in names if len(name) == 1)
        raise MazeError(f"{unknown[0]!r:.60} is no direction on a {world.grid} grid. Bar {choices}, or a diagonal.")
    return _named(barred, shape, indices, "barred cell")


def _named(given: Mapping[str, Any], shape: Shape, indices: _Indices, noun: str) -> Named:
    sets = ((name, as_cell_set(indices(given[name], noun), shape, noun)) for name in sorted(given))
    return tuple((name, cells) for name, cells in sets if cells)


def _keys_or_doors(given: object, world: World, shape: Shape, noun: str, indices: _Indices) -> Named:
    if given is None:
        return ()
    if not isinstance(given, Mapping) or not all(isinstance(name, str) and name for name in given):
        raise MazeError(f"{noun}s is {given!r:.60}. Give a dict from names to cells, such as {{'a': [(1, 2)]}}.")
    return _named(given, shape, indices, noun)


def _heights(heights: object, world: World, shape: Shape) -> bytes | None:
    if heights is None:
        return None
    given = as_numbers(heights, "heights", len(shape))
    if given.shape != shape or given.dtype.kind == "c":
        raise MazeError(
            f"The heights are {given.dtype} of shape {given.shape}. Give a real one for each cell of {shape}."
        )
    if not (is_known := np.isfinite(given)).all():
        raise MazeError(
            f"Cell {cell_text(first_cell(~is_known))} has no finite height. Give every cell one, walls too."
        )
    return bytes((given.astype(float) + 0.0).tobytes())  # 0.0 replaces -0.0


def _spacing(spacing: Any, world: World, shape: Shape) -> tuple[float, ...] | None:
    if spacing is None:
        return None
    if world.grid not in ("square", "cube"):
        raise MazeError(f"spacing is for square and cube grids, not {world.grid}. Leave it out, and scale the costs.")
    sizes = list(spacing) if isinstance(spacing, tuple | list) or np.ndim(spacing) else [spacing] * len(shape)
    if len(sizes) != len(shape) or not all(_is_number(size) and _SHORTEST <= size <= _LONGEST for size in sizes):
        raise MazeError(f"spacing is {spacing!r:.60}. Give a positive size for each of {cell_form(shape)}.")
    return tuple(map(float, sizes))


def _charge(charge: object, world: World, shape: Shape) -> object:
    if not isinstance(charge, str) or charge not in get_args(Charge):
        raise MazeError(f"charge is {charge!r:.60}. Choose {either(map(repr, get_args(Charge)))}.")
    return charge
