"""Draws a scene in characters."""

import math
from functools import cache
from itertools import groupby
from typing import NamedTuple

import numpy as np

from .._model.bitgrid import fold
from .._model.cells import tuples
from .._model.route import stops_of
from .._model.steps import JUMP, LETTERS
from .._support.memory import folded
from .._support.types import Array, Cell
from . import palette
from .palette import Colour
from .puzzle_signs import colours_of, letter_of
from .scene import Scene
from .tables import UNREACHED, WALL, layer_title, number_format

_ARROWS = dict(zip(LETTERS, "↑←↓→↖↙↘↗", strict=True))
_ASCII_ARROWS = dict(zip(LETTERS, "^<v>\\/\\/", strict=True))
_POSTS = "·╵╴┘╷│┐┤╶└─┴┌├┬┼"  # by the walls that meet there: up 1, left 2, down 4, right 8
_BROKEN = "*"
_RESET = "\x1b[0m"
_LAYER_GAP = 3  # characters
_WORDS = {"A": "to a layer above", "B": "to a layer below", JUMP: "jump"}
_WALL_GREY: Colour = (68, 68, 68)  # shows on a dark terminal and on a light one


class Screen(NamedTuple):
    columns: int
    lines: int
    colour: bool
    unicode: bool


class Rendering(NamedTuple):
    lines: list[str]  # none if the maze is too large
    cells_a_dot: int = 1
    is_whole: bool = True


class _Glyph(NamedTuple):
    text: str
    back: Colour | None = None  # the terminal's own
    fore: Colour | None = None


def render(scene: Scene, screen: Screen) -> Rendering:
    *layers, rows, cols = scene.maze.shape
    most_lines = max(2 * screen.lines, 70)  # a little scrolling is better than losing the detail
    if cols <= screen.columns and rows <= most_lines and math.prod(scene.maze.shape) <= screen.columns * most_lines:
        glyphs = _arranged(scene, _glyphs(scene, screen), screen)
        if max(map(_width, glyphs)) <= screen.columns and len(glyphs) <= most_lines:
            return Rendering([_styled(row, screen) for row in glyphs] + _legend(scene, screen))
    if layers or not (screen.colour and screen.unicode):
        return Rendering([], is_whole=False)
    block = max(math.ceil(cols / screen.columns), math.ceil(rows / (2 * max(screen.lines - 6, 16))))
    return Rendering(_half_blocks(scene, block, screen) + _legend(scene, screen, dots=True), block, False)


def _width(glyphs: list[_Glyph]) -> int:
    return sum(len(glyph.text) for glyph in glyphs)


