"""A maze's start and goal, and the hints for choosing them."""

from typing import NamedTuple

from .._support.messages import Text
from .._support.types import Cells
from .cell_sets import CellSet

GIVEN = "given"


class End(NamedTuple):
    """A start or a goal, which may be several cells."""

    cells: CellSet = ()
    why: str = GIVEN  # such as "marked 'S'"
    is_guess: bool = False


NO_END = End()


class EndHints(NamedTuple):
    """What a file tells a search whose ends are missing or on a wall."""

    why_no_default: str = ""  # a sentence, in which {} is the end's name
    gaps: Cells | None = None  # in an outline that is not the grid's edge
    inner: End = NO_END  # where the only gap leads
    cure: Text = ""  # a sentence on how the file may have been misread


NO_HINTS = EndHints()
A_MAP = EndHints("This map has no {} of its own.")  # its corners and gaps mean nothing
