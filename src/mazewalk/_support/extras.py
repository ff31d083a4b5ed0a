"""Libraries that are installed only on request."""

from importlib import import_module
from types import ModuleType

from .errors import MazeError


def from_documents_extra(module: str, subject: str) -> ModuleType:
    try:
        return import_module(module)
    except ImportError:
        raise MazeError(
            f'{subject} needs the extra named documents. In mazewalk\'s folder, run: pip install ".[documents]"'
        ) from None
