"""An agent's body, and what it makes of the walls and the costs."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from .._support.discs import by_distance
from .._support.types import Array, Floats, Mask, Shape
from .tolerance import HIGHEST_COST, TOLERANCE
from .world import World

_DEAREST = 10  # the margin's factor at the radius
_NEIGHBOURHOOD = 32  # changes about so many cells apart share a window
_CELLS_A_WINDOW = 4096  # each window takes at least as long as so many cells


class Body(NamedTuple):
    """The arguments of one call of `inflate`."""

    radius: float
    size: Shape | None = None  # of a block
    margin: float = 0
    is_disc: bool = False  # whether lengths run to a wall's square or the map's edge, and not to a wall's centre
    spacing: tuple[float, ...] | None = None  # the unit of its lengths


def grown(walls: Mask, costs: Floats | None, world: World, bodies: Sequence[Body]) -> tuple[Mask, Floats | None]:
    """The walls and the costs for a point that goes where the bodies, one after another, could."""
    for body in bodies:
        walls, costs = _grown(walls, costs, world._replace(spacing=body.spacing), body)
    return walls, costs


def windows_around(
    changed: Array, shape: Shape, world: World, bodies: Sequence[Body]
) -> list[tuple[Array, Array]] | None:
    """Parts of the grid that can be grown by themselves. None if growing the whole is as quick.

    Each is its cells, in its own shape with one more axis, and a mask of those that a change can affect.
    """
    reach = np.minimum(sum(_reach(world._replace(spacing=it.spacing), it) for it in bodies), shape).astype(int)
    _, groups = np.unique(changed // (2 * reach + _NEIGHBOURHOOD), axis=0, return_inverse=True)
    if (groups.max() + 1) * max(math.prod(4.0 * reach + _NEIGHBOURHOOD), _CELLS_A_WINDOW) > math.prod(shape):
        return None
    return [_window(changed[groups.ravel() == group], reach, shape, world) for group in range(groups.max() + 1)]


def _reach(world: World, body: Body) -> Array:
    """How far one wall's effect extends along each axis."""
    reach = np.ceil(np.divide(body.radius + body.margin, world.pitch)) + (1, 1, 1, *(body.size or ()))[-world.axes :]
    return np.asarray(reach * [world.grid != "floors", 1, 1][-world.axes :])


def _window(changed: Array, reach: Array, shape: Shape, world: World) -> tuple[Array, Array]:
    first, last = changed.min(axis=0) - reach, changed.max(axis=0) + reach
    lines = []
    for begin, end, size, wraps in zip(first - reach, last + reach + 1, shape, world.wraps, strict=True):
        begin -= begin % 2  # so that the same lines of hexagons are shifted
        lines.append(np.arange(begin, end) if wraps else np.arange(max(begin, 0), min(end, size)))
    cells = np.stack(np.meshgrid(*lines, indexing="ij"), axis=-1)
    return cells % shape, ((cells >= first) & (cells <= last)).all(axis=-1)


def _grown(walls: Mask, costs: Floats | None, world: World, body: Body) -> tuple[Mask, Floats | None]:
    radius, near = body.radius, walls if body.size is None else _under_block(walls, world, body.size)
    overhangs = np.zeros(walls.shape, bool)
    for axis, side in enumerate(body.size or (), -len(body.size or ())):
        overhangs.swapaxes(0, axis)[max(walls.shape[axis] - side + 1, 0) :] |= not world.wraps[axis]
    near, measure = (near | overhangs, _to_squares) if body.is_disc else (near, _by_distance)
    # A disc may touch a wall.
    limit = radius * (1 - TOLERANCE if body.is_disc else 1 + TOLERANCE)
    walls = measure(near, world, radius, lambda apart: apart <= limit) if radius else near
    if body.margin:
        # Rounded, since two walls may be equally far but for the last bit.
        factors = measure(
            near,
            world,
            radius + body.margin,
            lambda apart: np.interp(apart - radius, (0, body.margin), (_DEAREST, 1)).round(10),
        )
        with np.errstate(over="ignore"):  # an infinite cost would be a wall
            costs = (
                factors
                if costs is None
                else np.where(costs < np.inf, np.minimum(factors * costs, HIGHEST_COST), np.inf)
            )
    return walls | overhangs, costs


def _under_block(walls: Mask, world: World, block: Shape) -> Mask:
    """The cells at which the block would cover a wall. A new array."""
    from scipy.ndimage import maximum_filter1d

    for axis, side in enumerate(block, -len(block)):
        length = min(side, walls.shape[axis])
        walls = maximum_filter1d(
            walls, length, axis, mode="wrap" if world.wraps[axis] else "constant", origin=-(length // 2)
        )
    return walls


def _to_squares(walls: Mask, world: World, reach: float, value_of: Callable[[Array], Array]) -> Array:
    """On a grid of half cells, the point of a wall's square that is closest to a centre has whole indices."""
    for axis, wraps in enumerate(world.wraps):
        lines = walls.swapaxes(0, axis).repeat(2, axis=0)  # each line, after its first side
        lines[::2] |= np.roll(lines[1::2], 1, axis=0)
        if not wraps:
            lines = np.concatenate([lines, lines[:1]])
            lines[[0, -1]] = True
        walls = lines.swapaxes(0, axis)
    halves = world._replace(spacing=tuple(side / 2 for side in world.pitch))
    values: Array = _by_distance(walls, halves, reach, value_of)[1::2, 1::2].copy()
    return values


def _by_distance(walls: Mask, world: World, reach: float, value_of: Callable[[Array], Array]) -> Array:
    pitch = list(world.pitch)
    if world.grid == "floors":
        return np.array([_by_distance(floor, World(wrap=world.wrap), reach, value_of) for floor in walls])
    if world.stagger:
        # On a grid of half cells, the centres of hexagons have whole indices.
        pitch[along := 1 - world.stagger.axis] /= 2
        places = tuple(np.rint(world.centres(np.argwhere(np.ones_like(walls))) / pitch).astype(int).T)
        halves = np.zeros_like(walls).repeat(2, along)
        halves[places] = walls.ravel()
        values: Array = _by_distance(halves, World(wrap=world.wrap, spacing=tuple(pitch)), reach, value_of)[places]
        return values.reshape(walls.shape)
    margins = [
        int(min(reach / size + 1, cells // 2 + 1)) * wraps
        for size, cells, wraps in zip(pitch, walls.shape, world.wraps, strict=True)
    ]
    inner = tuple(slice(margin, margin + cells) for margin, cells in zip(margins, walls.shape, strict=True))
    padded = np.pad(walls, np.transpose([margins, margins]), "wrap") if world.wrap else walls
    return by_distance(padded, reach, pitch, value_of)[inner]
