"""Every format. Their modules import no large library until they read or write, so the command starts quickly."""

from . import art, maz, movingai, npy, numbers, picture, ros, thin
from .format import Format
from .options import FOR_EVERY_FORMAT

# In the order that they are tried. Any text fits `numbers`, so it stays last.
FORMATS: dict[str, Format] = {
    module.FORMAT.name: module.FORMAT for module in (npy, picture, maz, movingai, ros, thin, art, numbers)
}

# With the commonest first.
WRITERS = {writer.name: writer for format in reversed(FORMATS.values()) for writer in format.writers}
OPTIONS = {option.name: option for format in reversed(FORMATS.values()) for option in format.options}
OPTIONS |= {option.name: option for option in FOR_EVERY_FORMAT}
