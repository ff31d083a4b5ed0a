"""Draws a layout as SVG."""

import base64
import io
from html import escape
from typing import TYPE_CHECKING, BinaryIO

import numpy as np

from .._support.types import Array
from .._support.wording import printable
from . import palette
from .canvas import Anchor, Figure, Point
from .palette import Colour, css

if TYPE_CHECKING:
    from PIL.Image import Image


class _Elements(list[str]):
    def cells(self, paints: Array, xs: Array, ys: Array) -> None:
        """One path for each colour and height of row, with a stroke for each run of cells."""
        self.box((xs[0], ys[0]), (xs[-1] - xs[0], ys[-1] - ys[0]), palette.FLOOR)
        begins = np.ones(paints.shape, bool)
        begins[:, 1:] = paints[:, 1:] != paints[:, :-1]
        rows, firsts = np.argwhere(begins).T
        lasts = np.append(firsts[1:], 0)
        lasts[lasts == 0] = paints.shape[1]
        kinds, heights = paints[rows, firsts], np.diff(ys)[rows]
        for height in np.unique(heights).tolist():
            for paint in np.unique(kinds[(heights == height) & (kinds != palette.FLOOR_PAINT)]).tolist():
                chosen = (kinds == paint) & (heights == height)
                left, right, top = xs[firsts[chosen]], xs[lasts[chosen]], ys[rows[chosen]]
                strokes = np.column_stack([left - np.append(0, right[:-1]), np.diff(top, prepend=0), right - left])
                data = ("m%d %dh%d" * len(strokes)) % tuple(strokes.ravel().tolist())
                self.append(
                    f'<path stroke="{css(palette.PAINTS[paint])}" stroke-width="{height}" '
                    f'shape-rendering="crispEdges" d="M0 {height / 2:g}{data}"/>'
                )

    def picture(self, image: "Image", xs: Array, ys: Array) -> None:
        image.save(data := io.BytesIO(), "PNG")
        self.append(
            f'<image x="{xs[0]}" y="{ys[0]}" width="{xs[-1] - xs[0]}" height="{ys[-1] - ys[0]}" '
            f'image-rendering="pixelated" href="data:image/png;base64,{base64.b64encode(data.getvalue()).decode()}"/>'
        )

    def line(self, points: Array, width: float, colour: Colour) -> None:
        data = " ".join(f"{x:g},{y:g}" for x, y in points.tolist())
        self.append(
            f'<polyline points="{data}" fill="none" stroke="{css(colour)}" stroke-width="{width:.3g}" '
            'stroke-linecap="round" stroke-linejoin="round"/>'
        )

    def polygons(self, corners: Array, colour: Colour) -> None:
        polygon = "M" + " ".join(["%.1f,%.1f"] * corners.shape[1]) + "z"
        self.append(f'<path fill="{css(colour)}" d="{polygon * len(corners) % tuple(corners.ravel().tolist())}"/>')

    def box(self, corner: Point, size: Point, colour: Colour, rounding: float = 0) -> None:
        edges = f'rx="{rounding:.3g}"' if rounding else 'shape-rendering="crispEdges"'
        self.append(
            f'<rect x="{corner[0]:g}" y="{corner[1]:g}" width="{size[0]:g}" height="{size[1]:g}" '
            f'fill="{css(colour)}" {edges}/>'
        )

    def text(self, at: Point, text: str, size: float, colour: Colour, anchor: Anchor = "middle") -> None:
        self.append(
            f'<text x="{at[0]:g}" y="{at[1] + 0.35 * size:g}" font-size="{size:.3g}" fill="{css(colour)}" '
            f'text-anchor="{anchor}">{escape(text)}</text>'
        )


def write_svg(layout: Figure, title: str, stream: BinaryIO, per_inch: float | None = None) -> None:
    """`per_inch` gives it a size on paper."""
    width, height = (f"{72 * it / per_inch:g}pt" if per_inch else it for it in (layout.width, layout.height))
    elements = _Elements()
    elements.append(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {layout.width} {layout.height}" font-family="Helvetica, Arial, sans-serif" role="img">'
    )
    elements.append(f"<title>{escape(printable(title or 'A maze'))}</title>")
    elements.box((0, 0), (layout.width, layout.height), palette.PAPER)
    layout.draw(elements)
    stream.write("\n".join([*elements, "</svg>\n"]).encode())
