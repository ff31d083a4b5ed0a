"""Bytes to text."""

from ..._support.errors import MazeError

# GB 18030 also keeps the cells of Big5, Shift-JIS and EUC-KR apart. With any more, it is found less often.
_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gb18030"]
_PADDING = "\x1a\0"  # that old programs leave at the end of a file
_TRANSLATE = "make a GeoTIFF of it with gdal_translate"
_OTHER_KINDS = {
    "PK\3\4": "a zip archive. Unpack it first",
    "\x1f\ufffd": "compressed with gzip. Unpack it first",
    "<?xml": "XML. Export it as CSV, or as a picture",
    "SQLite format 3": f"a database. If it is a GeoPackage, {_TRANSLATE}",
    "EHFA_HEADER_TAG": f"an ERDAS raster. To read it, {_TRANSLATE}",
    "<VRTDataset": f"a virtual raster. To read it, {_TRANSLATE}",
}


def encoding_of(data: bytes) -> str:
    import chardet

    found = chardet.detect(data, include_encodings=_ENCODINGS, no_match_encoding="gb18030", max_bytes=len(data) + 1)
    return (found["encoding"] or "ascii").replace("ascii", "utf-8")  # a stream may go on beyond what was seen


def as_text(decoded: str) -> str:
    for signature, kind in _OTHER_KINDS.items():
        if decoded.startswith(signature):
            raise MazeError(f"The file is {kind}.")
    text = decoded.lstrip("\ufeff").rstrip(_PADDING)
    if "\0" in text:
        raise MazeError("The file is not text, nor a binary format that mazewalk knows. Save it as text in UTF-8.")
    return text
