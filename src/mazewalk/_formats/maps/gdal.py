"""A raster as GDAL reads it, through rasterio.

GDAL opens the files beside a raster with any driver, and one of those follows paths and URLs. So it never sees the
disk: it gets a folder in memory, with only the files that are known to be safe.
"""

import os
import warnings
from contextlib import ExitStack
from typing import Any

import numpy as np

from ..._model.frames import CellFrame
from ..._model.metres import MetreFrame
from ..._model.placement import Placement, checked_transform, crs_text, system_of
from ..._model.world import LAYERED, PLAIN, World, changed_world
from ..._support import progress
from ..._support.errors import MazeError
from ..._support.extras import from_extra
from ..._support.messages import Text, cure
from ..._support.types import Array, Shape
from ..._support.wording import count_text, number_text, printable
from ..arrays.values import read_array
from ..options import COSTS, GRID, INDEX, SPACING, UNKNOWN, WALL, Options
from ..reading import Reading, chosen_layer
from ..source import Neighbour, Source

_AFTER_THE_NAME, _AFTER_THE_STEM = (".aux.xml", ".msk"), (".prj", ".tfw", ".tifw", ".tiffw", ".wld")
_LARGEST_IN_DEGREES = 0.25  # of a cell that is likelier to be in degrees than in metres
_CACHE = 128 << 20  # bytes; by default GDAL keeps a twentieth of the machine's memory

_Band = tuple[Any, int]  # a dataset, and a band's number in it


def files_beside(source: Source) -> dict[str, Neighbour]:
    """By the name that GDAL is to see."""
    path = source.path
    names = {f"map.tif{end}": (path.name, end) for end in _AFTER_THE_NAME}
    names |= {f"map{end}": (path.stem, end) for end in _AFTER_THE_STEM}
    choices = [(name, stem + it) for name, (stem, end) in names.items() for it in (end.upper(), end) if path.name]
    return {name: file for name, choice in choices if (file := source.neighbour(choice))}


def read_raster(source: Source, data: bytes, driver: str, **open_options: str) -> Reading:
    rasterio, beside = from_extra("rasterio", "A GIS raster", "gis"), files_beside(source)
    folder = os.urandom(8).hex()
    with ExitStack() as stack, warnings.catch_warnings():
        warnings.simplefilter("ignore", rasterio.errors.NotGeoreferencedWarning)
        stack.enter_context(rasterio.Env(GDAL_CACHEMAX=_CACHE, GDAL_NUM_THREADS="ALL_CPUS"))

        def opened(name: str, driver: str, **options: str) -> Any:
            dataset = stack.enter_context(rasterio.open(name, driver=driver, **options))
            if dataset.get_tag_item("OVERVIEW_FILE", "OVERVIEWS"):
                raise MazeError("The raster sends GDAL to another file for its overviews. Save it without those.")
            return dataset

        try:
            files = {
                name: stack.enter_context(rasterio.MemoryFile(content, dirname=folder, filename=name)).name
                for name, content in {"map.tif": data, **{name: it.read() for name, it in beside.items()}}.items()
            }
            if mask := files.get("map.tif.msk"):
                opened(mask, "GTiff")
            first = opened(files["map.tif"], driver, **open_options)
            count = len(first.tags(ns="SUBDATASETS")) // 2  # their names may come from a file, and are not used
            pages = [first, *(opened(f"GTIFF_DIR:{at + 1}:{first.name}", "GTiff") for at in range(1, count))]
            reading = _reading([page for page in pages if page.shape == first.shape], source)
        except (MazeError, MemoryError):
            raise
        except Exception as error:  # GDAL's errors have no public class
            said = str(error.__cause__ or error).replace(f"/vsimem/{folder}/", "")
            cause = printable(said.replace("map.tif", source.path.name)[:100])
            raise MazeError(f"The raster, or a file beside it, is damaged ({cause}). Save it again.") from None
    return reading._replace(other_files=list(beside.values()))


