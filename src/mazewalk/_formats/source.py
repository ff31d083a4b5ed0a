"""What a reader is given."""

import copy
import io
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, BinaryIO

from .._support.messages import Text, cure
from .options import ENCODING, Option, Options
from .text.decoding import decode, detect_encoding, refuse_other_kinds
from .text.lines import Line, plain_lines, split_lines
from .text.literals import literal_rows

_HEAD_SIZE = 2048  # holds any signature, and a whole .maz file
_OPENING_WIDTH = 200  # characters; a keyword stands near the beginning of its line


class Source:
    """A seekable file, with its text decoded at most once."""

    def __init__(
        self, stream: BinaryIO, options: Options, folder: Path, encoding: str | None = None, size: int | None = None
    ) -> None:
        """`encoding` is for text that the caller has encoded itself. `size` spares unpacking a stream to its end."""
        self.options = options
        self.folder = folder
        self.stream = stream
        self.size = self.stream.seek(0, io.SEEK_END) if size is None else size
        self.head = self.read(_HEAD_SIZE)
        self.encoding = encoding or options[ENCODING]
        self._guess: str | None = None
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
            refuse_other_kinds(self.head)
            data = self.read()
            encoding = self.encoding or detect_encoding(data)
            text = decode(data, encoding)
            # Unicode's encodings can be recognised for certain, and the old code pages cannot.
            is_certain = self.encoding or (encoding.lower().startswith("utf") and "\ufffd" not in text)
            self._guess = None if is_certain else encoding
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

    @property
    def note_on_encoding(self) -> Text:
        """Empty unless the encoding was guessed."""
        if self._guess is None:
            return ""
        return f"The file was read as {self._guess}. " + cure("If that is wrong, name its {encoding}.")

    def opening(self, line_count: int) -> str:
        """The beginnings of the first lines, to look for keywords in."""
        return "\n".join(line[:_OPENING_WIDTH] for line in self.raw_lines[:line_count])
