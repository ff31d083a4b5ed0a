"""A space as the kernel takes it."""

import math
from functools import lru_cache, partial
from itertools import combinations

import numpy as np

from .._kernel import Puzzle, World
from .._model.cell_sets import CellMask, CellSet
from .._model.space import Space
from .._model.steps import LETTERS, Step
from .._model.world import MOST_KEYS, Stagger
from .._support.memory import folded
from .._support.types import Cell, Shape

_MOST_FORMS = 8  # each is weighed at every cell; leaving some out only lowers the bound
_ROUNDING = 1e-9


def folded_ends(cells: CellSet, shape: Shape) -> bytes | CellSet:
    if type(cells) is CellMask:
        return cells.bits.data
    return cells if len(shape) == 2 else [folded_cell(cell, shape) for cell in cells]


def folded_cell(cell: Cell, shape: Shape) -> Cell:
    return cell if len(shape) == 2 else (cell[0] * shape[1] + cell[1], cell[2])


def kernel_world(space: Space) -> World:
    if space.kernel is None:
        world, shape, stagger = space.world, space.shape, space.world.stagger
        space.kernel = World(
            (1, *shape)[-3:],
            len(shape),
            (False, *world.wraps)[-3:],
            (stagger.axis + 1, stagger.parity) if stagger else (0, 0),
            [_kernel_step(step, [name for name, _ in world.barred]) for step in space.steps],
            partial(lower_forms, space.steps, stagger),
            world.charge == "mean",
            space.link_length,
            [
                (folded_cell(tail, shape), folded_cell(head, shape), (*cost, math.nan)[0])
                for tail, head, *cost in world.links
            ],
            [folded_ends(cells, shape) for _, cells in world.barred],
        )
    return space.kernel


def kernel_puzzle(space: Space, has_goal: bool, most_states: int) -> Puzzle:
    from .._model.puzzle import height_limits, keys_that_matter

    walker, world, shape = space.walker, space.world, space.shape
    assert walker
    keys = keys_that_matter(world, collects := bool(walker.collect and has_goal))
    bits, (least, most) = {name: bit for bit, (name, _) in enumerate(keys)}, walker.run or (0, None)
    return Puzzle(
        kernel_world(space),
        [(bits[name], folded_ends(cells, shape)) for name, cells in keys],
        [(bits.get(name, MOST_KEYS), folded_ends(cells, shape)) for name, cells in world.doors],
        collects,
        None if walker.climb is walker.drop is None else world.heights_in(folded(shape)),
        *height_limits(walker),
        float(walker.turn_cost),
        (*LETTERS, None).index(walker.heading),
        least,
        # A longer run would only go round and round.
        None if most is None or most > (least + 2 * math.prod(shape) if world.wrap else max(shape)) else most,
        bool(walker.slide),
        min(int(walker.break_walls), most_states),
        most_states,
    )


def _kernel_step(step: Step, barred: list[str]) -> tuple[list[Cell], float, int, int, int]:
    sides = sum(1 << side for side in step.sides) if step.open_sides else 0
    needs_all, needs_any = (sides, 0) if step.open_sides == len(step.sides) else (0, sides)
    bars = sum(1 << index for index, name in enumerate(barred) if set(name) <= set(step.heading))
    return [(0, *offset)[-3:] for offset in step.offsets], step.length, needs_all, needs_any, bars


@lru_cache(64)
def lower_forms(steps: tuple[Step, ...], stagger: Stagger | None) -> list[list[float]]:
    """Weights for the gaps along the three axes, by which no step weighs more than its length.

    So no path does either, and the heaviest form is a lower bound for A*. The best are the corners of the polyhedron
    that the steps cut out: for eight moves, they give the octile distance.
    """
    # The two offsets of a hex step add up to its move in half cells.
    gaps = np.abs([(0, *np.sum(step.offsets, axis=0))[-3:] for step in steps]) / 2
    if stagger:
        gaps[:, 2 - stagger.axis] *= 2
    speeds = np.unique(gaps / [[step.length] for step in steps], axis=0)
    fastest = speeds.max(axis=0)
    scale = np.where(fastest > 0, fastest, np.inf)
    speeds = speeds[(speeds[:, None] <= speeds).all(axis=2).sum(axis=1) == 1][:32] / scale
    planes, levels = np.vstack([speeds, np.eye(3)]), np.append(np.ones(len(speeds)), np.zeros(3))
    triples = np.array(list(combinations(range(len(planes)), 3)))
    triples = triples[np.abs(np.linalg.det(planes[triples])) > _ROUNDING]
    corners = np.linalg.solve(planes[triples], levels[triples, None])[..., 0]
    corners = corners[(corners >= -_ROUNDING).all(axis=1) & (corners @ speeds.T <= 1 + _ROUNDING).all(axis=1)]
    corners = corners[np.unique(corners.round(9), axis=0, return_index=True)[1]].clip(0)
    corners = corners[(corners[:, None] <= corners + _ROUNDING).all(axis=2).sum(axis=1) == 1][:_MOST_FORMS] / scale
    # Whatever was rounded or left out above, this makes them hold for every step.
    heaviest = (corners @ gaps.T / [step.length for step in steps]).max(axis=1, keepdims=True)
    forms: list[list[float]] = (corners / heaviest).tolist()
    return forms
