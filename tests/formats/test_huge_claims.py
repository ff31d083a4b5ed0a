"""Small files that claim a huge size, or endless work. Each is refused by the command, within a cap on memory."""

import io
import struct
import sys
import zipfile
import zlib

import numpy as np
import pytest
from helpers import ROOT, python

import mazewalk as mw

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads the peak of memory from /proc")

CAPPED = """
import atexit, resource, sys
resource.setrlimit(resource.RLIMIT_DATA, (1 << 30, 1 << 30))
atexit.register(lambda: print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0]))
from mazewalk.__main__ import main
main()
"""
MOST_KB = 300_000


def zipped(members):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, pieces in members.items():
            with archive.open(name if name != "mimetype" else zipfile.ZipInfo(name), "w") as member:
                member.writelines(pieces)
    return stream.getvalue()


def ods(*sheets):
    names = " ".join(
        f'xmlns:{it}="urn:oasis:names:tc:opendocument:xmlns:{it}:1.0"' for it in ("office", "table", "text")
    )
    tables = "".join(f'<table:table table:name="s{at}">{rows}</table:table>' for at, rows in enumerate(sheets))
    body = f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body>"
    content = f"<office:document-content {names}>{body}</office:document-content>"
    kind = b"application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": [kind], "META-INF/manifest.xml": [b"<manifest/>"], "content.xml": [content.encode()]})


def rows(count, cols, value='office:value-type="float" office:value="0"', text=""):
    cell = f'<table:table-cell table:number-columns-repeated="{cols}" {value}>{text}</table:table-cell>'
    return f'<table:table-row table:number-rows-repeated="{count}">{cell}</table:table-row>'


def tiff(side, bits=8, tile=None):
    data = zlib.compress(bytes(999))
    tags = {256: side, 257: side, 258: bits, 259: 8, 262: 1, 277: 1}
    tags |= {322: tile, 323: tile, 324: 8, 325: len(data)} if tile else {273: 8, 278: side, 279: len(data)}
    entries = b"".join(struct.pack("<HHII", tag, 4, 1, value) for tag, value in sorted(tags.items()))
    return (
        b"II*\0" + struct.pack("<I", 108) + data.ljust(100, b"\0") + struct.pack("<H", len(tags)) + entries + bytes(4)
    )


def npz(name, descr, shape, size):
    header = io.BytesIO()
    np.lib.format.write_array_header_1_0(header, {"descr": descr, "fortran_order": False, "shape": shape})
    with zipfile.ZipFile(ROOT / "tests/saved/worlds/0.2-hexagons.npz") as saved:
        members = {it: [saved.read(it)] for it in saved.namelist()}
    return zipped(members | {f"{name}.npy": [header.getvalue(), *[bytes(1 << 20)] * (size >> 20)]})


def svg(content, size='width="400" height="400"'):
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{content}</svg>'.encode()


PATTERN = (
    '<pattern id="p" width="60000" height="60000" patternUnits="userSpaceOnUse"><rect width="9" height="9"/></pattern>'
)
BLUR = '<filter id="f"><feMorphology radius="900" operator="dilate"/></filter>'
BIG = 1 << 28
FILES = {
    "repeated rows": (lambda: ods(rows(1_000_000, 40)), [], "cells"),
    "fewer repeated rows": (lambda: ods(rows(1_000_000, 16)), [], "too small for its size"),
    "a far cell": (lambda: ods(rows(1, 9000) + rows(9000, 1, "") + rows(1, 1)), [], "cells"),
    "many sheets": (lambda: ods(*[rows(1000, 1000)] * 50), [], "cells"),
    "repeated spaces": (
        lambda: ods(rows(1, 9, 'office:value-type="string"', '<text:p><text:s text:c="999999999"/></text:p>')),
        [],
        "cells",
    ),
    "a TIFF": (lambda: tiff(38_000), [], "too small for its size"),
    "a TIFF of costs": (lambda: tiff(14_000, 64), ["--costs"], "too small for its size"),
    "a TIFF's tile": (lambda: tiff(16, tile=38_000), [], "too small for its size"),
    "a raster's tile": (lambda: tiff(16, tile=38_000), ["--costs"], "too small for its size"),
    "a PGM": (lambda: b"P5 38000 38000 255\n\0", [], "too small for its size"),
    "starts": (lambda: npz("starts", "<i4", (BIG // 8, 2), BIG), [], "too large for this maze"),
    "costs": (lambda: npz("costs", "<f8", (BIG // 8,), BIG), [], "too large for this maze"),
    "a note": (lambda: npz("mazewalk", f"|S{BIG}", (), BIG), [], "too large for this maze"),
    "an SVG of no size": (lambda: svg("", 'width="0" height="0"'), [], "size is not valid"),
    "an SVG's canvas": (lambda: svg("", 'width="30000" height="30000"'), [], "over the limit"),
    "an SVG's pattern": (
        lambda: svg(PATTERN + '<rect width="400" height="400" fill="url(#p)"/>'),
        [],
        "time or memory",
    ),
    "an SVG's filter": (lambda: svg(BLUR + '<rect width="999" height="999" filter="url(#f)"/>'), [], "time or memory"),
}


@pytest.mark.parametrize("name", FILES)
def test_it_is_refused(tmp_path, name):
    make, flags, words = FILES[name]
    (tmp_path / "file").write_bytes(make())
    done = python("-c", CAPPED, tmp_path / "file", *flags, text=True)
    assert (done.returncode, words in done.stderr, done.stderr.count("\n")) == (2, True, 1), done.stderr
    assert int(done.stdout) < MOST_KB


def test_empty_rows_and_cells_at_the_end_of_a_sheet_are_no_claim():
    assert mw.load(io.BytesIO(ods(rows(2, 3) + rows(1_048_000, 16_384, "")))).shape == (2, 3)


def test_a_large_blank_picture_of_our_own_opens(tmp_path):
    mw.save(maze := mw.Maze(np.zeros((5000, 9000), bool)), tmp_path / "blank.png")
    assert mw.load(tmp_path / "blank.png") == maze
