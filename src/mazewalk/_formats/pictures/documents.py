"""SVG, PDF and HEIC files to pixels, through the libraries of the `documents` extra."""

import io
import math
import threading
from contextlib import closing
from xml.etree import ElementTree

from PIL import Image

from ..._support.extras import from_extra
from ..options import Options

_SMALLEST_SVG = 400  # pixels a side; a smaller one is drawn at a multiple of its size
_PDF_SCALE = 2  # pixels a point, which is 144 an inch
_LARGEST_PAGE = 6000  # pixels a side; a poster is drawn at a lower scale
_PDFIUM = threading.Lock()  # it allows one thread at a time, even on different files


def svg(data: bytes, options: Options) -> Image.Image:
    resvg = from_extra("resvg", "An SVG")
    root = ElementTree.fromstring(data.lstrip())
    for element in root.iter():
        for name, value in element.items():
            if name.rpartition("}")[2] == "href" and not value.startswith(("#", "data:")):
                del element.attrib[name]  # resvg would read that file
    tree = resvg.usvg.Tree.from_str(ElementTree.tostring(root, "unicode"), resvg.usvg.Options.default())
    scale = math.ceil(_SMALLEST_SVG / max(tree.int_size()))
    width, height = (side * scale for side in tree.int_size())
    options.require_size(height, width)
    return Image.open(io.BytesIO(bytes(resvg.render(tree, (scale, 0, 0, 0, scale, 0), bg_size=(width, height)))))


def pdf_page_count(data: bytes) -> int:
    with _PDFIUM, closing(from_extra("pypdfium2", "A PDF").PdfDocument(data)) as document:
        return len(document)


def pdf_page(data: bytes, number: int, options: Options) -> Image.Image:
    with _PDFIUM, closing(from_extra("pypdfium2", "A PDF").PdfDocument(data)) as document:
        page = document[number]
        scale = min(_PDF_SCALE, _LARGEST_PAGE / max(page.get_size()))
        options.require_size(*(math.ceil(side * scale) for side in page.get_size()[::-1]))
        image: Image.Image = page.render(scale=scale).to_pil().copy()
        return image


def heic(data: bytes, options: Options) -> Image.Image:
    photo = from_extra("pillow_heif", "A HEIC photo").open_heif(data)
    options.require_size(*photo.size[::-1])
    image: Image.Image = photo.to_pillow()
    return image
