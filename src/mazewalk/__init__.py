"""The shortest way through a grid maze or map.

>>> import mazewalk as mw
>>> mw.solve(mw.parse("S.#\\n..E")).steps
3
"""

import lazy_loader as _lazy_loader

from ._support import notebook as _notebook

__version__ = "0.1.0"

# The public names are listed in __init__.pyi. Each is imported on first use, so that the command starts quickly.
_import_name, __dir__, __all__ = _lazy_loader.attach_stub(__name__, __file__)
_notebook.png_of = lambda maze: _import_name("draw")(maze)._repr_png_()


def __getattr__(name: str) -> object:
    # Looking a name up again would add a tenth to the time of a small search.
    globals()[name] = value = _import_name(name)
    return value