def _reading(pages: list[Any], source: Source) -> Reading:
    options, (rows, cols) = source.options, pages[0].shape
    bands = [(page, at) for page in pages for at in page.indexes if page.colorinterp[at - 1].name != "alpha"]
    chosen = chosen_layer(len(bands), options, "band")
    bands, shape = (bands, (len(bands), rows, cols)) if chosen is None else ([bands[chosen]], (rows, cols))
    options.require_packed_size(source.size, *shape)
    options.require_packed_size(source.size, *pages[0].block_shapes[0])
    if any("complex" in page.dtypes[at - 1] for page, at in bands):
        raise MazeError("The raster holds complex numbers. Save it with real ones.")
    if (is_unknown_open := options[UNKNOWN] == "open") and (options[COSTS] or "0" in options[WALL]):
        raise MazeError(
            cure("Cells with no data can be open only as 0s among walls. Fill them in, or leave out {unknown}.")
        )
    frame, world, said = _placed(pages[0], shape, options, files_beside(source).get("map.prj"))
    missing = 0

    def rows_in(run: slice) -> Array:
        nonlocal missing
        spans = ((band, run.start - layer * rows, run.stop - layer * rows) for layer, band in enumerate(bands))
        parts = [_values(band, max(top, 0), min(end, rows)) for band, top, end in spans if end > 0 and top < rows]
        part: Array = parts[0] if len(parts) == 1 else np.ma.concatenate(parts)  # type: ignore[no-untyped-call, unused-ignore]
        missing += int(np.count_nonzero(np.ma.getmaskarray(part)))
        progress.report(run.stop * cols)
        return np.ma.filled(part, 0) if is_unknown_open else np.ma.array(part, mask=np.ma.getmaskarray(part))

    reading = read_array(shape, rows_in, options, takes_zeros=frame is not None)
    if missing and not is_unknown_open:
        opening = "" if options[COSTS] else cure(" (to open them, give {unknown})", unknown="open")
        said.append(f"a wall in {count_text(missing, 'cell')} with no data" + opening)
    return reading._replace(
        terrain=reading.terrain.in_world(world) if frame else reading.terrain,
        frame=frame,
        assumptions=said,
        index_in_file=None if chosen is None else options[INDEX],
    )


def _values(band: _Band, top: int, end: int) -> Array:
    page, number = band
    window = (top, end), (0, page.width)
    values, missing = page.read(number, window=window), page.read_masks(number, window=window) == 0
    if (scale := page.scales[number - 1], offset := page.offsets[number - 1]) != (1, 0):
        values = values.astype(float) * scale + offset
    return np.ma.array(values, mask=missing | np.isnan(values))


def _placed(
    page: Any, shape: Shape, options: Options, prj: Neighbour | None
) -> tuple[CellFrame | None, World, list[Text]]:
    if page.transform.is_identity or options[GRID] in LAYERED:
        return None, PLAIN, ["lengths in cells, with no position in the world"]
    # GDAL passes over a .prj file beside a TIFF, and over one in a newer form.
    crs = page.crs or (prj and system_of(prj.read().decode("utf-8-sig", "replace").strip()))
    placement = Placement(checked_transform(page.transform), crs_text(crs) if crs else None, is_raster=True)
    corners = np.abs(placement.positions(np.array([(0, 0), (shape[0], 0), shape])))
    is_local = not corners.round(9).any(axis=1).all()  # a corner is the origin
    may_be_degrees = max(placement.sides) <= _LARGEST_IN_DEGREES and (corners <= (361, 91)).all() and not is_local
    if may_be_degrees and not placement.crs and options[SPACING] is None:
        advice = "Put its .prj file beside it, or give a cell's size in metres as {spacing}."
        raise MazeError("The raster names no coordinate system, and its cells look like degrees. " + cure(advice))
    world = changed_world(World(charge="mean"), shape, spacing=options[SPACING])
    frame, world = MetreFrame(shape, placement).fitted(shape, world, sets_spacing=True)
    size = " by ".join(dict.fromkeys(number_text(side * frame.scale) for side in world.spacing or ()))
    is_assumed = not placement.crs and options[SPACING] is None
    return frame, world, [f"cells of {size} m" + ", since no system names another unit" * is_assumed]
