"""What the user says about a picture."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from .._support.types import Array, Cell, Cells, Mask

# The pixels of a shortest path, given the walls and two ends.
Search: TypeAlias = Callable[[Mask, Cell, Cell], Array | None]


class Settings(NamedTuple):
    search: Search
    light_walls: bool = False  # otherwise both are tried
    threshold: float | None = None
    outside: str = "auto"  # or "wall" or "open"
    marks: bool = True
    given_ends: Cells = ()
