"""Draws a plan for many agents: all their routes at once, or one moment of it. Each agent has a colour and a number."""

import colorsys
import math

import numpy as np

from .._model.cells import tuples
from .._model.schedule import Schedule
from .._support.types import Array
from . import palette, signs
from .canvas import Canvas
from .palette import Colour
from .panels import Panel
from .scene import Scene
from .world_layout import WorldLayout

_SMALLEST_NUMBERED, _SMALLEST = 15, 5  # pixels
_FEW = 30  # agents, whose markers are made large enough for a number
_TAIL = 4  # time steps
_CAPTION = 30  # pixels


def _colour(agent: int) -> Colour:
    """The golden ratio keeps the hues of close numbers apart."""
    red, green, blue = colorsys.hls_to_rgb((0.58 + agent * 0.381966) % 1, (0.42, 0.55, 0.33)[agent // 5 % 3], 0.8)
    return round(255 * red), round(255 * green), round(255 * blue)


class AgentsLayout:
    def __init__(self, scene: Scene, plan: Schedule, size: int, most: int) -> None:
        self.plan, self.map = plan, WorldLayout(scene, size, most)
        self.width, self.height = self.map.width, self.map.height + round(_CAPTION * self.map.zoom)
        self.last, count = len(plan.cells) - 1, plan.cells.shape[1]
        self.links = {link[:2] for link in self.map.world.links}
        self.colours = [_colour(agent) for agent in range(count)]
        self.size = max(0.8 * self.map.cell, (_SMALLEST_NUMBERED if count <= _FEW else _SMALLEST) * self.map.zoom)

    def draw(self, canvas: Canvas, wave: float = math.inf, trail: float = 1) -> None:
        self.draw_map(canvas)
        for panel in self.map.panels:
            for agent in range(len(self.colours)):
                # Side by side, so that one route does not hide another.
                lane = (agent % 5 - 2) * 0.13 * panel.cell
                self._draw_line(canvas, panel, agent, self.plan.route(agent), max(0.1 * panel.cell, 1), lane)
            self._draw_markers(canvas, panel, self.plan.cells[-1], is_goal=True)
            self._draw_markers(canvas, panel, self.plan.cells[0])
        self._caption(canvas, f"From each disc to its square. Cost {self.plan.cost:,}")

    def draw_map(self, canvas: Canvas) -> None:
        """All that does not move."""
        self.map.draw(canvas)
        for panel in self.map.panels:
            self._draw_markers(canvas, panel, self.plan.cells[-1], is_goal=True)

    def draw_moment(self, canvas: Canvas, time: float) -> None:
        """Between two time steps, the agents are between two cells."""
        whole, width = int(time), max(0.16 * self.size, 1.5)
        recent, after = self.plan.cells[max(whole - _TAIL, 0) : whole + 1], self.plan.cells[math.ceil(time)]
        for panel in self.map.panels:
            first, last = panel.centres(recent[-1]), panel.centres(after)
            glides = panel.shows(after) & self._are_straight(recent[-1], after)
            points = first + (last - first) * (time - whole) * glides[:, None]
            for agent in np.flatnonzero((recent != after).any(axis=(0, 2))).tolist():
                self._draw_line(canvas, panel, agent, recent[:, agent], width)
                if panel.shows(recent[-1:, agent])[0]:
                    canvas.line(np.array([first[agent], points[agent]]), width, self.colours[agent])
            self._draw_markers(canvas, panel, recent[-1], points)
        self._caption(canvas, f"Each disc goes to its square. Time {whole:,} of {self.last:,}")

    def _are_straight(self, tails: Array, heads: Array) -> Array:
        """Whether each move is neither a link nor across a joined edge."""
        world, shape = self.map.world, self.map.scene.maze.shape
        crosses = ((2 * np.abs(heads - tails) > shape) & world.wraps).any(axis=1)
        pairs = zip(tuples(tails), tuples(heads), strict=True)
        is_straight: Array = ~crosses & (not self.links or np.array([it not in self.links for it in pairs], bool))
        return is_straight

    def _draw_line(self, canvas: Canvas, panel: Panel, agent: int, cells: Array, width: float, lane: float = 0) -> None:
        """With a gap at each link and joined edge."""
        points, shown = panel.centres(cells) + lane, panel.shows(cells)
        is_joined = shown[1:] & shown[:-1] & self._are_straight(cells[:-1], cells[1:])
        for run in np.split(points, np.flatnonzero(~is_joined) + 1):
            if len(run) > 1:
                canvas.line(signs.corners(run), width, self.colours[agent])

    def _draw_markers(
        self, canvas: Canvas, panel: Panel, cells: Array, points: Array | None = None, *, is_goal: bool = False
    ) -> None:
        centres, size = (panel.centres(cells) if points is None else points).tolist(), self.size
        for agent in np.flatnonzero(panel.shows(cells)).tolist():
            (x, y), colour = centres[agent], self.colours[agent]
            rings = [(1.12 * size, colour), (0.9 * size, palette.PAPER)] if is_goal else [(size, colour)]
            for side, fill in rings:
                canvas.box((x - side / 2, y - side / 2), (side, side), fill, 0 if is_goal else side / 2)
            if size >= _SMALLEST_NUMBERED:
                ink = palette.INK if is_goal else palette.text_on(colour)
                canvas.text((x, y), str(agent), size * min(0.66, 1.5 / len(str(agent))), ink)

    def _caption(self, canvas: Canvas, text: str) -> None:
        canvas.text((self.width / 2, self.height - _CAPTION * self.map.zoom), text, 15 * self.map.zoom, palette.INK)
