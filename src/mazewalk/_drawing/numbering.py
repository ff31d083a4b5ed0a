"""The numbers in a grid's cells, and the path that must leave room for them."""

import math
from collections.abc import Callable

import numpy as np

from .._model.route import stops_of
from .._support.types import Array, Cell, Shape
from . import palette
from .canvas import Canvas
from .scene import Scene


def number_size(scene: Scene, values: Array | None, paints: Array, corridor: float) -> float:
    """0 if the numbers would be too small to read."""
    if values is None or scene.field is not None or corridor < 18 or values.size > 20_000:
        return 0
    shown = np.unique(values[paints >= palette.FIRST_SHADE])
    longest = max((len(scene.label(value)) for value in shown.tolist()), default=1)
    size = corridor * min(0.42, 1.3 / longest)
    return size if size >= 8.5 else 0


def path_width(corridor: float, zoom: float, *, is_numbered: bool) -> float:
    return max((0.6 if is_numbered else 0.3 if corridor > 6 else 0.7) * corridor, 2.5 * zoom)


def draw_numbers(
    canvas: Canvas,
    scene: Scene,
    values: Array | None,
    paints: Array,
    centres: Callable[[Array], Array],
    size: float,
    covered: set[Cell],
    layer: Shape = (),
) -> None:
    """`covered` holds the cells under the path or a marker."""
    assert values is not None
    stops = () if scene.route is None else stops_of(scene.route)  # which have numbers of their own
    world = scene.parts.terrain.world
    taken = {*stops, *(cell for _, cells in world.keys + world.doors for cell in cells)}
    cells = np.argwhere((paints >= palette.FIRST_SHADE) | (paints == palette.HIGHLIGHT_PAINT))
    cells = cells[(cells % 2 == 1).all(axis=1)] if scene.frame.has_thin_walls else cells
    for (row, col), centre in zip(cells.tolist(), centres(cells).tolist(), strict=True):
        if 0 <= (value := values[row, col].item()) < math.inf and (*layer, row, col) not in taken:
            colour = palette.PAPER if (row, col) in covered else palette.text_on(palette.PAINTS[paints[row, col]])
            canvas.text(centre, scene.label(value), size, colour)
