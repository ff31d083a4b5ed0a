"""Libraries that are installed only on request."""

from importlib import import_module
from types import ModuleType

from .errors import MazeError


def from_extra(module: str, subject: str, extra: str = "documents") -> ModuleType:
    try:
        return import_module(module)
    except ImportError:
        raise MazeError(
            f'{subject} needs the extra named {extra}. In mazewalk\'s folder, run: pip install ".[{extra}]"'
        ) from None
