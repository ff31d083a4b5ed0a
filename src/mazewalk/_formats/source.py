"""What a reader is given."""

import io
from functools import cached_property
from pathlib import Path
from typing import BinaryIO

from .options import Options
from .text.decoding import decode
from .text.lines import Line, plain_lines, split_lines
from .text.literals import literal_rows


class Source:
    """A seekable file, with its text decoded at most once."""

    def __init__(self, stream: BinaryIO, options: Options, folder: Path) -> None:
        self.options = options
        self.folder = folder
        self.stream = stream
        self.size = self.stream.seek(0, io.SEEK_END)
        self.head = self.read(2048)

    def read(self, count: int = -1) -> bytes:
        self.stream.seek(0)
        return self.stream.read(count)

    @cached_property
    def raw_lines(self) -> list[str]:
        return split_lines(decode(self.read()))

    @cached_property
    def lines(self) -> list[Line]:
        """The lines in plain characters; or, if the text is a program's literal, its rows."""
        lines = plain_lines(self.raw_lines)
        return literal_rows(lines) or lines