def _arranged(scene: Scene, rows: list[list[_Glyph]], screen: Screen) -> list[list[_Glyph]]:
    """Shifts every other line of hexagons, and puts layers side by side as far as they fit."""
    world, size = scene.parts.terrain.world, len(rows[0][0].text)
    if world.stagger and world.stagger.axis == 0:
        return [[_Glyph(" " * (size // 2) * (at % 2 == world.stagger.parity)), *row] for at, row in enumerate(rows)]
    if world.stagger:  # a cell is two lines high
        halves = [
            [[glyph, glyph._replace(text=" " * size) if glyph.text.strip("█" + WALL) else glyph] for glyph in row]
            for row in rows
        ]
        columns = [[half for cell in column for half in cell] for column in zip(*halves, strict=True)]
        for at, column in enumerate(columns):
            column.insert(0 if at % 2 == world.stagger.parity else len(column), _Glyph(" " * size))
        return list(map(list, zip(*columns, strict=True)))
    if world.axes == 2:
        return rows
    count, height, _ = scene.maze.shape
    pitch = max(_width(rows[0]), len(layer_title(world, count))) + _LAYER_GAP
    layers = [[[_Glyph(layer_title(world, at))], *rows[at * height : (at + 1) * height]] for at in range(count)]
    across, lines = max((screen.columns + _LAYER_GAP) // pitch, 1), []
    for first in range(0, count, across):
        for parts in zip(*layers[first : first + across], strict=True):
            lines.append([glyph for part in parts for glyph in (*part, _Glyph(" " * (pitch - _width(part))))][:-1])
    return lines


def _marks(scene: Scene, screen: Screen) -> dict[Cell, tuple[str, Colour]]:
    """What lies on top of the floor."""
    marks: dict[Cell, tuple[str, Colour]] = {}
    if scene.route is not None:
        # A jump or a change of layer keeps its letter.
        arrows = [(_ARROWS if screen.unicode else _ASCII_ARROWS).get(move, move[0]) for move in scene.route.directions]
        for cell, arrow in zip(tuples(scene.route.cells), [*arrows, "o"], strict=True):
            # A puzzle's route shows how it leaves a cell the first time, and the last.
            earlier = marks[cell][0][0] if scene.doubles_back and cell in marks else ""
            marks[cell] = earlier + arrow, palette.PATH
        marks |= {
            stop: (str(at + 1)[-2:], palette.STOP) for at, stop in reversed(list(enumerate(stops_of(scene.route))))
        }
    world = scene.parts.terrain.world
    things = [(cell, _BROKEN, palette.RUBBLE) for cell in tuples(scene.broken)]
    for named, case in ((world.doors, str.upper), (world.keys, str.lower)):
        things += [(cell, case(letter_of(name))[0], colours_of(world)[name]) for name, cells in named for cell in cells]
    marks |= {cell: (sign + marks.get(cell, ("",))[0][-1:], colour) for cell, sign, colour in things}
    marks |= dict.fromkeys(tuples(scene.highlight), ("XX", palette.HIGHLIGHT))
    marks |= dict.fromkeys(scene.goals, ("G", palette.GOAL)) | dict.fromkeys(scene.starts, ("S", palette.START))
    return (
        dict(zip(tuples(fold(np.array(list(marks)), scene.maze.shape)), marks.values(), strict=True)) if marks else {}
    )


def _labels(scene: Scene) -> dict[Cell, str]:
    if scene.distances is None:
        return {}
    values = scene.frame.distances(scene.distances).reshape(folded(scene.frame.shape))
    style, stride = number_format(values), scene.frame.stride
    return {
        (stride * row + stride - 1, stride * col + stride - 1): format(value, style)
        if 0 <= value < math.inf
        else UNREACHED
        for (row, col), value in np.ndenumerate(values)
    }


def _glyphs(scene: Scene, screen: Screen) -> list[list[_Glyph]]:
    """With any layers one below another."""
    walls, thin = scene.maze.walls.reshape(folded(scene.maze.shape)), scene.frame.has_thin_walls
    paints = scene.paints().reshape(walls.shape).tolist()
    marks, labels = _marks(scene, screen), _labels(scene)
    width = max(2 + thin, max(map(len, labels.values()), default=0) + 1)
    width += width % 2 if scene.parts.terrain.world.stagger else 0  # so that it can be shifted by half

    def glyph(row: int, col: int) -> _Glyph:
        paint, size = paints[row][col], 1 if thin and col % 2 == 0 else width
        back = palette.PAINTS[paint]
        text, mark_colour = marks.get((row, col), ("", None))
        if walls[row, col] and not mark_colour and labels.get((row, col), UNREACHED) == UNREACHED:
            if thin:
                return _Glyph(_thin_wall(walls, row, col, screen) * size, palette.FLOOR)
            if labels and not screen.colour:
                return _Glyph(WALL.rjust(size), _WALL_GREY)
            return _Glyph((" " if screen.colour else "█" if screen.unicode else WALL) * size, _WALL_GREY)
        if labels:
            label = labels.get((row, col), "")
            return _Glyph(label.center(size) if thin else label.rjust(size), back)
        if not mark_colour and paint == palette.REACHABLE_PAINT and not screen.colour:
            text = "."
        if thin and not row % 2 == col % 2 == 1 and not walls[row, col]:
            return _Glyph(" " * size, back)
        return _Glyph(text[:size].center(size) if thin else text.ljust(size), mark_colour or back)

    return [[glyph(row, col) for col in range(walls.shape[1])] for row in range(walls.shape[0])]


def _thin_wall(walls: Array, row: int, col: int, screen: Screen) -> str:
    if row % 2 or col % 2:
        return ("─│" if screen.unicode else "-|")[row % 2]
    arms = [(row - 1, col), (row, col - 1), (row + 1, col), (row, col + 1)]
    met = [0 <= down < walls.shape[0] and 0 <= across < walls.shape[1] and walls[down, across] for down, across in arms]
    return _POSTS[sum(int(arm) << bit for bit, arm in enumerate(met))] if screen.unicode else "+"


def _half_blocks(scene: Scene, block: int, screen: Screen) -> list[str]:
    """Two square dots to a character, each for `block` cells a side."""
    paints = scene.paints(block)
    dots = np.array(palette.PAINTS, float)[np.where(paints == palette.WALL_PAINT, palette.FLOOR_PAINT, paints)]
    # A shaded map keeps its colours; a plain one shows how dense its walls are.
    share = (paints == palette.WALL_PAINT) if scene.shading is not None else scene.wall_share(block)
    dots += share[..., None] * (np.array(_WALL_GREY) - dots)
    layers = [] if scene.route is None else [(scene.route.cells, palette.PATH)]
    world = scene.parts.terrain.world
    layers += [(np.array(cells), colours_of(world)[name]) for name, cells in world.doors + world.keys]
    layers += [
        (scene.broken, palette.RUBBLE),
        (scene.highlight, palette.HIGHLIGHT),
        (np.array(scene.goals), palette.GOAL),
        (np.array(scene.starts), palette.START),
    ]
    for cells, colour in layers:
        dots[tuple(cells.astype(int).reshape(-1, 2).T // block)] = colour
    colours = [list(map(tuple, row)) for row in dots.astype(int).tolist()]
    pairs = zip(colours[::2], colours[1::2], strict=False)
    lines = [_styled([_Glyph("▀", low, high) for high, low in zip(*pair, strict=True)], screen) for pair in pairs]
    if len(colours) % 2:
        lines.append("".join(f"\x1b[38;5;{_code(colour)}m▀" for colour in colours[-1]) + _RESET)
    return lines


def _legend(scene: Scene, screen: Screen, *, dots: bool = False) -> list[str]:
    if scene.distances is not None:
        return []
    keys = [("S", palette.START, "start"), ("G", palette.GOAL, "goal")]
    if scene.route is not None:
        keys.append(("→" if screen.unicode else ">", palette.PATH, "path"))
        letters = set() if dots else {move[0] for move in scene.route.directions}
        keys += [(letter, palette.PATH, name) for letter, name in _WORDS.items() if letter in letters]
    world = scene.parts.terrain.world
    for named, case, noun in ((world.keys, str.lower, "key"), (world.doors, str.upper, "door")):
        keys += [(case(letter_of(name)), colours_of(world)[name], noun) for name, _ in named[:1]]
    if len(scene.broken):
        keys.append((_BROKEN, palette.RUBBLE, "broken wall"))
    if scene.doubles_back and not dots:
        keys.append(("→←" if screen.unicode else "><", palette.PATH, "first and last pass"))
    if scene.reachable is not None:
        keys.append((" " if screen.colour else ".", palette.REACHABLE, "reachable"))
    if len(scene.highlight):
        keys.append(("XX", palette.HIGHLIGHT, scene.highlight_name))
    width = 2 if screen.colour else 0
    return [
        "  ".join(
            f"{_styled([_Glyph(('' if dots else text).ljust(width), back)], screen)} {name}"
            for text, back, name in keys
        )
    ]


def _styled(glyphs: list[_Glyph], screen: Screen) -> str:
    if not screen.colour:
        return "".join(glyph.text for glyph in glyphs).rstrip()
    runs = groupby(glyphs, _style)
    return "".join(style + "".join(glyph.text for glyph in run) for style, run in runs) + _RESET


def _style(glyph: _Glyph) -> str:
    if glyph.back is None:
        return _RESET
    return f"\x1b[38;5;{_code(glyph.fore or palette.text_on(glyph.back))};48;5;{_code(glyph.back)}m"


@cache
def _code(colour: Colour) -> int:
    """The closest of the 256 colours that every terminal has."""
    if max(colour) - min(colour) < 20:
        return 231 if min(colour) > 246 else 232 + min(max(round((sum(colour) / 3 - 8) / 10), 0), 23)
    levels = (0, 95, 135, 175, 215, 255)
    red, green, blue = (min(range(6), key=lambda at: abs(levels[at] - channel)) for channel in colour)
    return 16 + 36 * red + 6 * green + blue
