"""Every format and option. A format's module is imported when it is first needed, so the command starts quickly."""

from collections.abc import Iterator
from functools import cache
from importlib import import_module
from typing import Any

from .format import Format, Writer
from .options import ENCODING, FOR_EVERY_FORMAT, GRID_OPTIONS, LAYER, UNKNOWN, Option
from .pictures.options import CROP, INVERT, LATTICE, MARKS, OUTSIDE, THRESHOLD

# In the order that they are tried. Any text fits `numbers`, so it stays last.
FORMATS = {
    "npy": "arrays.npy",
    "npz": "arrays.npz",
    "sheet": "containers.sheets",
    "raster": "maps.raster",
    "picture": "pictures.picture",
    "maz": "rooms.maz",
    "voxels": "maps.voxels",
    "layers": "grids.layers",
    "movingai": "maps.movingai",
    "esri": "maps.esri",
    "tiled": "maps.tiled",
    "ros": "maps.ros",
    "json": "containers.json_file",
    "pyamaze": "rooms.pyamaze",
    "mms": "rooms.mms",
    "hex": "rooms.hex_digits",
    "bits": "rooms.bits",
    "matrices": "rooms.matrices",
    "underscores": "rooms.underscores",
    "thin": "rooms.thin",
    "art": "grids.art",
    "numbers": "grids.numbers",
}
GRIDS_IN_TEXT = ("art", "numbers")
NEVER_BEGIN_A_BINARY_FILE = b"0123456789#."

_OF_PICTURES = (INVERT, THRESHOLD, OUTSIDE, MARKS, CROP, LATTICE)
OPTIONS: dict[str, Option[Any]] = {
    it.name: it for it in (*GRID_OPTIONS, ENCODING, UNKNOWN, LAYER, *_OF_PICTURES, *FOR_EVERY_FORMAT)
}


def format_named(name: str) -> Format:
    format: Format = import_module(f".{FORMATS[name]}", __package__).FORMAT
    return format


def every_format() -> Iterator[Format]:
    return map(format_named, FORMATS)


@cache
def writers() -> dict[str, Writer]:
    """With the commonest first."""
    return {writer.name: writer for name in reversed(FORMATS) for writer in format_named(name).writers}
