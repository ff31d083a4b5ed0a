"""What may be wrong with a reading."""

from typing import NamedTuple

from .._support.types import Cell


class Doubt(NamedTuple):
    cause: str  # a sentence, in which {place} stands for the place
    place: Cell | None = None
    is_about_ends: bool = False  # it is settled if the user gives both
