"""The shortest way through a grid maze or map.

>>> import mazewalk as mw
>>> mw.solve(mw.parse("S.#\\n..E")).steps
3
"""

import lazy_loader as _lazy_loader

__version__ = "0.1.0"

# The public names are listed in __init__.pyi. Each is imported on first use, so that the command starts quickly.
__getattr__, __dir__, __all__ = _lazy_loader.attach_stub(__name__, __file__)
