"""The few strokes that a layout needs, so that PNG and SVG come out alike. Units are pixels."""

from typing import TYPE_CHECKING, Literal, Protocol

from .._support.types import Array
from .palette import Colour

if TYPE_CHECKING:
    from PIL.Image import Image

Point = tuple[float, float]
Anchor = Literal["start", "middle", "end"]


class Pen(Protocol):
    """Enough for a printed page."""

    def line(self, points: Array, width: float, colour: Colour) -> None:
        """With round joints and ends."""

    def polygons(self, corners: Array, colour: Colour) -> None:
        """For each polygon, the x and y of its corners."""

    def box(self, corner: Point, size: Point, colour: Colour, rounding: float = 0) -> None: ...

    def text(self, at: Point, text: str, size: float, colour: Colour, anchor: Anchor = "middle") -> None:
        """Centred on `at` from top to bottom."""


class Canvas(Pen, Protocol):
    def cells(self, paints: Array, xs: Array, ys: Array) -> None:
        """A grid of palette.PAINTS, with the positions of its edges."""

    def picture(self, image: "Image", xs: Array, ys: Array) -> None:
        """A picture that fills the grid with these edges."""


class Sheet(Protocol):
    """A figure that needs only a pen."""

    width: int
    height: int

    def draw(self, canvas: Pen) -> None: ...


class Figure(Protocol):
    """Something laid out, ready to be drawn."""

    width: int
    height: int

    def draw(self, canvas: Canvas, wave: float = ..., trail: float = ...) -> None:
        """For an animation: the distances up to `wave`, and the last `trail` share of the path."""
