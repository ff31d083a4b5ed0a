"""Tells the kinds of picture file by their first bytes."""

import re

_SIGNATURES = {
    "bitmap": rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|BM....\0\0\0\0|II[*+]\0|MM\0[*+]|RIFF....WEBP|P[1-6]\s+[#\d]",
    "svg": rb"(\xef\xbb\xbf)?\s*(?=<)(<\?xml.*?|<!.*?)?<(\w+:|!DOCTYPE )?svg\b",
    "pdf": rb"%PDF-",
    "heic": rb"....ftyp(hei[cxms]|hev[cx]|m[is]f1)",
}


def kind_of(head: bytes) -> str | None:
    return next((kind for kind, signature in _SIGNATURES.items() if re.match(signature, head, re.DOTALL)), None)
