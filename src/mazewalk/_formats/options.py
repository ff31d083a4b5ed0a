"""The options of `load`. Each is declared once, and its keyword, flag, help and check all come from that.

Those of pictures are in that family's folder. `registry` lists them all.
"""

import codecs
import math
from collections.abc import Callable, Iterable, Mapping
from numbers import Integral, Real
from typing import Any, Generic, TypeVar

import numpy as np

from .._model.world import GRIDS, Grid, checked_grid
from .._support.errors import MazeError
from .._support.messages import Message, cure
from .._support.types import Cells
from .._support.wording import either, shape_text

_Value = TypeVar("_Value")

DEFAULT_MAX_CELLS = 1_500_000_000
NO_LIMIT = 2**62  # cells; more than any machine holds
_FEW_PIXELS, _PIXELS_A_BYTE = 1 << 24, 10_000  # a blank PNG holds about 8,000 a byte
DEEPEST_NESTING = 32  # of brackets or YAML; a grid needs three or four levels


class Option(Generic[_Value]):
    """`check` turns whatever a caller gave, or the default, into the value that a reader gets."""

    def __init__(
        self,
        name: str,
        help: str,
        check: Callable[[Any], _Value],
        *,
        default: object = None,
        flag_type: type | tuple[str, ...] = str,  # bool is a switch, list may be repeated, and a tuple holds choices
        metavar: str | None = None,
    ) -> None:
        self.name, self.help, self.check, self.default = name, help, check, default
        self.flag_type, self.metavar = flag_type, metavar
        self.unset = check(default)


def switch(name: str, help: str, *, default: bool = False) -> Option[bool]:
    def check(value: object) -> bool:
        if hasattr(value, "__len__"):
            raise MazeError(f"{name} must be True or False here. To give the maze its {name}, use Maze.replace.")
        return bool(value)

    return Option(name, help, check, default=default, flag_type=bool)


def choice(name: str, help: str, *choices: str) -> Option[str]:
    """The first choice is the default."""

    def check(value: str | None) -> str:
        if value is not None and value not in choices:
            raise MazeError(f"{name} is {value!r}. Choose {either(choices)}.")
        return value or choices[0]

    return Option(name, help, check, default=choices[0], flag_type=choices)


def _symbol(value: object) -> str:
    if isinstance(value, Integral):
        return str(int(value))
    if isinstance(value, Real) or (isinstance(value, str) and value):
        return str(value)
    raise MazeError(f"{value!r} cannot name a wall or a mark. Give a symbol or a number.")


def _walls(value: object) -> tuple[str, ...]:
    if isinstance(value, Iterable) and not isinstance(value, str):
        return tuple(map(_symbol, value))
    return () if value is None else (_symbol(value),)


def _mark(value: object) -> str | None:
    return None if value is None else _symbol(value)


def _encoding(name: str | None) -> str | None:
    try:
        b"0".decode("ascii" if name is None else name, "replace")  # refuses codecs, such as hex, that make no text
        return name and codecs.lookup(name).name
    except (LookupError, TypeError, ValueError):
        raise MazeError(f"The encoding {name!r} is unknown. Give a name such as utf-8, gbk or cp437.") from None


def _max_cells(value: object) -> int:
    if value is None:
        return DEFAULT_MAX_CELLS
    if not (isinstance(value, Real) and float(value) >= 1):
        raise MazeError(f"max_cells is {value!r}. Give a number, 1 or more.")
    return int(min(float(value), NO_LIMIT))


def _index(value: object) -> int | None:
    if value is not None and (isinstance(value, bool) or not isinstance(value, Integral) or int(value) < 0):
        raise MazeError(f"The index is {value!r}. Give a whole number; the first maze is 0.")
    return None if value is None else int(value)


def _layers(value: Any) -> tuple[str, ...]:
    names = () if value is None else tuple(value) if isinstance(value, list | tuple | set) else (value,)
    if not all(isinstance(name, str) for name in names):
        raise MazeError(f"layer is {value!r:.60}. Give a layer's name, or a list of names.")
    return names


def _grid(value: Any) -> Grid | None:
    return None if value is None else checked_grid(value)


