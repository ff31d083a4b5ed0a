"""The shortest way through a grid maze or map.

>>> import mazewalk as mw
>>> mw.solve(mw.parse("S.#\\n..E")).steps
3
"""

import importlib as _importlib
import typing as _typing

if _typing.TYPE_CHECKING:
    from ._drawing.drawing import draw
    from ._drawing.explanation import explain
    from ._engines import engine
    from ._formats.loading import load, parse
    from ._formats.saving import save
    from ._generate import generate
    from ._search.diagnosis import diagnose
    from ._search.inflation import inflate
    from ._search.many import solve_many
    from ._search.maps import cost_map, step_map
    from ._search.solving import solve
    from ._search.tracing import trace
    from ._support.errors import MazeError
    from ._values.maze import Maze
    from ._values.moves import Moves
    from ._values.route import Route

__version__ = "0.1.0"
__all__ = [
    "Maze",
    "MazeError",
    "Moves",
    "Route",
    "cost_map",
    "diagnose",
    "draw",
    "engine",
    "explain",
    "generate",
    "inflate",
    "load",
    "parse",
    "save",
    "solve",
    "solve_many",
    "step_map",
    "trace",
]

# Each name is imported on first use, so that the command starts quickly.
_HOMES = {
    "Maze": "._values.maze",
    "MazeError": "._support.errors",
    "Moves": "._values.moves",
    "Route": "._values.route",
    "cost_map": "._search.maps",
    "diagnose": "._search.diagnosis",
    "draw": "._drawing.drawing",
    "engine": "._engines",
    "explain": "._drawing.explanation",
    "generate": "._generate",
    "inflate": "._search.inflation",
    "load": "._formats.loading",
    "parse": "._formats.loading",
    "save": "._formats.saving",
    "solve": "._search.solving",
    "solve_many": "._search.many",
    "step_map": "._search.maps",
    "trace": "._search.tracing",
}

if not _typing.TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'mazewalk' has no attribute {name!r}")
        globals()[name] = value = getattr(_importlib.import_module(_HOMES[name], __name__), name)
        return value

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
