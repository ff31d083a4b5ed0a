"""Every format. Their modules import no large library until they read or write, so the command starts quickly."""

from . import (
    art,
    esri,
    hex_digits,
    json_file,
    layers,
    matrices,
    maz,
    mms,
    movingai,
    npy,
    numbers,
    picture,
    pyamaze,
    raster,
    ros,
    thin,
    underscores,
    voxels,
    zipped,
)
from .format import Format
from .options import FOR_EVERY_FORMAT

# In the order that they are tried. Any text fits `numbers`, so it stays last.
_BINARY = npy.FORMAT, zipped.NPZ, zipped.SHEET, raster.FORMAT, picture.FORMAT, maz.FORMAT
_TEXT = (
    voxels,
    layers,
    movingai,
    esri,
    ros,
    json_file,
    pyamaze,
    mms,
    hex_digits,
    matrices,
    underscores,
    thin,
    art,
    numbers,
)
FORMATS: dict[str, Format] = {format.name: format for format in (*_BINARY, *(module.FORMAT for module in _TEXT))}

# With the commonest first.
WRITERS = {writer.name: writer for format in reversed(FORMATS.values()) for writer in format.writers}
OPTIONS = {option.name: option for format in reversed(FORMATS.values()) for option in format.options}
OPTIONS |= {option.name: option for option in FOR_EVERY_FORMAT}
