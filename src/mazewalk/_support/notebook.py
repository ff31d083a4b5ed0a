"""Lets a maze show itself in a notebook, though the layer that draws lies above it."""

from collections.abc import Callable

png_of: Callable[[object], bytes]  # the package sets it as it is imported
