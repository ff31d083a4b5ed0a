"""A TIFF of costs or of layers, as GIS tools and scientific programs write it."""

import io
import math
import re
from typing import NamedTuple

import numpy as np

from ..._model.world import LAYERED
from ..._support.errors import MazeError
from ..._support.extras import from_extra
from ..._support.memory import folded
from ..._support.messages import cure
from ..._support.types import Array, Mask
from ..._support.wording import count_text, printable
from ..arrays.values import read_array
from ..format import Format
from ..options import COSTS, GRID, INDEX, SYMBOL_OPTIONS, WALL, Options
from ..reading import Reading, past_the_last
from ..source import Source
from ..text.vocabulary import as_number

_SIMPLE_PREDICTOR = 2  # higher ones are for floats


class _Raster(NamedTuple):
    values: Array
    missing: Mask
    is_scaled: bool


def _fits(source: Source) -> bool:
    is_wanted = source.options[COSTS] or source.options[GRID] in LAYERED
    return is_wanted and source.head.startswith((b"II*\0", b"II+\0", b"MM\0*", b"MM\0+"))


def _read(source: Source) -> Reading:
    options = source.options
    values, missing, is_scaled = _decoded(source)
    said = [] if options[COSTS] or options[WALL] else [cure("0 is open; if it is the wall, give {wall}", wall=0)]
    if options[COSTS] and (count := int(np.count_nonzero(missing))):
        values = np.where(missing, np.inf, values)
        said = [cure(f"a wall in {count_text(count, 'cell')} with no data")]
    reading = read_array(values.shape, values.reshape(folded(values.shape)).__getitem__, options)
    doubts = [*reading.doubts, *["The TIFF's scale and offset are not applied. Save it unscaled."] * is_scaled]
    return reading._replace(assumptions=said, doubts=doubts, index_in_file=options[INDEX] if values.ndim == 2 else None)


def _decoded(source: Source) -> _Raster:
    """Pillow would scale, invert or misread many kinds."""
    import logging

    from tifffile import TIFF, TiffFile

    if not (logger := logging.getLogger("tifffile")).handlers:
        logger.addHandler(logging.NullHandler())  # or it prints a remark on GDAL's usual value for no data
    try:
        with TiffFile(io.BytesIO(source.read())) as file:
            len(file.pages)  # only counting them notices a chain of pages that runs in a circle
            first = file.pages.first
            if first.compression not in TIFF.DECOMPRESSORS or first.predictor > _SIMPLE_PREDICTOR:
                from_extra("imagecodecs", "This TIFF's compression")
            full = [each for each in file.series if each.keyframe.shape == first.shape]  # smaller ones are previews
            stacks = [each for each in full if not each.keyframe.is_mask]
            if len(first.shape) != 2 or any(each.ndim > 3 or each.dtype.kind not in "biuf" for each in stacks):
                raise MazeError(cure("The TIFF has several values a pixel. Save one band, or leave out {costs}."))
            count = sum(each.size for each in stacks) // first.size
            chosen = _chosen(count, source.options)
            source.options.require_packed_size(source.size, *[count] * (count > 1), *first.shape)
            if math.prod(tile := max((each.keyframe.chunks for each in full), key=math.prod)) > first.size:
                source.options.require_packed_size(source.size, *tile)
            pages = np.concatenate([each.asarray().reshape(-1, *first.shape) for each in stacks])
            values = pages if chosen is None else pages[chosen]
            missing = _missing(values, as_number(str(first.tags.valueof("GDAL_NODATA", ""))))
            for mask in (each for each in full if each.keyframe.is_mask):
                missing |= mask.asarray() == 0
            scaling = re.findall(r'role="(scale|offset)">([^<]*)', str(first.tags.valueof("GDAL_METADATA", "")))
            return _Raster(values, missing, any(as_number(value) != (role == "scale") for role, value in scaling))
    except (MazeError, MemoryError):
        raise
    except Exception as error:  # each decoder fails in its own way
        raise MazeError(f"This is no TIFF, or it is damaged ({printable(str(error)[:80])}). Save it again.") from None


def _missing(values: Array, no_data: float | None) -> Mask:
    missing: Mask = np.isnan(values)
    if no_data is not None:
        # The tag is text, in which the largest float is often rounded.
        slack = abs(no_data) * (1e-5 if abs(no_data) > 1e30 else 1e-7 if values.dtype.kind == "f" else 0)
        with np.errstate(over="ignore", invalid="ignore"):
            missing |= np.abs(np.subtract(values, no_data, dtype=float)) <= slack
    return missing


def _chosen(count: int, options: Options) -> int | None:
    """None for all the pages, as layers."""
    if options[GRID] in LAYERED:
        return None
    if options[INDEX] is None and count > 1:
        choices = cure("Read them as layers with {grid}, or choose one with {index}.", grid="cube")
        raise MazeError(f"The TIFF has {count:,} pages. " + choices)
    if (index := options[INDEX] or 0) >= count:
        raise past_the_last(count)
    return index


FORMAT = Format("raster", "a TIFF of costs", _fits, _read, SYMBOL_OPTIONS)
