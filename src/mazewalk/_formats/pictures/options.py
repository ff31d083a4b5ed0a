"""The options of a picture."""

from contextlib import suppress
from numbers import Real
from typing import Any

from ..._support.errors import MazeError
from ..._support.types import Shape
from ..._support.wording import shape_text
from ..options import Option, choice, switch

_Length = tuple[float, bool]  # a number, and whether it is a percentage


def _grey_level(value: object) -> float | None:
    if value is not None and not (isinstance(value, Real) and 1 <= float(value) <= 255):
        raise MazeError(f"The threshold is {value!r}. Give a grey level from 1 to 255.")
    return None if value is None else float(value)


def _crop(value: Any) -> tuple[_Length, ...] | None:
    if value is None:
        return None
    with suppress(TypeError, ValueError):
        texts = [str(part).strip() for part in (value.strip("()[] ").split(",") if isinstance(value, str) else value)]
        lengths = tuple((float(text.removesuffix("%")), text.endswith("%")) for text in texts)
        if len(lengths) == 4 and all(0 <= number < 1e12 for number, _ in lengths):
            return lengths
    raise MazeError(f"The crop is {value!r:.60}. Give its top, left, bottom and right, in pixels or such as 10%.")


def cropped(crop: tuple[_Length, ...] | None, shape: Shape) -> tuple[int, int, int, int]:
    """Top, left, bottom and right. The last two are just beyond the box, as in a slice."""
    if crop is None:
        return 0, 0, shape[0], shape[1]
    top, left, bottom, right = (
        min(round(number * side / 100 if is_share else number), side)
        for (number, is_share), side in zip(crop, shape * 2, strict=True)
    )
    if top >= bottom or left >= right:
        raise MazeError(
            f"The crop holds none of the {shape_text(shape)} picture. "
            "Give its top, left, bottom and right, all measured from the top-left corner."
        )
    return top, left, bottom, right


def is_missed_by(crop: tuple[_Length, ...] | None, shape: Shape) -> bool:
    try:
        cropped(crop, shape)
    except MazeError:
        return True
    return False


INVERT = switch("invert", "In a picture, light is wall.")
THRESHOLD = Option(
    "threshold", "In a picture, the grey level (1-255) that separates dark from light.", _grey_level, flag_type=float
)
OUTSIDE = choice("outside", "Whether a picture's margin may be walked on.", "auto", "open", "wall")
MARKS = switch("marks", "Take a picture's dots and arrows for its ends.", default=True)
CROP = Option("crop", "Read only this part of a picture.", _crop, metavar="TOP,LEFT,BOTTOM,RIGHT")
LATTICE = switch("lattice", "Read a pictured square maze as its own rooms or cells, not as pixels.")
