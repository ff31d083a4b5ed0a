"""A puzzle's rules of movement."""

import math
from dataclasses import KW_ONLY, dataclass, fields
from numbers import Integral, Real
from typing import Any

import numpy as np

from .._support.errors import MazeError
from .._support.messages import Cure, Message, cure
from .._support.wording import either
from .steps import JUMP, LETTERS, Step
from .world import World

_COMPASS = str.maketrans("NWSE", "ULDR")
_LONGEST_RUN = 1_000_000


@dataclass(frozen=True)
class Walker:
    """Moves with a puzzle's rules. Give it as `moves` to `solve`, `solve_many`, `cost_map`, `detour_map` or `check`.

    The first four rules are for square grids with 4 or 8 moves and no links.

    Args:
        moves: Its plain moves, as for `solve`.
        turn_cost: Added for each 90° between two moves: half for 45°, and twice for a reversal.
        heading: The direction faced at the start, such as `"R"`. With None, the first move turns for free.
        run: `(least, most)`. Every straight run has so many moves, and none reverses the last. `most` may be None.
        slide: A move goes on until the next step is blocked, and the route ends only at rest.
        break_walls: So many times, a move may enter a wall, which costs as a cell of cost 1.
        climb, drop: The most that the maze's `heights` may rise, or fall, in one move.
        collect: The route ends only when it holds every key.

    Raises:
        MazeError: One of these is out of range.

    >>> solve([[0, 0], [0, 0]], moves=Walker(turn_cost=10, heading="R"))
    <Route (0,0) to (1,1), 2 steps, cost 12>
    """

    moves: Any = None
    _: KW_ONLY
    turn_cost: float = 0
    heading: str | None = None
    run: tuple[int, int | None] | None = None
    slide: bool = False
    break_walls: int = 0
    climb: float | None = None
    drop: float | None = None
    collect: bool = False

    def __post_init__(self) -> None:
        if isinstance(self.moves, Walker):
            raise MazeError("A Walker's moves are plain ones. Give all the rules to one Walker.")
        for name in ("turn_cost", "climb", "drop"):
            value, is_limit = getattr(self, name), name != "turn_cost"
            if not (is_limit and value is None) and not (
                _is_at_least(value, 0, Real) and (is_limit or value < math.inf)
            ):
                raise _out_of_range(name, value, "a number, 0 or more")
        if not _is_at_least(self.break_walls, 0, Integral):
            raise _out_of_range("break_walls", self.break_walls, "a whole number, 0 or more")
        for name in ("slide", "collect"):
            if not isinstance(getattr(self, name), bool | np.bool_):
                raise _out_of_range(name, getattr(self, name), "True or False")
        for name, value in (
            ("moves", _frozen(self.moves)),
            ("heading", _heading(self.heading)),
            ("run", _run(self.run)),
        ):
            object.__setattr__(self, name, value)

    def __repr__(self) -> str:
        given = (it.name for it in fields(self) if getattr(self, it.name) != it.default)
        return f"Walker({', '.join(f'{name}={getattr(self, name)!r}' for name in given)})"


def _is_at_least(value: Any, least: int, kind: type) -> bool:
    return isinstance(value, kind) and not isinstance(value, bool) and bool(least <= value)  # type: ignore[operator]


def _out_of_range(name: str, value: object, wanted: str) -> MazeError:
    return MazeError(Message(f"{value!r:.60} is no value for ", Cure(name), f". Give {wanted}."))


def _frozen(moves: Any) -> Any:
    """So that it can be hashed, and cannot change."""
    moves = moves.tolist() if isinstance(moves, np.ndarray) else moves
    moves = sorted(moves, key=repr) if isinstance(moves, set | frozenset) else moves
    return tuple(map(_frozen, moves)) if isinstance(moves, list | tuple) else moves


def _heading(heading: object) -> str | None:
    letters = heading.upper().translate(_COMPASS) if isinstance(heading, str) else None
    if heading is not None and letters not in LETTERS:
        raise _out_of_range("heading", heading, either(LETTERS))
    return letters


def _run(run: Any) -> tuple[int, int | None] | None:
    if run is None:
        return None
    least, most = run if isinstance(run, tuple | list) and len(run) == 2 else (None, None)
    if not (_is_at_least(least, 0, Integral) and (most is None or _is_at_least(most, max(least or 0, 1), Integral))):
        raise _out_of_range("run", run, "the least and the most moves, such as 4 and 10")
    assert least is not None
    if least > _LONGEST_RUN:
        raise _out_of_range("run", run, f"a least run of up to {_LONGEST_RUN:,}")
    return max(int(least), 1), None if most is None else int(most)


def rules_in(walker: Walker, world: World, steps: tuple[Step, ...]) -> list[str]:
    """The names of those that have an effect in this world. It raises for one that cannot apply there."""
    given = [it.name for it in fields(walker) if it.name != "moves" and getattr(walker, it.name) != it.default]
    for name in given:
        is_directed = name in ("turn_cost", "heading", "run", "slide")
        if is_directed and (world.grid != "square" or world.links or steps[0].letters == JUMP):
            raise MazeError(Message(Cure(name), " is for square grids with 4 or 8 moves and no links. Leave it out."))
        if name in ("climb", "drop") and not world.heights:
            raise MazeError(Message(Cure(name), " is about heights, and the maze has none. ") + cure("Give {heights}."))
    return [name for name in given if name != "heading" and (name != "collect" or world.keys)]
