"""Picture files to pixels."""

import io
import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module

import numpy as np
from PIL import ExifTags, Image, ImageOps, ImageSequence, UnidentifiedImageError

from ..._model.picture import Page
from ..._support.errors import MazeError
from ..._support.messages import cure
from ..._support.wording import printable
from ..options import MAX_CELLS, NO_LIMIT, Options
from .kinds import kind_of

_PLUGINS = ("Png", "Jpeg", "Gif", "Bmp", "Ppm", "Tiff", "WebP")
_TILE_TAGS = (ExifTags.Base.TileLength, ExifTags.Base.TileWidth)
_TIFF = (b"II", b"MM")
_NO_PAGE = 0b101  # the marks of a smaller copy, and of a mask
_PALE = 170  # a grey level
_MOST_LINES, _FEW_DARK = 0.7, 0.05  # of the picture; of its opaque pixels
_PNG_BIT_DEPTH_AT = 24
_DEEP_WHITE = 65535
_UNDO_ORIENTATION = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_90,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_270,
}


def page_numbers(data: bytes, options: Options) -> Sequence[int]:
    with _faults_in_words():
        if kind_of(data) == "pdf":
            from .documents import pdf_page_count

            return range(pdf_page_count(data))
        if not data.startswith(_TIFF):
            return [0]
        frames = enumerate(ImageSequence.Iterator(_opened(data, options)))
        return [at for at, it in frames if not (at and it.getexif().get(ExifTags.Base.NewSubfileType, 0) & _NO_PAGE)]


def picture_as_shown(data: bytes, options: Options, page: int = 0) -> Image.Image:
    """Upright, as a viewer shows it, in one of the modes 1, L, RGB and RGBA."""
    with _faults_in_words():
        kind = kind_of(data)
        image = _opened(data, options, page) if kind in (None, "bitmap") else _rendered(data, kind, options, page)
        image.load()
        ImageOps.exif_transpose(image, in_place=True)
        return _in_plain_mode(image, brightest_is_white=True)


def _rendered(data: bytes, kind: str | None, options: Options, page: int) -> Image.Image:
    from . import documents

    if kind == "pdf":
        return documents.pdf_page(data, page, options)
    if kind == "svg":
        return _opened(documents.svg_as_png(data, options), Options({MAX_CELLS: NO_LIMIT}))
    return documents.heic(data, options)


def picture_as_stored(data: bytes, options: Options) -> Image.Image:
    """In the same modes, but neither rotated nor brightened: the pixels are measurements."""
    with _faults_in_words():
        image = _opened(data, options)
        # Pillow turns a TIFF, and no other kind, as it loads.
        undo = _UNDO_ORIENTATION.get(image.getexif().get(ExifTags.Base.Orientation, 1) if image.format == "TIFF" else 1)
        image.load()
        return _in_plain_mode(image if undo is None else image.transpose(undo), brightest_is_white=False)


def holds_measurements(data: bytes, options: Options) -> bool:
    """Whether it is a TIFF of floats, with more values than a wall and a floor."""
    with _faults_in_words():
        is_float = data.startswith(_TIFF) and (image := _opened(data, options)).mode == "F"
        return is_float and len(np.unique(np.asarray(image))) > 2


@contextmanager
def _faults_in_words() -> Iterator[None]:
    try:
        yield
    except (MazeError, MemoryError):
        raise
    except Image.DecompressionBombError:
        raise MazeError("The picture is too large for Pillow to decode in this format. Save it as a PNG.") from None
    except Exception as error:  # each of Pillow's decoders fails in its own way
        is_unknown = isinstance(error, UnidentifiedImageError)
        reason = "" if is_unknown else f" ({printable(str(error)[:80])})"
        raise MazeError(
            f"The picture is damaged or of an unknown kind{reason}. "
            + cure(
                "Save it again as PNG, JPEG, GIF, BMP, TIFF, WebP, PBM or PGM; for a TIFF of costs, give {costs}.",
                costs=True,
            )
        ) from None


