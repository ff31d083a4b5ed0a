"""The fewest walls to remove: breadth-first search in which only entering a wall counts."""

from collections import deque
from collections.abc import Sequence
from heapq import heappop, heappush

from ..._model.space import DIAGONAL, STRAIGHT, OpenRows
from ..._model.world_space import WorldSpace
from ..._support.types import Cell, Shape
from .cheapest import walk_back


def fewest_walls(
    is_open: OpenRows, shape: Shape, starts: Sequence[Cell], goals: set[Cell], joins_corners: bool, keep_posts: bool
) -> list[Cell]:
    parents = {start: start for start in starts}
    queue: deque[Cell] = deque(starts)
    behind_a_wall: deque[Cell] = deque()
    while (cell := queue.popleft()) not in goals:
        for down, right in STRAIGHT + DIAGONAL if joins_corners else STRAIGHT:
            row, col = neighbour = cell[0] + down, cell[1] + right
            if not (0 <= row < shape[0] and 0 <= col < shape[1]) or neighbour in parents:
                continue
            if is_open[row][col]:
                queue.append(neighbour)
            elif not (keep_posts and row % 2 == col % 2 == 0) or neighbour in goals:
                behind_a_wall.append(neighbour)
            else:
                continue
            parents[neighbour] = cell
        if not queue:
            queue, behind_a_wall = behind_a_wall, queue
    return [(row, col) for row, col in walk_back(parents, cell) if not is_open[row][col]]


def fewest_walls_in_world(is_open: OpenRows, space: WorldSpace, starts: Sequence[Cell], goals: set[Cell]) -> list[Cell]:
    """Empty if no removal would help. Where a bar leaves only a diagonal, the walls beside it count too."""
    parents: dict[Cell, Cell] = {}
    cleared: dict[Cell, list[Cell]] = {}
    heap: list[tuple[int, Cell, Cell, list[Cell]]] = sorted((0, start, start, []) for start in starts)
    while heap:
        count, cell, parent, walls = heappop(heap)
        if cell in parents:
            continue
        parents[cell], cleared[cell] = parent, walls
        if cell in goals:
            return list(dict.fromkeys(wall for each in walk_back(parents, cell) for wall in cleared[each]))
        moves: list[tuple[Cell, list[Cell]]] = [(link[1], []) for link in space.links_from.get(cell, ())]
        for step in space.steps:
            if (to := space.landing(cell, step)) and not space.is_barred(cell, step):
                moves.append((to, space.walls_beside(is_open, cell, step)))
        for to, walls in moves:
            walls += [to] * (not space.is_open(is_open, to))
            if to not in parents:
                heappush(heap, (count + len(walls), to, cell, walls))
    return []
