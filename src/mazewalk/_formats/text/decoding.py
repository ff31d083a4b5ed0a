"""Bytes to text."""

import codecs
import re
from contextlib import suppress

from ..._support.errors import MazeError

# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_OTHER_KINDS = {
    b"PK\3\4": "a zip archive or a spreadsheet. Unpack it, or save the sheet as CSV",
    b"\x1f\x8b": "compressed with gzip. Unpack it first",
    b"%PDF-": "a PDF. Export the page as a PNG",
    b"<svg": "an SVG. Export it as a PNG",
    b"<?xml": "XML or an SVG. Export it as a PNG or as CSV",
}


def decode(data: bytes) -> str:
    for signature, kind in _OTHER_KINDS.items():
        if data.startswith(signature):
            raise MazeError(f"The file is {kind}.")
    text = _decoded(data).lstrip("\ufeff").rstrip("\x1a\0")
    if "\0" in text:
        raise MazeError(
            "The file is neither text nor a binary format that mazewalk knows. "
            "Save it as text, a picture or .npy, or name its --format."
        )
    return text


def _decoded(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    head = data[:4096].rstrip(b"\0")
    zeros = head[0::2].count(0), head[1::2].count(0)
    if max(zeros) > len(head) // 16 and min(zeros) <= max(zeros) // 4:
        return data.decode("utf-16-be" if zeros[0] > zeros[1] else "utf-16-le", "replace")
    with suppress(UnicodeDecodeError):
        return data.decode()
    # The blocks and lines of DOS come in runs, which GBK would read as a rare character over and over.
    if re.search(rb"\xdb{4}|\xc4{3}|\xcd{3}|[\xb2\xdb]{3}[\r\n]|\xda\xc4|\xc9\xcd", data[:65536]):
        return data.decode("cp437")
    with suppress(UnicodeDecodeError):
        return data.decode("gb18030")
    return data.decode("cp1252", "replace")
