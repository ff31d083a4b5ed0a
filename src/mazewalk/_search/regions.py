"""Remembers the regions that failed searches were shut in, so that "no path" is not searched for twice."""

from .._engines import active
from .._model.bitgrid import Region
from .._model.cell_sets import CellSet, sides_of
from .._model.space import Space
from .._model.terrain import Terrain

_MOST_REGIONS = 64  # every query looks at each
_MOST_GRIDS = 4  # their bytes together, as a multiple of the maze's own
_BYTES_ALWAYS_ALLOWED = 16 << 20


def known_regions(terrain: Terrain, space: Space) -> list[Region]:
    return terrain.prepared.regions.get(space.connectivity, []) if space.is_symmetric else []


def known_apart(terrain: Terrain, space: Space, starts: CellSet, goals: CellSet) -> bool:
    if not terrain.prepared.regions:
        return False
    grid = terrain.open_cells
    for region in known_regions(terrain, space):
        if sides_of(starts, region, grid).isdisjoint(sides_of(goals, region, grid)):
            return True
    return False


def reachable(terrain: Terrain, space: Space, starts: CellSet) -> Region:
    """All that the starts can reach. The largest regions are kept, since they cost the most to search."""
    # Several starts may flood several regions at once.
    if len(starts) > 1 or not space.is_symmetric:
        return active.region(terrain, space, starts)
    known = known_regions(terrain, space)
    for region in known:
        if region.holds(terrain.open_cells, starts[0]):
            return region
    found = active.region(terrain, space, starts)
    # A new list, since other threads may be reading the old one.
    kept = sorted([*known, found], key=lambda region: -region.size)[:_MOST_REGIONS]
    most_bytes = max(_MOST_GRIDS * len(terrain.open_cells.data), _BYTES_ALWAYS_ALLOWED)
    while sum(len(region.data) for region in kept) > most_bytes:
        kept.pop()
    terrain.prepared.regions[space.connectivity] = kept
    return found
