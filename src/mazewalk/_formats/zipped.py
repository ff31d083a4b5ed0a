"""Opens a zip archive, as a spreadsheet and a .npz file both are."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from .._support.errors import MazeError
from .._support.wording import printable
from .source import Source

if TYPE_CHECKING:
    from zipfile import ZipFile


@contextmanager
def unzipped(source: Source, kind: str) -> Iterator["ZipFile"]:
    from zipfile import ZipFile

    try:
        with ZipFile(source.stream) as archive:
            yield archive
    except (MazeError, MemoryError, KeyboardInterrupt):
        raise
    except BaseException as error:  # zipfile and zlib fail in many ways, and a panic in Rust is no Exception
        raise MazeError(f"This is no {kind}, or it is damaged ({printable(str(error)[:80])}). Save it again.") from None
