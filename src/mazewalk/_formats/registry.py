"""Every format. Their modules import no large library until they read or write, so the command starts quickly."""

from importlib import import_module

from .format import Format
from .options import FOR_EVERY_FORMAT

# In the order that they are tried. Any text fits `numbers`, so it stays last.
_MODULES = (
    "arrays.npy",
    "arrays.npz",
    "containers.sheets",
    "maps.raster",
    "pictures.picture",
    "rooms.maz",
    "maps.voxels",
    "grids.layers",
    "maps.movingai",
    "maps.esri",
    "maps.tiled",
    "maps.ros",
    "containers.json_file",
    "rooms.pyamaze",
    "rooms.mms",
    "rooms.hex_digits",
    "rooms.bits",
    "rooms.matrices",
    "rooms.underscores",
    "rooms.thin",
    "grids.art",
    "grids.numbers",
)
FORMATS: dict[str, Format] = {it.name: it for it in (import_module(f".{it}", __package__).FORMAT for it in _MODULES)}

# With the commonest first.
WRITERS = {writer.name: writer for format in reversed(FORMATS.values()) for writer in format.writers}
OPTIONS = {option.name: option for format in reversed(FORMATS.values()) for option in format.options}
OPTIONS |= {option.name: option for option in FOR_EVERY_FORMAT}
