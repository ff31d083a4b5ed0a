"""Draws layouts as the pages of a PDF."""

import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from typing import Any, BinaryIO

from .._support.errors import MazeError
from .._support.extras import from_extra
from .._support.types import Array
from .._support.wording import quoted
from .canvas import Anchor, Point, Sheet
from .palette import Colour

# For letters beyond Western Europe's: fonts of Linux, Windows and macOS, and then those that a viewer should supply.
_FONT_FILES = "DejaVuSans.ttf,arial.ttf,Arial Unicode.ttf,wqy-microhei.ttc,NanumGothic.ttf,msyh.ttc,malgun.ttf"
_VIEWERS_FONTS = {"STSong-Light": "gbk", "HeiseiKakuGo-W5": "shift_jis", "HYGothic-Medium": "euc_kr"}


class _Page:
    def __init__(self, pen: Any) -> None:
        self._pen = pen

    def line(self, points: Array, width: float, colour: Colour) -> None:
        self._pen.setStrokeColorRGB(*_shares(colour))
        self._pen.setLineWidth(width)
        self._pen.setLineCap(1)
        self._pen.setLineJoin(1)
        self._pen.drawPath(self._path([points.tolist()]))

    def polygons(self, corners: Array, colour: Colour) -> None:
        if len(corners):
            self._pen.setFillColorRGB(*_shares(colour))
            self._pen.drawPath(self._path(corners.tolist()), stroke=0, fill=1, fillMode=1)  # where they overlap too

    def box(self, corner: Point, size: Point, colour: Colour, rounding: float = 0) -> None:
        self._pen.setFillColorRGB(*_shares(colour))
        self._pen.roundRect(*corner, *size, rounding, stroke=0, fill=1)

    def text(self, at: Point, text: str, size: float, colour: Colour, anchor: Anchor = "middle") -> None:
        pen = self._pen
        pen.setFillColorRGB(*_shares(colour))
        pen.setFont(_font_for(text), size)
        write = {"start": pen.drawString, "middle": pen.drawCentredString, "end": pen.drawRightString}[anchor]
        write(at[0], at[1] + 0.35 * size, text)

    def _path(self, lines: list[list[Point]]) -> Any:
        path = self._pen.beginPath()
        for first, *rest in lines:
            path.moveTo(*first)
            for point in rest:
                path.lineTo(*point)
        return path


def _shares(colour: Colour) -> list[float]:
    return [channel / 255 for channel in colour]


@lru_cache(8)
def _font_for(text: str) -> str:
    def fits(encoding: str) -> bool:
        return text.encode(encoding, "ignore").decode(encoding) == text

    if fits("cp1252"):
        return "Helvetica"
    from reportlab.pdfbase import cidfonts, pdfmetrics, ttfonts

    fonts = [cidfonts.UnicodeCIDFont(name) for name, encoding in _VIEWERS_FONTS.items() if fits(encoding)]
    for file in _FONT_FILES.split(","):
        with suppress(ttfonts.TTFError):  # this machine lacks it
            if set(map(ord, text)) <= (font := ttfonts.TTFont(file, file)).face.charToGlyph.keys():
                fonts = [font]
                break
    if not fonts or any(unicodedata.bidirectional(char) in ("R", "AL") for char in text):
        raise MazeError(f"The title {quoted(text)} cannot be set in a PDF here. Use other letters, or save an .svg.")
    pdfmetrics.registerFont(fonts[0])
    return str(fonts[0].fontName)


def write_pdf(pages: Iterable[Sheet], title: str, stream: BinaryIO, per_inch: float) -> None:
    pen = from_extra("reportlab.pdfgen.canvas", "A PDF").Canvas(stream, bottomup=0, invariant=True)
    pen.setTitle(title)
    for page in pages:
        pen.setPageSize((72 * page.width / per_inch, 72 * page.height / per_inch))
        pen.scale(72 / per_inch, 72 / per_inch)
        page.draw(_Page(pen))
        pen.showPage()
    pen.save()
