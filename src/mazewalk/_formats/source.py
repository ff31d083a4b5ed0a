"""What a reader is given."""

import copy
import io
import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple, TypeAlias

from .options import ENCODING, Option, Options
from .text.decoding import as_text, encoding_of
from .text.lines import Line, plain_lines, split_lines

_HEAD_SIZE = 2048  # holds any signature, and a whole .maz file
_OPENING_WIDTH = 200  # characters; a keyword stands near the beginning of its line


class Neighbour(NamedTuple):
    """A file that the one being read names, or has beside it."""

    path: Path
    size: int
    read: Callable[[], bytes]


Folder: TypeAlias = Callable[[str], Neighbour | None]


def on_disk(folder: Path) -> Folder:
    def neighbour(name: str) -> Neighbour | None:
        file = folder / name
        return Neighbour(file, file.stat().st_size, file.read_bytes) if os.path.isfile(file) else None

    return neighbour


class Source:
    """A seekable file, with its text decoded at most once."""

    def __init__(
        self,
        stream: BinaryIO,
        options: Options,
        path: Path,
        encoding: str | None = None,
        size: int | None = None,
        folder: Folder = lambda _: None,
    ) -> None:
        """`path` may be empty. `encoding` is for text that the caller has encoded itself.

        `size` spares unpacking a stream to its end. A reader finds other files only in `folder`.
        """
        self.options = options
        self.path = path
        self.neighbour = folder
        self.stream = stream
        self.size = self.stream.seek(0, io.SEEK_END) if size is None else size
        self.head = self.read(_HEAD_SIZE)
        self.encoding = encoding or options[ENCODING]
        self.guessed_encoding: str | None = None  # once the text is decoded, unless it is surely Unicode
        self._results: dict[object, Any] = {}
        self._raw_lines: list[str] | None = None
        self._plain_lines: list[Line] | None = None
        self._lines: list[Line] | None = None

    def once(self, work: Callable[["Source"], Any]) -> Any:
        """For what a format's test of the content and its reader both need."""
        if work not in self._results:
            self._results[work] = work(self)
        return self._results[work]

    def read(self, count: int = -1) -> bytes:
        self.stream.seek(0)
        return self.stream.read(count)

    @property
    def raw_lines(self) -> list[str]:
        if self._raw_lines is None:
            data = self.read()
            encoding = self.encoding or encoding_of(data)
            text = as_text(data.decode(encoding, "replace"))
            if not self.encoding and (not encoding.lower().startswith("utf") or "\ufffd" in text):
                self.guessed_encoding = encoding
            self._raw_lines = split_lines(text)
        return self._raw_lines

    @property
    def plain_lines(self) -> list[Line]:
        if self._plain_lines is None:
            self._plain_lines = plain_lines(self.raw_lines)
        return self._plain_lines

    @property
    def lines(self) -> list[Line]:
        """The lines in plain characters; or, if the text is a program's literal, its rows."""
        if self._lines is None:
            from .text.literals import literal_rows

            self._lines = literal_rows(self.plain_lines) or self.plain_lines
        return self._lines

    def with_lines(self, lines: list[Line]) -> "Source":
        """A part of the text, or the rows that a container holds."""
        part = copy.copy(self)
        vars(part).update(_raw_lines=[line.text for line in lines], _plain_lines=lines, _lines=lines, _results={})
        return part

    def with_options(self, values: Mapping[Option[Any], object]) -> "Source":
        changed = copy.copy(self)
        changed.options = Options({**self.options.given, **values})
        return changed

    def opening(self, line_count: int) -> str:
        """The beginnings of the first lines, to look for keywords in."""
        return "\n".join(line[:_OPENING_WIDTH] for line in self.raw_lines[:line_count])
