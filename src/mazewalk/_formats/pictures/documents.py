"""SVG, PDF and HEIC files to pixels, through the libraries of the `documents` extra."""

import math
import os
import re
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from PIL import Image

from ..._support.errors import MazeError
from ..._support.extras import from_extra
from ..._support.wording import printable
from ..options import MAX_CELLS, Options
from .kinds import xml_text

_LARGEST_SVG = 180_000_000  # pixels
_WITHIN_THE_FILE = r"#[^/\\]*$|data:[^,#]*,"  # resvg takes any other link for the name of a file
_PDF_SCALE = 2  # pixels a point, which is 144 an inch
_LARGEST_PAGE = 6000  # pixels a side; a poster is drawn at a lower scale
_PDFIUM = threading.Lock()  # it allows one thread at a time, even on different files


def svg_as_png(data: bytes, options: Options) -> bytes:
    from_extra("resvg", "An SVG")
    root = ElementTree.fromstring(xml_text(data))
    for element in root.iter():
        for name, value in element.items():
            if name.rpartition("}")[2] == "href" and not re.match(_WITHIN_THE_FILE, value):
                del element.attrib[name]
    done = subprocess.run(
        [sys.executable, "-P", Path(__file__).with_name("svg_process.py"), str(min(options[MAX_CELLS], _LARGEST_SVG))],
        input=ElementTree.tostring(root, "utf-8"),
        capture_output=True,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
    )
    report, _, png = done.stdout.partition(b"\n")
    if size := re.fullmatch(rb"(\d+)x(\d+)", report):
        options.require_size(*map(int, size.groups()))
        if math.prod(map(int, size.groups())) > _LARGEST_SVG:
            raise MazeError(
                f"The SVG's {report.decode()} pixels are over the limit of {_LARGEST_SVG:,}. Save it at a smaller size."
            )
    if done.returncode or not png:
        cause = (
            "it takes too much time or memory"
            if size or not report
            else printable(report.decode(errors="replace")[:80])
        )
        raise MazeError(f"The SVG cannot be drawn ({cause}). Open it in a browser or an editor, and save it as a PNG.")
    return bytes(png)


@contextmanager
def _pdf(data: bytes) -> Iterator[Any]:
    pdfium = from_extra("pypdfium2", "A PDF")
    try:
        with _PDFIUM, closing(pdfium.PdfDocument(data)) as document:
            yield document
    except pdfium.PdfiumError as error:
        if "password" in str(error).lower():
            raise MazeError("The PDF needs a password. Open it in a viewer, and save a copy without one.") from None
        raise


def pdf_page_count(data: bytes) -> int:
    with _pdf(data) as document:
        return len(document)


def pdf_page(data: bytes, number: int, options: Options) -> Image.Image:
    with _pdf(data) as document:
        page = document[number]
        scale = min(_PDF_SCALE, _LARGEST_PAGE / max(page.get_size()))
        options.require_size(*(math.ceil(side * scale) for side in page.get_size()[::-1]))
        image: Image.Image = page.render(scale=scale).to_pil().copy()
        return image


def heic(data: bytes, options: Options) -> Image.Image:
    photo = from_extra("pillow_heif", "A HEIC photo").open_heif(data)
    options.require_packed_size(len(data), *photo.size[::-1])
    image: Image.Image = photo.to_pillow()
    return image
