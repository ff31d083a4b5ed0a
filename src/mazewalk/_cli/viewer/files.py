"""The file that a page shows: the one named to the command, or an upload. And what is seen in one that is refused."""

import io
import os
import re
import sys
from contextlib import suppress
from pathlib import Path, PureWindowsPath
from typing import BinaryIO

import numpy as np

from ..._drawing.pages.viewer import Backdrop, viewer_data
from ..._formats.options import ENCODING, MAX_CELLS, Options
from ..._formats.pictures.decoding import on_paper, paper_for, picture_as_shown
from ..._formats.registry import format_named
from ..._formats.source import Folder, Neighbour, Source
from ..._model.frames import PixelFrame
from ..._model.maze import parts_of
from ..._model.moves import as_space
from ..._support.errors import MazeError
from ..._support.wording import printable, quoted
from .viewed import MOST_CELLS

# Of several files that are opened together, the first kind here names the others, or has them beside it.
_LEADERS = (".yaml", ".yml", ".tmx", ".tmj", ".tif", ".tiff", ".asc")
_MOST_SEEN, _MOST_LINES, _LONGEST_LINE = 1 << 20, 200, 400  # bytes, lines and characters
_ALONE = "Only this file was read. If others belong with it, as a map's image or a .prj file does, open them together."


class File:
    """As it is named to the command. It may lead to the files beside it."""

    folder: Folder | None = None

    def __init__(self, name: str, content: bytes | None = None) -> None:
        self.name, self._content = name, content

    @staticmethod
    def named(name: str) -> "File":
        """A pipe can be read only once."""
        if name == "-":
            return File(name, sys.stdin.buffer.read())
        return File(name, None if os.path.isfile(name) else Path(name).read_bytes())

    def open(self) -> BinaryIO:
        if self._content is None:
            return open(self.name, "rb")
        stream = io.BytesIO(self._content)
        stream.name = "" if self.name == "-" else self.name
        return stream

    def remarks(self) -> list[str]:
        return []


class Upload(File):
    """Its folder holds only what came with it, so it can lead to nothing on the disk."""

    def __init__(self, contents: dict[str, bytes]) -> None:
        self._contents = {PureWindowsPath(name).name: content for name, content in contents.items()}
        leaders = (name for suffix in _LEADERS for name in self._contents if name.lower().endswith(suffix))
        name = next(leaders, next(iter(self._contents)))
        super().__init__(name, self._contents[name])
        self.folder = self._neighbour
        self._wanted = {name}

    def _neighbour(self, name: str) -> Neighbour | None:
        self._wanted.add(name := PureWindowsPath(name).name)
        content = self._contents.get(name)
        return None if content is None else Neighbour(Path(name), len(content), lambda: content)

    def remarks(self) -> list[str]:
        if unread := [quoted(name) for name in self._contents if name not in self._wanted]:
            return [f"One maze file is open at a time, so these were not read: {', '.join(unread)}."]
        return [_ALONE] * (len(self._contents) == 1 < len(self._wanted))


def seen_in(file: File, encoding: str | None, fault: str, page: int) -> dict[str, object]:
    """Its picture, as a maze that is all floor; or its lines, around the one that the fault names."""
    with suppress(MazeError, OSError), file.open() as stream:
        source = Source(stream, Options({}), Path())
        if format_named("picture").fits(source) and not format_named("raster").fits(source):
            with suppress(MazeError):
                return {"maze": _as_a_maze(source.read(), page)}
        head = Source(io.BytesIO(source.read(_MOST_SEEN)), Options({ENCODING: encoding}), Path())
        with suppress(MazeError):
            if not any("\0" in line for line in head.raw_lines):
                return {"seen": _lines_around(head.raw_lines, fault)}
        return {
            "seen": _lines_around([f"{source.size:,} bytes that are no text. They begin {source.head[:24]!r}."], "")
        }
    return {}


def _as_a_maze(data: bytes, page: int) -> dict[str, object]:
    image = picture_as_shown(data, Options({MAX_CELLS: MOST_CELLS}), page)
    maze = parts_of(np.zeros(shape := (image.height, image.width), bool))._replace(frame=PixelFrame(shape))
    return viewer_data(maze, as_space(None, maze.terrain), Backdrop(on_paper(image, paper_for(image)).convert("RGB")))


def _lines_around(lines: list[str], fault: str) -> list[dict[str, object]]:
    named = int(found[1]) if (found := re.search(r"\b[Ll]ine (\d{1,9})", fault)) else 0
    lines = lines[:-1] if lines and not lines[-1] else lines
    first = max(min(named, len(lines)) - _MOST_LINES // 2, 0)
    return [
        {"number": number, "text": printable(line[:_LONGEST_LINE].expandtabs()), "isNamed": number == named}
        for number, line in enumerate(lines[first : first + _MOST_LINES], first + 1)
    ]
