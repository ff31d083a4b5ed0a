"""Remembers the regions that failed searches were shut in, so that "no path" is not searched for twice."""

from .._engines import active
from .._support.types import Cells
from .._values.bitgrid import Region
from .._values.maze import Maze
from .._values.moves import Rules

_MOST_REGIONS = 64
_MOST_GRIDS = 4  # their bytes together, as a multiple of the maze's own


def _key(rules: Rules) -> str:
    return "squeezed regions" if rules.squeezes else "regions"


def known_apart(maze: Maze, starts: Cells, goals: Cells, rules: Rules) -> bool:
    grid = maze._grid
    for region in maze._cache.get(_key(rules), ()):
        inside = region.holds(grid, starts[0])
        if all(region.holds(grid, cell) == inside for cell in starts[1:]) and all(
            region.holds(grid, cell) != inside for cell in goals
        ):
            return True
    return False


def reachable(maze: Maze, starts: Cells, rules: Rules) -> Region:
    """All that the starts can reach. The largest regions are kept, since they cost the most to search."""
    known: list[Region] = maze._cache.get(_key(rules), [])
    for region in known:
        if len(starts) == 1 and region.holds(maze._grid, starts[0]):
            return region
    found = active.region(maze, starts, rules)
    kept = sorted([*known, found], key=lambda region: -region.size)[:_MOST_REGIONS]
    while sum(len(region.data) for region in kept) > max(_MOST_GRIDS * len(maze._grid.data), 16 << 20):
        kept.pop()
    # Several starts may flood several regions at once. A new list, since other threads may be reading.
    if len(starts) == 1:
        maze._cache[_key(rules)] = kept
    return found
