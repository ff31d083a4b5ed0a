"""A TIFF of numbers: a GIS tool's, or a scientific program's costs or layers."""

import io
import math
from contextlib import suppress
from typing import Any

import numpy as np

from ..._model.world import LAYERED
from ..._support.errors import MazeError
from ..._support.extras import from_extra
from ..._support.memory import folded
from ..._support.messages import cure
from ..._support.types import Array
from ..._support.wording import count_text, printable
from ..arrays.values import read_array
from ..format import Format
from ..options import COSTS, GRID, INDEX, SYMBOL_OPTIONS, UNKNOWN, WALL
from ..reading import Reading, chosen_layer
from ..source import Source
from .gdal import files_beside, read_raster

_SIMPLE_PREDICTOR = 2  # higher ones are for floats
_GIS_TAGS = {33550, 33922, 34264, 34735, 42112, 42113}  # GeoTIFF's, and GDAL's metadata and value for no data
_COLOURED = (2, 6)  # RGB and YCbCr


def _fits(source: Source) -> bool:
    if not source.head.startswith((b"II*\0", b"II+\0", b"MM\0*", b"MM\0+")):
        return False
    if source.options[COSTS] or source.options[GRID] in LAYERED:
        return True
    page = source.once(_first_gis_page)
    return page is not None and page.photometric not in _COLOURED


def _opened(stream: Any) -> Any:
    import logging

    from tifffile import TiffFile

    if not (logger := logging.getLogger("tifffile")).handlers:
        logger.addHandler(logging.NullHandler())  # or it prints a remark on GDAL's usual value for no data
    return TiffFile(stream, name="", offset=0)


def _first_gis_page(source: Source) -> Any:
    """None if the TIFF is not for GDAL. If it is damaged, the next reader says so."""
    with suppress(Exception), _opened(source.stream) as file:
        has_tags = any(tag.code in _GIS_TAGS for tag in file.pages.first.tags)
        if has_tags or files_beside(source) or any(page.is_mask for page in file.pages[1:2]):
            return file.pages.first
    return None


def _read(source: Source) -> Reading:
    options = source.options
    if (page := source.once(_first_gis_page)) is not None:
        options.require_size(page.imagelength, page.imagewidth)
        return read_raster(source, source.read(), "GTiff")
    if UNKNOWN in options.given:
        raise MazeError(cure("This TIFF names no value for no data. Leave out {unknown}."))
    values = _decoded(source)
    said = [] if options[COSTS] or options[WALL] else [cure("0 is open; if it is the wall, give {wall}", wall=0)]
    if options[COSTS] and (count := int(np.count_nonzero(missing := np.isnan(values)))):
        values = np.where(missing, np.inf, values)
        said = [cure(f"a wall in {count_text(count, 'cell')} with no data")]
    reading = read_array(values.shape, values.reshape(folded(values.shape)).__getitem__, options)
    return reading._replace(assumptions=said, index_in_file=options[INDEX] if values.ndim == 2 else None)


def _decoded(source: Source) -> Array:
    """Pillow would scale, invert or misread many kinds."""
    from tifffile import TIFF

    try:
        with _opened(io.BytesIO(source.read())) as file:
            len(file.pages)  # only counting them notices a chain of pages that runs in a circle
            first = file.pages.first
            if first.compression not in TIFF.DECOMPRESSORS or first.predictor > _SIMPLE_PREDICTOR:
                from_extra("imagecodecs", "This TIFF's compression")
            stacks = [each for each in file.series if each.keyframe.shape == first.shape]  # smaller ones are previews
            if len(first.shape) != 2 or any(each.ndim > 3 or each.dtype.kind not in "biuf" for each in stacks):
                raise MazeError(cure("The TIFF has several values a pixel. Save one band, or leave out {costs}."))
            count = sum(each.size for each in stacks) // first.size
            chosen = chosen_layer(count, source.options, "page")
            source.options.require_packed_size(source.size, *[count] * (count > 1), *first.shape)
            if math.prod(tile := max((each.keyframe.chunks for each in stacks), key=math.prod)) > first.size:
                source.options.require_packed_size(source.size, *tile)
            pages = np.concatenate([each.asarray().reshape(-1, *first.shape) for each in stacks])
            return pages if chosen is None else pages[chosen]
    except (MazeError, MemoryError):
        raise
    except Exception as error:  # each decoder fails in its own way
        raise MazeError(f"This is no TIFF, or it is damaged ({printable(str(error)[:80])}). Save it again.") from None


FORMAT = Format("raster", "a raster of numbers", _fits, _read, (*SYMBOL_OPTIONS, UNKNOWN))
