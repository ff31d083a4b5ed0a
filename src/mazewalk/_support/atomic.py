"""Writes a file whole or not at all."""

import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

_MOST_LINKS = 40  # as many as Linux follows

_unfinished: dict[Path, Callable[[], object]] = {}  # each with the way to close it


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A temporary file that takes the place of `path` once it is complete.

    An open descriptor, a device or a pipe is written to directly, since renaming would destroy what it holds.
    """
    if direct := _open_directly(Path(path)):
        with direct:
            yield direct
        return
    target = Path(os.path.realpath(path))
    temporary = target.with_name(f".mazewalk-{os.urandom(6).hex()}.tmp")
    _unfinished[temporary] = lambda: None
    try:
        if target.exists() and not os.access(target, os.W_OK):
            target.open("ab").close()  # raises: a read-only file is not ours to replace
        with temporary.open("xb") as stream:
            _unfinished[temporary] = stream.raw.close
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        with suppress(OSError):
            temporary.chmod(target.stat().st_mode)
        temporary.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), os.fspath(path)) from None
    finally:
        with suppress(OSError):
            temporary.unlink()
        del _unfinished[temporary]


def remove_unfinished() -> None:
    """For a process that is about to end without running its `finally` blocks."""
    for temporary, close in list(_unfinished.items()):
        with suppress(OSError):
            close()  # Windows deletes no open file
            temporary.unlink()


def _open_directly(path: Path) -> BinaryIO | None:
    """None for an ordinary file."""
    link = path
    for _ in range(_MOST_LINKS):
        folder = os.path.realpath(link.parent)
        if (owner := re.fullmatch(r"/dev/fd|/proc/(\d+)(?:/task/\d+)?/fd", folder)) and link.exists():
            if owner[1] and int(owner[1]) != os.getpid():
                return link.open("ab")
            if sys.stdout:
                sys.stdout.flush()  # what was printed earlier comes first
            # Opening the name again would lose the descriptor's position in the file.
            return open(int(link.name), "wb", closefd=False)
        if not link.is_symlink():
            break
        link = Path(folder, link.readlink())
    # A folder gives its usual error here.
    return path.open("wb") if path.exists() and not path.is_file() else None
