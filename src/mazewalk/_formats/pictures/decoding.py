"""Picture files to pixels."""

import io
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from ..._support.errors import MazeError
from ..._support.wording import printable
from ..options import Options

_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "TIFF", "WEBP", "PPM")
_lifting = threading.Lock()


@contextmanager
def _pillow_limit_lifted() -> Iterator[None]:
    """Pillow's limit on pixels is one global. Ours has been checked already."""
    with _lifting:
        limit, Image.MAX_IMAGE_PIXELS = Image.MAX_IMAGE_PIXELS, None
        try:
            yield
        finally:
            Image.MAX_IMAGE_PIXELS = limit


def decode_picture(data: bytes, options: Options) -> Image.Image:
    """Upright, and in one of the modes 1, L, RGB and RGBA."""
    try:
        with warnings.catch_warnings(action="ignore"):
            with _pillow_limit_lifted():
                image: Image.Image = Image.open(io.BytesIO(data), formats=_FORMATS)
            options.require_size(image.height, image.width)
            if image.format in ("GIF", "TIFF"):  # these two check again as they load
                with _pillow_limit_lifted():
                    image.load()
            image.load()
            ImageOps.exif_transpose(image, in_place=True)
            return _in_plain_mode(image)
    except (MazeError, MemoryError):
        raise
    except Exception as error:  # each of Pillow's decoders fails in its own way
        reason = "" if isinstance(error, UnidentifiedImageError) else f" ({printable(str(error)[:80])})"
        raise MazeError(
            f"The picture is damaged or of an unknown kind{reason}. "
            "Save it again as PNG, JPEG, GIF, BMP, TIFF, WebP, PBM or PGM."
        ) from None


def _in_plain_mode(image: Image.Image) -> Image.Image:
    if image.mode.startswith(("I", "F")):
        # Pillow's own conversion clips these at 255 instead of scaling them.
        levels = np.nan_to_num(np.asarray(image), posinf=0, neginf=0)
        top = float(levels.max())
        white = 1 if top <= 1 else 255 if top <= 255 else 65535 if 32767 < top <= 65535 else top
        grey = Image.fromarray(np.rint(np.clip(levels * np.float32(255 / white), 0, 255)).astype(np.uint8))
        if isinstance(clear := image.info.get("transparency"), int):
            grey.putalpha(Image.fromarray((levels != clear).astype(np.uint8) * 255))
            return grey.convert("RGBA")
        return grey
    if image.has_transparency_data:
        return image.convert("RGBA")
    if image.mode == "P":
        palette = np.reshape(image.getpalette() or [], (-1, 3))
        return image.convert("L" if (palette == palette[:, :1]).all() else "RGB")
    return image if image.mode in ("1", "L", "RGB") else image.convert("RGB")


def on_paper(image: Image.Image, paper: str = "white") -> Image.Image:
    """What is transparent shows the paper."""
    if image.mode != "RGBA":
        return image
    return Image.alpha_composite(Image.new("RGBA", image.size, paper), image).convert("RGB")