WALL = Option(
    "wall", "A wall's symbol or value, or several. All others are open.", _walls, flag_type=list, metavar="SYMBOL"
)
START_MARK = Option("start_mark", "The symbol or value that marks the start.", _mark, metavar="SYMBOL")
GOAL_MARK = Option("goal_mark", "The symbol or value that marks the goal.", _mark, metavar="SYMBOL")
COSTS = switch("costs", "Read the numbers as the costs of entering.")
KEYS = switch("keys", "Read a to z as keys, and A to Z as their doors.")
HEIGHTS = switch("heights", "Read numbers, or a to z, as heights.")
UNKNOWN = choice("unknown", "What a ROS map's unknown cells are, or a raster's cells with no data.", "wall", "open")
LAYER = Option("layer", "A Tiled layer whose tiles are walls, or several.", _layers, flag_type=list, metavar="NAME")
ENCODING = Option(
    "encoding", "A text file's encoding, such as gbk. By default it is detected.", _encoding, metavar="NAME"
)
MAX_CELLS = Option("max_cells", f"The limit on size. By default {DEFAULT_MAX_CELLS:,}.", _max_cells, flag_type=int)
INDEX = Option("index", "Which of a file's mazes to read, from 0.", _index, flag_type=int)
GRID = Option(
    "grid",
    f"The kind of grid: {either(GRIDS)}. By default square, or cube if the file says that it has layers.",
    _grid,
    flag_type=GRIDS,
    metavar="KIND",
)

SPACING: Option[Any] = Option(
    "spacing",
    "A cell's size along each axis. For a georeferenced raster, in metres.",
    lambda sizes: sizes.tolist() if isinstance(sizes, np.ndarray) else sizes,
)

FOR_EVERY_FORMAT = (GRID, SPACING, INDEX, MAX_CELLS)
SYMBOL_OPTIONS = (WALL, START_MARK, GOAL_MARK, COSTS)
GRID_OPTIONS = (*SYMBOL_OPTIONS, KEYS, HEIGHTS)  # of a grid in text, or in a container


def advice_on_cost(name: str, cost: float) -> Message:
    """For one that cannot be used."""
    if cost == 0:
        return cure("If 0 is a wall, use {wall}; ", wall=0) + cure("if it costs nothing, use {wall}.", wall=math.inf)
    return cure("Costs must be 0 or more; if it is a wall, use {wall}.", wall=name)


class Options:
    """The checked values of one call. Look one up by its option, as in `options[WALL]`."""

    def __init__(self, values: Mapping[Option[Any], object], ends: Cells = ()) -> None:
        self.ends = ends  # that the command was given as cells; they may tell which reading is right
        checked = {option: option.check(value) for option, value in values.items()}
        self.given = {option: value for option, value in checked.items() if value != option.unset}
        # Every symbol that the user has explained.
        self.named = {symbol for symbol in (*self[WALL], self[START_MARK], self[GOAL_MARK]) if symbol is not None}

    def __getitem__(self, option: Option[_Value]) -> _Value:
        value: _Value = self.given.get(option, option.unset)
        return value

    def has_only(self, *options: Option[Any]) -> bool:
        """Those for every format never count."""
        return self.given.keys() <= {*options, *FOR_EVERY_FORMAT}

    def require_size(self, *shape: int) -> None:
        if math.prod(shape) > self[MAX_CELLS]:
            raise MazeError(
                f"The size {shape_text(shape)} is over the limit of {self[MAX_CELLS]:,} cells. "
                + cure("If it is right, raise the limit with {max_cells}.")
            )

    def require_packed_size(self, file_size: int, *shape: int, weight: int = 1) -> None:
        """For a decoder that takes the memory first. A cell takes as much as `weight` pixels."""
        self.require_size(*shape)
        if MAX_CELLS not in self.given and weight * math.prod(shape) > max(_FEW_PIXELS, _PIXELS_A_BYTE * file_size):
            raise MazeError(
                f"A file of {file_size:,} bytes is too small for its size of {shape_text(shape)} cells. Save it again; "
                + cure("or, if it is right, set the limit with {max_cells}.")
            )
