"""The colours of every drawing.

Distance runs from pale yellow to blue, getting steadily darker, so it reads with any colour vision and
in grey. The two ends also differ in shape and letter.
"""

import numpy as np

from .._support.types import Array

Colour = tuple[int, int, int]

PAPER: Colour = (255, 255, 255)
INK: Colour = (30, 35, 48)
FLOOR: Colour = (241, 243, 247)
LATTICE: Colour = (150, 158, 174)
PATH: Colour = (230, 97, 1)
START: Colour = (0, 128, 96)
GOAL: Colour = (122, 40, 160)
HIGHLIGHT: Colour = (240, 90, 170)
REACHABLE: Colour = (176, 218, 245)
CLEARANCE: Colour = (176, 182, 196)
LINK: Colour = (60, 110, 230)
JOINED: Colour = (0, 150, 170)
BAR: Colour = (200, 30, 60)
WAYPOINT: Colour = (20, 60, 200)
STOP: Colour = (150, 60, 0)
FLOOR_AS_READ: Colour = (90, 180, 255)
RUBBLE: Colour = (176, 150, 128)
MUD: Colour = (140, 92, 40)

_ANCHORS = np.array([(255, 252, 200), (199, 233, 180), (127, 205, 187), (65, 182, 196), (42, 140, 200), (58, 98, 190)])
SHADES = 48
SCALE: list[Colour] = [
    (red, green, blue)
    for red, green, blue in np.column_stack(
        [np.interp(np.linspace(0, 1, SHADES), np.linspace(0, 1, len(_ANCHORS)), channel) for channel in _ANCHORS.T]
    )
    .astype(int)
    .tolist()
]

# Of a key and its doors. Dark, so that a white letter shows on them.
KEYS: list[Colour] = [
    (30, 100, 200), (190, 30, 110), (130, 100, 0), (0, 120, 140), (90, 70, 190), (70, 110, 20), (170, 40, 30),
    (85, 95, 115),
]  # fmt: skip

# Pale, so that arrows show on them.
REGIONS: list[Colour] = [
    (166, 206, 240), (255, 214, 150), (178, 226, 170), (240, 180, 200), (205, 190, 240),
    (250, 245, 160), (150, 222, 216), (222, 196, 170), (255, 170, 150), (200, 208, 218),
]  # fmt: skip

# A cell's paint is its index in PAINTS. The shades of distance follow the named ones, and then the regions.
FLOOR_PAINT, WALL_PAINT, HIGHLIGHT_PAINT, REACHABLE_PAINT, CLEARANCE_PAINT, RUBBLE_PAINT, FIRST_SHADE = range(7)
PAINTS: list[Colour] = [FLOOR, INK, HIGHLIGHT, REACHABLE, CLEARANCE, RUBBLE, *SCALE, *REGIONS]
FIRST_REGION = FIRST_SHADE + SHADES


def is_reached(values: Array) -> Array:
    reached: Array = (values >= 0) & (values < np.inf)
    return reached


def shades(values: Array, farthest: float) -> Array:
    """The paint for each distance; floor where there is none."""
    reached = is_reached(values)
    shade = (np.where(reached, values, 0).clip(max=farthest) / (farthest or 1) * (SHADES - 1) + 0.5).astype(np.uint8)
    return np.where(reached, shade + np.uint8(FIRST_SHADE), np.uint8(FLOOR_PAINT))


def up_to(wave: float, paints: Array, distances: Array | None) -> Array:
    """The paints of an animation's frame, in which the search has come so far."""
    if distances is None or wave == np.inf:
        return paints
    return np.where((paints >= FIRST_SHADE) & (distances > wave), np.uint8(FLOOR_PAINT), paints)


def text_on(colour: Colour) -> Colour:
    return INK if 0.3 * colour[0] + 0.59 * colour[1] + 0.11 * colour[2] > 135 else PAPER


def css(colour: Colour) -> str:
    return "#{:02x}{:02x}{:02x}".format(*colour)
