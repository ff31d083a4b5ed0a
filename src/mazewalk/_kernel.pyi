from collections.abc import Callable, Sequence
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

_Route = TypeVar("_Route")
_Cell: TypeAlias = tuple[int, ...]
_Ends: TypeAlias = bytes | Sequence[_Cell]  # the tiles of a mask, or a list
_Listener: TypeAlias = Callable[[int], None] | None
_Make: TypeAlias = Callable[[bytes, bytes, float], _Route]  # from the cells, the moves' codes and the cost

def pack(walls: NDArray[Any]) -> bytes: ...
def array_path(
    walls: NDArray[np.uint8], start: _Cell, goal: _Cell, make: _Make[_Route], listener: _Listener
) -> _Route | None: ...
def stack_paths(
    world: World,
    walls: NDArray[np.uint8],
    costs: NDArray[np.float64] | None,
    ends: NDArray[np.int32],
    make: _Make[_Route],
    listener: _Listener,
) -> list[_Route | None]: ...
def unfold(goal: bytes, codes: bytes) -> bytes: ...
def closest_open(tiles: bytes, rows: int, cols: int, targets: _Ends, listener: _Listener) -> bytes: ...
def small_step_maps(
    walls: NDArray[np.uint8], rows: int, starts: NDArray[np.int32], out: NDArray[np.float32]
) -> bool: ...
def carve(
    lattices: NDArray[np.uint8], shape: Sequence[int], algorithm: int, dice: NDArray[np.uint8], listener: _Listener
) -> None: ...
def visible(planner: Planner, firsts: bytes, lasts: bytes, listener: _Listener) -> bytes: ...
def smooth(planner: Planner, path: bytes, pitch: Sequence[float], listener: _Listener) -> bytes | None: ...

# For the tests and the benchmarks.
def set_portable(portable: bool, /) -> None: ...
def uses_vectors() -> bool: ...
def searches() -> list[str]: ...
def last_search() -> str: ...
def switch_off(searches: Sequence[str], /) -> None: ...

class World:
    def __init__(
        self,
        shape: Sequence[int],
        axes: int,
        wraps: Sequence[bool],
        stagger: tuple[int, int],
        steps: Sequence[tuple[Sequence[_Cell], float, int, int, int]],
        forms: Callable[[], Sequence[Sequence[float]]],
        charges_mean: bool,
        link_length: float,
        links: Sequence[tuple[_Cell, _Cell, float]],
        barred: Sequence[_Ends],
    ) -> None: ...

class Planner:
    def __init__(
        self, tiles: bytes, rows: int, cols: int, costs: NDArray[np.float64] | None, earlier: Planner | None = None
    ) -> None: ...
    def path(
        self,
        world: World,
        starts: _Ends,
        goals: _Ends,
        fewest_turns: bool,
        index: OpenIndex | None,
        make: _Make[_Route],
        listener: _Listener,
    ) -> _Route | None: ...
    def paths(
        self,
        world: World,
        starts: _Ends,
        goals: _Ends,
        index: OpenIndex | None,
        make: _Make[_Route],
        listener: _Listener,
    ) -> list[_Route | None]: ...
    def step_map(
        self, world: World, starts: _Ends, limit: int | None, out: NDArray[Any], listener: _Listener
    ) -> None: ...
    def cost_map(
        self,
        world: World,
        ends: _Ends,
        limit: float,
        backwards: bool,
        needs_flow: bool,
        out: NDArray[Any],
        listener: _Listener,
    ) -> Flow | None: ...
    def costs_at(self, world: World, ends: _Ends, targets: _Ends, backwards: bool, listener: _Listener) -> bytes: ...
    def region(self, world: World, starts: _Ends, listener: _Listener) -> tuple[int, bytes, int]: ...
    def walls_to_remove(
        self, world: World, starts: _Ends, goals: _Ends, keeps_posts: bool, listener: _Listener
    ) -> bytes: ...
    def make_index(self, world: World, needs_trial: bool, listener: _Listener) -> tuple[int, bytes] | None: ...

class Puzzle:
    def __init__(
        self,
        world: World,
        keys: list[tuple[int, _Ends]],
        doors: list[tuple[int, _Ends]],
        collects: bool,
        heights: NDArray[Any] | None,
        climb: float,
        drop: float,
        turn_cost: float,
        heading: int,
        least_run: int,
        most_run: int | None,
        slides: bool,
        breaks: int,
        most_states: int,
    ) -> None: ...
    def path(
        self,
        planner: Planner,
        starts: _Ends,
        goals: _Ends,
        bound: tuple[Any, ...] | None,
        make: _Make[_Route],
        listener: _Listener,
    ) -> _Route | None: ...
    def cost_map(
        self, planner: Planner, starts: _Ends, limit: float, out: NDArray[Any], listener: _Listener
    ) -> None: ...
    def costs_through(
        self, planner: Planner, starts: _Ends, goals: _Ends, out: NDArray[Any], listener: _Listener
    ) -> None: ...

class Planning:
    def __init__(
        self,
        planner: Planner,
        world: World,
        starts: Sequence[_Cell],
        goals: Sequence[_Cell],
        table: NDArray[Any],
        threads: int,
        listener: _Listener,
    ) -> None: ...
    def measure(self, first: int, last: int, listener: _Listener) -> None: ...
    def find(self, seed: int, listener: _Listener) -> bool: ...
    def improve(self, thread: int, seconds: float, listener: _Listener) -> None: ...
    def arrivals(self) -> list[int]: ...
    def write(self, out: NDArray[np.int32]) -> None: ...

class OpenIndex:
    def __init__(self, planner: Planner, world: World, kind: int, block: bytes) -> None: ...

class Flow:
    def advance(self, places: NDArray[np.int64], out: NDArray[np.int64]) -> bool: ...
    def mended(
        self, world: World, before: Planner, after: Planner, limit: float, totals: NDArray[Any], listener: _Listener
    ) -> Flow | None: ...
    def route(self, start: _Cell, cost: float, make: _Make[_Route], listener: _Listener) -> _Route: ...
    def spread_marks(self, marks: NDArray[np.int32], listener: _Listener) -> None: ...
