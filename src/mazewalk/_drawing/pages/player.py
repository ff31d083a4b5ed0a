"""The page that plays two searches side by side."""

from ..._model.cell_sets import listed
from ..._model.frames import CellFrame
from ..._model.maze import Parts
from ..._model.metres import MetreFrame
from ..._model.moves import as_space
from ..._search.trace import Method
from .. import palette
from .assembly import assembled
from .maze_data import maze_data

_PARTNERS = {"bfs": "dfs", "dfs": "bfs", "dijkstra": "astar", "astar": "dijkstra"}


def player_page(maze: Parts, method: Method) -> str:
    partner = "dijkstra" if method == "bfs" and maze.terrain.costs is not None else _PARTNERS[method]
    shown = maze if _goes_by_rooms(maze) else maze._replace(frame=CellFrame(maze.terrain.shape))
    loses = "The file holds the cells, but not the map's metres." * isinstance(maze.frame, MetreFrame)
    cells = maze_data(shown, as_space(None, maze.terrain), maze.terrain.walls, shown.frame.stride)
    data = {"maze": cells, "methods": [method, partner], "scale": palette.SCALE, "loses": loses}
    return assembled("player", "player", maze.name, data)


def _goes_by_rooms(maze: Parts) -> bool:
    """In the library, a thin-walled maze can get costs, lose its posts, or have an end in a door."""
    if not maze.frame.has_thin_walls or maze.terrain.costs is not None or not maze.terrain.walls[::2, ::2].all():
        return False
    return all(row % 2 == col % 2 == 1 for end in (maze.start, maze.goal) for row, col in listed(end.cells))
