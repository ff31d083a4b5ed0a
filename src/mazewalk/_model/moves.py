"""The `moves` argument."""

import math
from dataclasses import dataclass, replace
from functools import lru_cache
from numbers import Real
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from .._support.errors import MazeError
from .._support.messages import Advice, Cure, Message, Part, Text
from .._support.types import Cells, Shape
from .._support.wording import either
from .cells import cell_form, tuples
from .space import Space
from .steps import FOUR_WAY, MOST_STEPS, Step, box_steps, hex_steps, offset_steps
from .terrain import Terrain
from .walker import Walker, rules_in
from .world import PLAIN, World

OPEN_SIDES = {"never": 2, "one-wall": 1, "always": 0}


@dataclass(frozen=True)
class Moves:
    """Rules for eight-way movement, or for 26 moves in a cube.

    Args:
        diagonal_cost: The length of a diagonal move, from 1 to 2.
        cut_corners: Whether a diagonal may pass no wall (`"never"`), one (`"one-wall"`) or two (`"always"`).

    Raises:
        MazeError: Either is out of range.
    """

    diagonal_cost: float = math.sqrt(2)
    cut_corners: Literal["never", "one-wall", "always"] = "never"

    def __post_init__(self) -> None:
        cost: object = self.diagonal_cost
        if isinstance(cost, bool) or not isinstance(cost, Real) or not 1 <= float(cost) <= 2:
            raise MazeError(f"The diagonal cost is {cost!r}. Give a number from 1 to 2.")
        if not isinstance(self.cut_corners, str) or self.cut_corners not in OPEN_SIDES:
            raise MazeError(f"cut_corners is {self.cut_corners!r}. Choose {either(map(repr, OPEN_SIDES))}.")


MovesLike: TypeAlias = int | Moves | Walker | ArrayLike | None

_FURTHEST_OFFSET = 1 << 24
_MOST_SPACES_KEPT = 16
_Checked: TypeAlias = int | Moves | Cells


def as_space(moves: MovesLike, terrain: Terrain, *, or_puzzle: bool = False) -> Space:
    """Only a caller that honours `Space.walker` may ask for a puzzle."""
    spaces, world = terrain.prepared.spaces, terrain.world
    key: Any = moves
    if not (moves is None or type(moves) in (int, Moves)):
        key = _checked(moves.moves if isinstance(moves, Walker) else moves, world, terrain.shape)
        key = replace(moves, moves=key) if isinstance(moves, Walker) else key
    if (space := spaces.get(key)) is None:
        if len(spaces) >= _MOST_SPACES_KEPT:
            spaces.clear()
        is_large = world.links or world.barred or world.keys or world.doors or world.heights
        space = spaces[key] = (_new_space if is_large else _shared_space)(terrain.shape, world, key)
    if space.walker and not or_puzzle:
        raise not_for_puzzles(space, "This search")
    return space


def not_for_puzzles(space: Space, subject: Text | Part) -> MazeError:
    assert space.walker
    rules = rules_in(space.walker, space.world, space.steps)
    able = Advice("solve, solve_many, cost_map, detour_map and check", "solve, steps, check and batch")
    cause = Message(subject, " cannot honour ", Cure(rules[0]) if rules else "the maze's doors")
    return MazeError(Message(cause, ". Puzzles are for ", able, ", with no other aim than the cheapest route."))


def _new_space(shape: Shape, world: World, moves: Any) -> Space:
    walker = moves if isinstance(moves, Walker) else Walker(moves)
    steps = steps_of(_checked(walker.moves, world, shape), world)
    return Space(shape, world, steps, walker if rules_in(walker, world, steps) or world.doors else None)


# Making one takes longer than searching a small maze. Large ones are not kept.
_shared_space = lru_cache(256)(_new_space)


def counts_of(world: World) -> tuple[int, ...]:
    """How many moves the grid may have, with the default first."""
    return (6,) if world.stagger else (6, 18, 26) if world.grid == "cube" else (4, 8)


def _checked(moves: Any, world: World, shape: Shape) -> _Checked:
    counts, takes_offsets = counts_of(world), world.grid in ("square", "cube")
    if moves is None:
        return counts[0]
    if isinstance(moves, Real) and moves in counts:
        return counts[counts.index(moves)]
    if isinstance(moves, Moves) and not world.stagger:
        return moves
    if takes_offsets and isinstance(moves, list | tuple | set | frozenset | np.ndarray):
        return _offsets(sorted(moves, key=repr) if isinstance(moves, set | frozenset) else moves, shape)
    if takes_offsets:
        choices = Message(", ".join(map(str, counts)), Advice(", a mazewalk.Moves", ""), " or a list of offsets")
    else:
        choices = Message(either(map(str, counts)), Advice(", or a mazewalk.Moves" * (not world.stagger), ""))
    raise MazeError(Message(f"moves is {moves!r:.60}. On a {world.grid} grid, give ", choices, "."))


def _offsets(moves: Any, shape: Shape) -> Cells:
    try:
        offsets = np.asarray(moves)
    except ValueError:
        offsets = np.array(None)
    is_table = offsets.dtype.kind in "iuf" and offsets.shape[1:] == (len(shape),) and len(offsets)
    if not is_table or not (np.abs(offsets.astype(float)) <= _FURTHEST_OFFSET).all() or (offsets % 1).any():
        raise MazeError(f"moves is {moves!r:.60}. Give a list of offsets, each as whole {cell_form(shape)}.")
    if not offsets.any(axis=1).all():
        raise MazeError("One of the offsets is all zeros, which is no move. Leave it out.")
    if len(distinct := tuple(dict.fromkeys(tuples(offsets.astype(int))))) > MOST_STEPS:
        raise MazeError(f"There are {len(distinct):,} offsets. Give at most {MOST_STEPS}.")
    return distinct


def steps_of(moves: _Checked, world: World) -> tuple[Step, ...]:
    if world is PLAIN and moves == 4:
        return FOUR_WAY
    if stagger := world.stagger:
        return hex_steps(stagger)
    if isinstance(moves, tuple):
        return offset_steps(world, moves)
    if isinstance(moves, int):
        return box_steps(world, counts_of(world).index(moves) + 1, math.sqrt(2), 0)
    if (world.spacing or world.grid == "cube") and not math.isclose(moves.diagonal_cost, math.sqrt(2)):
        where = "With spacing" if world.spacing else "In a cube"
        raise MazeError(f"{where}, a diagonal has its true length. Leave out the diagonal cost.")
    if world.grid == "cube" and moves.cut_corners == "one-wall":
        raise MazeError("In a cube, corners are cut 'never' or 'always'. Choose one of those.")
    walls_passed = {"never": 0, "one-wall": 1, "always": 6}[moves.cut_corners]
    return box_steps(world, 3, float(moves.diagonal_cost), walls_passed)
