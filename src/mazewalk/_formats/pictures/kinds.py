"""Tells the kinds of picture file by how they begin."""

import re

_SIGNATURES = {
    "bitmap": rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|BM....\0\0\0\0|II[*+]\0|MM\0[*+]|RIFF....WEBP|P[1-6]\s+[#\d]",
    "pdf": rb"%PDF-",
    "heic": rb"....ftyp(hei[cxms]|hev[cx]|m[is]f1)",
}
_BEFORE_THE_ROOT = r"(?s)(\s+|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^>\[]*(\[.*?\])?\s*>)*+"


def may_be_xml(head: bytes) -> bool:
    return re.match(rb"[\xef\xbb\xbf\xfe\xff\0\s]*<", head) is not None


def xml_text(data: bytes) -> str:
    """By its bytes and not its declaration, which an editor leaves as it was."""
    from json import detect_encoding

    return data.decode(detect_encoding(data), "replace").lstrip()


def kind_of(data: bytes) -> str | None:
    """The first bytes are enough, unless they `may_be_xml`."""
    if may_be_xml(data):
        return "svg" if re.match(_BEFORE_THE_ROOT + r"<(\w+:)?svg\b", xml_text(data)) else None
    return next((kind for kind, signature in _SIGNATURES.items() if re.match(signature, data, re.DOTALL)), None)
