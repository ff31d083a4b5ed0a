"""Bytes to text."""

from ..._support.errors import MazeError
from ..._support.messages import cure

# Not Windows-1252, which fits the blocks and lines of DOS art as well as their own code page does.
_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gb18030", "cp437"]
_END_OF_FILE = "\x1a"  # as DOS programs mark it
_OTHER_KINDS = {
    b"PK\3\4": "a zip archive or a spreadsheet. Unpack it, or save the sheet as CSV",
    b"\x1f\x8b": "compressed with gzip. Unpack it first",
    b"%PDF-": "a PDF. Export the page as a PNG",
    b"<svg": "an SVG. Export it as a PNG",
    b"<?xml": "XML or an SVG. Export it as a PNG or as CSV",
}


def refuse_other_kinds(head: bytes) -> None:
    for signature, kind in _OTHER_KINDS.items():
        if head.startswith(signature):
            raise MazeError(f"The file is {kind}.")


def detect_encoding(data: bytes) -> str | None:
    """None if the bytes do not look like text."""
    import chardet

    text = data.rstrip(_END_OF_FILE.encode())
    found = chardet.detect(text, include_encodings=_ENCODINGS, no_match_encoding="gb18030", max_bytes=len(text) + 1)
    return found["encoding"]


def decode(data: bytes, encoding: str | None) -> str:
    text = None if encoding is None else data.decode(encoding, "replace").lstrip("\ufeff").rstrip(_END_OF_FILE + "\0")
    if text is None or "\0" in text:
        raise MazeError(
            "The file is neither text nor a binary format that mazewalk knows. "
            + cure("Save it as text, a picture or .npy, or name its {format} or {encoding}.")
        )
    return text
