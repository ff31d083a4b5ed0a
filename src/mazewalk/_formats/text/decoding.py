"""Bytes to text."""

from ..._support.errors import MazeError
from ..._support.messages import cure

# Not Windows-1252: with it, more GBK files are taken for something else.
_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gb18030", "cp437"]
PADDING = "\x1a\0"  # that old programs leave at the end of a file
_OTHER_KINDS = {
    b"PK\3\4": "a zip archive. Unpack it first",
    b"\x1f\x8b": "compressed with gzip. Unpack it first",
    b"<?xml": "XML. Export it as CSV, or as a picture",
}


def refuse_other_kinds(head: bytes) -> None:
    for signature, kind in _OTHER_KINDS.items():
        if head.startswith(signature):
            raise MazeError(f"The file is {kind}.")


def detect_encoding(data: bytes) -> str:
    import chardet

    found = chardet.detect(data, include_encodings=_ENCODINGS, no_match_encoding="gb18030", max_bytes=len(data) + 1)
    # It names none for a short text with a control character, and a sample in ASCII may go on in UTF-8.
    return "utf-8" if found["encoding"] in (None, "ascii") else str(found["encoding"])


def decode(data: bytes, encoding: str) -> str:
    text = data.decode(encoding, "replace").lstrip("\ufeff").rstrip(PADDING)
    if "\0" in text:
        raise MazeError(
            "The file is neither text nor a binary format that mazewalk knows. "
            + cure("Save it as text, a picture or .npy, or name its {format} or {encoding}.")
        )
    return text
