"""One way to lay a text out as a grid of symbols, before they have a meaning."""

from collections.abc import Sequence
from typing import NamedTuple

from ..._support.errors import MazeError
from ..._support.messages import Text
from ..._support.types import Shape
from ..text.symbols import Symbols
from .bodies import Body
from .header import Header


class Layout(NamedTuple):
    body: Body
    header: Header | None
    shape: Shape = (0, 0)  # by most of the rows
    symbols: Symbols | None = None  # unless the rows are uneven
    slip: MazeError | None = None
    oddness: float = 0
    doubts: Sequence[Text] = ()
    said: Sequence[Text] = ()  # what was assumed
