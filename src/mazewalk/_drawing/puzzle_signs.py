"""A puzzle's keys and doors, and a route that doubles back."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise

import numpy as np

from .._model.cell_sets import listed
from .._model.puzzle import keys_taken
from .._model.world import World
from .._support.types import Array, Cell
from .._support.wording import printable
from . import palette, signs
from .canvas import Canvas, Point
from .legend import Key
from .palette import Colour
from .scene import Scene

_MOST_SIGNS = 2000  # of one name
_SMALLEST_LETTER, _SMALLEST_ARROW = 11, 14  # pixels of a cell
_ARROWS_APART = 3  # moves
_FURTHEST_LANE = 0.36  # of a cell, from its centre


def colours_of(world: World) -> dict[str, Colour]:
    return {
        name: palette.KEYS[at % len(palette.KEYS)] for at, name in enumerate(sorted(dict(world.keys + world.doors)))
    }


def letter_of(name: str) -> str:
    return printable(name)[0].lower()


def key_sign(canvas: Canvas, centre: Point, size: float, colour: Colour = palette.KEYS[0], letter: str = "a") -> None:
    """A ring with the letter, and a shaft with a tooth."""
    for rim, fill in ((2, palette.PAPER), (0, colour)):
        canvas.line(np.array([(0, 0), (0.44, 0), (0.44, 0.2)]) * size + centre, 0.13 * size + rim, fill)
        side = 0.66 * size + rim
        canvas.box((centre[0] - 0.14 * size - side / 2, centre[1] - side / 2), (side, side), fill, side / 2)
    if size >= _SMALLEST_LETTER:
        canvas.text((centre[0] - 0.14 * size, centre[1] - 0.04 * size), letter, 0.52 * size, palette.PAPER)


def door_sign(canvas: Canvas, centre: Point, size: float, colour: Colour = palette.KEYS[0], letter: str = "a") -> None:
    """An arch."""
    for rim, fill in ((2, palette.PAPER), (0, colour)):
        width, height = 0.66 * size + rim, 0.86 * size + rim
        canvas.box((centre[0] - width / 2, centre[1] - height / 2), (width, height), fill, width / 2)
        canvas.box((centre[0] - width / 2, centre[1]), (width, height / 2), fill)
    if size >= _SMALLEST_LETTER:
        canvas.text((centre[0], centre[1] + 0.04 * size), letter.upper(), 0.52 * size, palette.PAPER)


def draw_keys_and_doors(canvas: Canvas, scene: Scene, centres: Callable[[object], Array], size: float) -> None:
    world = scene.parts.terrain.world
    colours = colours_of(world)
    for named, sign in ((world.doors, door_sign), (world.keys, key_sign)):
        for name, cells in named:
            for centre in centres(listed(cells)[:_MOST_SIGNS]).tolist():
                sign(canvas, centre, size, colours[name], letter_of(name))


def legend_keys(scene: Scene) -> Iterator[Key]:
    world = scene.parts.terrain.world
    taken = "".join(f" {letter_of(name)}" for name in keys_taken(world, scene.route)) if scene.route else ""
    for named, sign, text in (
        (world.keys, key_sign, f"keys, in the order{taken}" if len(taken) > 2 else "key"),
        (world.doors, door_sign, "door"),
    ):
        if named:
            yield partial(sign, colour=colours_of(world)[named[0][0]], letter=letter_of(named[0][0])), text
    if scene.doubles_back and _colours_of_moves(scene).count(palette.PATH) < len(_colours_of_moves(scene)):
        yield partial(_sample, colour=_colours_of_moves(scene)[0]), "the way to a key has its colour"


def _sample(canvas: Canvas, centre: Point, size: float, colour: Colour) -> None:
    canvas.line(np.array([(-0.4, 0), (0.4, 0)]) * size + centre, size / 6, colour)
    signs.triangle(canvas, centre, (1, 0), size / 3, colour)


def _colours_of_moves(scene: Scene) -> list[Colour]:
    assert scene.route
    world, colours = scene.parts.terrain.world, list[Colour]()
    for name, index in keys_taken(world, scene.route).items():
        colours += [colours_of(world)[name]] * (index - len(colours))
    return colours + [palette.PATH] * (scene.route.steps - len(colours))


class Lanes:
    """The route keeps to the right, and further right each time that it makes the same move again."""

    def __init__(self, scene: Scene, cell: float, zoom: float) -> None:
        assert scene.route
        made: Counter[tuple[Cell, Cell]] = Counter()
        lanes = []
        for move in pairwise(scene.route):
            lanes.append(made[move] + 0.5)
            made[move] += 1
        pitch = min(0.3, _FURTHEST_LANE / max(lanes)) * cell
        self._sideways, self._colours = np.multiply(lanes, pitch), _colours_of_moves(scene)
        self._width, self._cell = max(min(0.7 * pitch, 0.14 * cell), zoom), cell

    def draw(self, canvas: Canvas, points: Array, first: int) -> None:
        """Neighbouring cells' centres, from the route's cell with this index."""
        along = np.diff(points, axis=0)
        along = along / np.hypot(*along.T).clip(1e-9)[:, None]
        aside = along[:, ::-1] * (-1, 1) * self._sideways[first : first + len(along), None]
        starts, ends, is_straight = points[:-1] + aside, points[1:] + aside, (along[1:] * along[:-1]).sum(axis=1) > -0.9
        # Two lanes meet where they cross, or half way; a reversal is a short cross piece.
        for at in np.flatnonzero(is_straight).tolist():
            is_square = abs(along[at] @ along[at + 1]) < 0.1
            ends[at] = starts[at + 1] = points[at + 1] + (aside[at] + aside[at + 1]) / (
                1 if is_square else 1 + along[at] @ along[at + 1]
            )
        colours = self._colours[first : first + len(along)]
        changes = [0, *(at for at in range(1, len(colours)) if colours[at] != colours[at - 1]), len(colours)]
        for begin, end in pairwise(changes if colours else []):
            line = np.stack([starts[begin:end], ends[begin:end]], axis=1).reshape(-1, 2)
            line = np.vstack([ends[max(begin - 1, 0) : begin], line])
            canvas.line(
                signs.corners(line[np.append(True, np.diff(line, axis=0).any(axis=1))]), self._width, colours[begin]
            )
        for at in range(0, len(along), _ARROWS_APART) if self._cell >= _SMALLEST_ARROW else ():
            signs.triangle(canvas, (starts[at] + ends[at]) / 2, along[at], 1.5 * self._width, colours[at])
