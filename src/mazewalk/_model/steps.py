"""The table of moves that each kind of grid has."""

import math
from itertools import product
from typing import NamedTuple

from .._support.types import Cell
from .world import PLAIN, Stagger, World

# In the order that the searches try them.
STRAIGHT = ((-1, 0), (0, -1), (1, 0), (0, 1))
DIAGONAL = ((-1, -1), (1, -1), (1, 1), (-1, 1))
LETTERS = ("U", "L", "D", "R", "UL", "DL", "DR", "UR")
JUMP = "J"  # the letter of a link, or of a custom offset
LINK = 254  # a link's code. A step's is its place in the table
MOST_STEPS = 250

_SIDES = ("AB", "UD", "LR")  # for each axis, towards the lower index and the higher


class Step(NamedTuple):
    letters: str  # as a route names it
    heading: str  # the letters that can bar it
    offsets: tuple[Cell, Cell]  # from an even line and from an odd one; they differ only on a hex grid
    length: float  # what it costs where a cell costs 1
    distance: float  # between the two centres
    sides: tuple[int, ...] = ()  # earlier steps in the table, whose landings this one passes
    open_sides: int = 0  # how many of those must be open


def heading_of(offset: Cell) -> str:
    return "".join(letters[by > 0] for letters, by in zip(_SIDES[-len(offset) :], offset, strict=True) if by)


def offset_of(heading: str, axes: int) -> Cell:
    return tuple((higher in heading) - (lower in heading) for lower, higher in map(tuple, _SIDES[-axes:]))


def _distance(world: World, offset: Cell) -> float:
    return math.hypot(*(by * size for by, size in zip(offset, world.pitch, strict=True)))


def box_steps(world: World, most_axes: int, diagonal_cost: float, walls_passed: int) -> tuple[Step, ...]:
    """To the cells around a square or a cube that differ along at most so many axes."""
    offsets = [(0,) * (world.axes - 2) + offset for offset in STRAIGHT + DIAGONAL]
    if world.grid == "cube":
        offsets += [(layer, *offset) for layer in (-1, 1) for offset in ((0, 0), *STRAIGHT, *DIAGONAL)]
    offsets = sorted((it for it in offsets if sum(map(abs, it)) <= most_axes), key=lambda it: sum(map(abs, it)))
    steps = []
    for offset in offsets:
        box = set(product(*({0, by} for by in offset))) - {offset}
        sides = tuple(index for index, other in enumerate(offsets) if other in box)
        name, distance = heading_of(offset), _distance(world, offset)
        length = diagonal_cost if len(sides) == 2 and not world.spacing else distance
        steps.append(Step(name, name, (offset, offset), length, distance, sides, max(len(sides) - walls_passed, 0)))
    return tuple(steps)


def hex_steps(stagger: Stagger) -> tuple[Step, ...]:
    def oriented(across: int, along: int) -> Cell:
        return (along, across) if stagger.axis else (across, along)

    steps = []
    for across, along in ((0, -1), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1)):
        # Into the next line, a move goes half a cell along. From a shifted line, that half is already behind it.
        even, odd = (
            oriented(across, (along + (1 if line == stagger.parity else -1)) // 2 if across else along)
            for line in (0, 1)
        )
        name = heading_of(oriented(across, along))
        steps.append(Step(name, name, (even, odd), 1.0, 1.0))
    return tuple(steps)


def offset_steps(world: World, offsets: tuple[Cell, ...]) -> tuple[Step, ...]:
    """The usual ones come first and in their usual order, so that the kernel recognises a plain grid."""
    usual = {step.offsets[0]: code for code, step in enumerate(box_steps(world, 3, 1, 0))}
    in_order = sorted(offsets, key=lambda offset: usual.get(offset, len(usual)))
    distances = {offset: _distance(world, offset) for offset in in_order}
    return tuple(
        Step(JUMP, heading_of(offset), (offset, offset), distance if world.spacing else 1.0, distance)
        for offset, distance in distances.items()
    )


FOUR_WAY = box_steps(PLAIN, 1, 0, 0)
