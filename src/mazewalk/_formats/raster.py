"""A TIFF of costs, as GIS tools and scientific programs write it."""

import io

import numpy as np

from .._model.world import LAYERED
from .._support.errors import MazeError
from .._support.extras import from_documents_extra
from .._support.memory import folded
from .._support.messages import cure
from .._support.types import Array
from .._support.wording import count_text, printable
from .arrays import read_array
from .format import Format
from .options import COSTS, GRID, INDEX, SYMBOL_OPTIONS, Options
from .reading import Reading, past_the_last
from .source import Source
from .text.vocabulary import as_number

_SIMPLE_PREDICTOR = 2  # higher ones are for floats


def _fits(source: Source) -> bool:
    return source.options[COSTS] and source.head.startswith((b"II*\0", b"II+\0", b"MM\0*", b"MM\0+"))


def _read(source: Source) -> Reading:
    values, no_data = _decoded(source)
    rows = values.reshape(folded(values.shape))
    with np.errstate(over="ignore"):
        missing = np.isnan(rows) | (rows == (np.array(no_data, rows.dtype) if rows.dtype.kind == "f" else no_data))
    said = []
    if count := int(np.count_nonzero(missing)):
        rows = np.where(missing, np.inf, rows)
        said = [f"a wall in {count_text(count, 'cell')} with no data"]
    reading = read_array(values.shape, rows.__getitem__, source.options)
    return reading._replace(assumptions=said, index_in_file=source.options[INDEX] if values.ndim == 2 else None)


def _decoded(source: Source) -> tuple[Array, float | None]:
    """The values, and the one that stands for no data. Pillow would scale, invert or misread many kinds."""
    from tifffile import TIFF, TiffFile

    try:
        with TiffFile(io.BytesIO(source.read())) as file:
            first = file.pages.first
            if len(first.shape) != 2 or first.dtype is None or first.dtype.kind not in "biuf":
                raise MazeError(cure("The TIFF has several values a pixel. Save one band, or leave out {costs}."))
            if first.compression not in TIFF.DECOMPRESSORS or first.predictor > _SIMPLE_PREDICTOR:
                from_documents_extra("imagecodecs", "This TIFF's compression")
            pages = [page for page in file.pages if page.shape == first.shape]  # smaller ones are previews
            chosen = _chosen(len(pages), source.options)
            source.options.require_size(*[len(pages)] * (chosen is None), *first.shape)
            values = np.array([page.asarray() for page in pages]) if chosen is None else pages[chosen].asarray()
            return values, as_number(str(first.tags.valueof("GDAL_NODATA", "")))
    except (MazeError, MemoryError):
        raise
    except Exception as error:  # each decoder fails in its own way
        raise MazeError(f"This is no TIFF, or it is damaged ({printable(str(error)[:80])}). Save it again.") from None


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