def _opened(data: bytes, options: Options, page: int = 0) -> Image.Image:
    """As `Image.open`, but with our limit on pixels. Pillow's is one global, which other threads rely on."""
    for plugin in _PLUGINS:
        import_module(f"PIL.{plugin}ImagePlugin")
        factory, accepts = Image.OPEN[plugin.upper()]
        if accepts and accepts(data[:16]):
            break
    else:
        raise UnidentifiedImageError
    image = factory(io.BytesIO(data), "")
    image.seek(page)
    options.require_packed_size(len(data), image.height, image.width)
    if image.format == "TIFF":  # it checks Pillow's limit as it allocates, unless it has its memory already
        tags = image.getexif()
        if math.prod(tile := [tags.get(it, 1) for it in _TILE_TAGS]) > image.height * image.width:
            options.require_packed_size(len(data), *tile)
        image.im = Image.new(image.mode, (tags[ExifTags.Base.ImageWidth], tags[ExifTags.Base.ImageLength])).im
    if image.format == "PNG" and "transparency" in image.info:
        _scale_transparent_colour(image, data[_PNG_BIT_DEPTH_AT])
    return image


def _scale_transparent_colour(image: Image.Image, depth: int) -> None:
    """Pillow scales a PNG's pixels to 8 bits, but not the colour that stands for transparent."""
    colour, top = image.info["transparency"], (1 << depth) - 1
    if image.mode == "L":
        image.info["transparency"] = (colour & top) * 255 // top
    elif image.mode == "RGB" and depth == 16:
        image.info["transparency"] = tuple(channel >> 8 for channel in colour)


def _in_plain_mode(image: Image.Image, *, brightest_is_white: bool) -> Image.Image:
    if image.mode.startswith(("I", "F")):
        return _in_eight_bits(image, brightest_is_white)
    if image.has_transparency_data:
        return image.convert("RGBA")
    if image.mode == "P":
        palette = np.reshape(image.getpalette() or [], (-1, 3))
        return image.convert("L" if (palette == palette[:, :1]).all() else "RGB")
    return image if image.mode in ("1", "L", "RGB") else image.convert("RGB")


def _in_eight_bits(image: Image.Image, brightest_is_white: bool) -> Image.Image:
    """Pillow's own conversion clips deep greys at 255 instead of scaling them."""
    levels = np.nan_to_num(np.asarray(image), posinf=0, neginf=0)
    top = float(levels.max())
    if brightest_is_white or image.mode == "F":
        # A usual scale if the picture fits one, and otherwise a camera's 10 or 12 bits.
        white = 1 if top <= 1 else 255 if top <= 255 else _DEEP_WHITE if _DEEP_WHITE / 2 < top <= _DEEP_WHITE else top
    else:
        white = max(top, _DEEP_WHITE)  # Pillow has scaled a PGM's maxval to this
    grey = Image.fromarray(np.rint(np.clip(levels * np.float32(255 / white), 0, 255)).astype(np.uint8))
    if isinstance(clear := image.info.get("transparency"), int):
        grey.putalpha(Image.fromarray((levels != clear).astype(np.uint8) * 255))
        return grey.convert("RGBA")
    return grey


def paper_for(image: Image.Image) -> str:
    """The colour to show where it is transparent. Pale lines alone would be lost on white."""
    if image.mode != "RGBA":
        return "white"
    counts = image.convert("L").histogram(image.getchannel("A").point(lambda alpha: 255 * (alpha > 127)))
    opaque = sum(counts)
    is_pale = 0 < opaque < _MOST_LINES * image.width * image.height and sum(counts[:_PALE]) < _FEW_DARK * opaque
    return "black" if is_pale else "white"


def on_paper(image: Image.Image, paper: str = "white") -> Image.Image:
    """What is transparent shows the paper."""
    if image.mode != "RGBA":
        return image
    return Image.alpha_composite(Image.new("RGBA", image.size, paper), image).convert("RGB")


def page_as_shown(page: Page) -> Image.Image:
    """In RGB. It has been read once, so it needs no limit."""
    return on_paper(picture_as_shown(page.file, Options({MAX_CELLS: NO_LIMIT}), page.number), page.paper).convert("RGB")
