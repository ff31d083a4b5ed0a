"""ROS occupancy maps, read as Navigation2's map server reads them."""

import math
import os
from pathlib import Path, PureWindowsPath
from typing import Any

import numpy as np
import yaml

from .._support.errors import MazeError, warn
from .._support.types import Array
from .._support.wording import printable, quoted
from .._values.bitgrid import BitGrid
from .._values.frame import Frame
from .._values.maze import Maze, assemble
from .._values.origin import Origin
from .options import DEEPEST_NESTING
from .pictures.decoding import picture_as_stored
from .source import Source

_UNKNOWN, _OCCUPIED = -1, 100
_UNKNOWN_GREY = 205
_LARGEST_YAML = 1 << 20


class _MissingImage(MazeError, FileNotFoundError):
    """Both a fault in the YAML file and a file that cannot be opened."""


class _DecimalLoader(yaml.SafeLoader):
    """Leaves whole numbers as text. To PyYAML 012 is octal, and to yaml-cpp it is twelve."""


_DecimalLoader.add_constructor("tag:yaml.org,2002:int", yaml.SafeLoader.construct_scalar)


def read(source: Source) -> Maze:
    settings = _settings(source)
    resolution = _number(settings, "resolution", 1e-9, 1e9)
    pose = settings.get("origin")
    if not isinstance(pose, list) or len(pose) not in (2, 3):
        raise MazeError("The key origin must be a list of x, y and yaw, such as [0.0, 0.0, 0.0].")
    parts = dict(zip(("origin's x", "origin's y", "origin's yaw"), [*pose, 0], strict=False))
    x, y, yaw = (_number(parts, name, -1e12, 1e12) for name in parts)

    image_file = _image_file(settings, source.folder)
    image = picture_as_stored(image_file.read_bytes(), source.options)
    greys = np.asarray(image.convert("L"))  # by luma
    table = _occupancy_of_greys(settings)
    occupancy = table[greys]
    if image.mode == "RGBA" and _mode(settings) != "raw":
        occupancy[np.asarray(image.getchannel("A")) < 255] = _UNKNOWN
    if _mode(settings) == "trinary" and table[_UNKNOWN_GREY] == 0 and (greys == _UNKNOWN_GREY).any():
        warn(
            "Mapping tools write unknown space as grey 205, but this map's free_thresh makes it free. "
            "To keep it unknown, set free_thresh to 0.196."
        )

    walls = occupancy == _OCCUPIED
    if source.options.unknown != "open":
        walls |= occupancy == _UNKNOWN
    grid = BitGrid.from_walls(walls)
    origin = Origin(
        frame=Frame(grid.shape, "metre", resolution, (x, y, yaw)), has_default_ends=False, image_file=str(image_file)
    )
    return assemble(grid, None, None, 1 + np.maximum(occupancy, 0) if source.options.costs else None, origin)


def _settings(source: Source) -> dict[Any, Any]:
    if source.size > _LARGEST_YAML:
        raise MazeError("This is too large for a ROS map's YAML file. Give the .yaml file, or another --format.")
    text = "\n".join("" if line.startswith("%YAML:") else line for line in source.raw_lines)  # OpenCV's
    text = text.replace("\xa0", " ").replace("\t", " ")  # yaml-cpp takes tabs in many places where PyYAML does not
    try:
        depth = aliases = 0
        for event in yaml.parse(text, yaml.SafeLoader):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            aliases += isinstance(event, yaml.AliasEvent)
            # Aliases of aliases multiply as nesting does.
            if max(depth, aliases) > DEEPEST_NESTING:
                raise MazeError("The YAML is nested too deeply for a ROS map. Keep only the map's own keys.")
        settings = next(yaml.load_all(text, _DecimalLoader), None)  # as yaml-cpp, only the first document
    except MazeError:
        raise
    except Exception as error:  # PyYAML's constructors raise ValueError, KeyError and more
        mark = getattr(error, "problem_mark", None)
        place = f"line {mark.line + 1}, column {mark.column + 1}: " if mark else ""
        problem = printable(str(getattr(error, "problem", None) or error)[:100])
        raise MazeError(f"{place}This is not valid YAML ({problem}). Write each line as key: value.") from None
    if not isinstance(settings, dict):
        raise MazeError("A ROS map's YAML file holds keys such as image and resolution. Check --format.")
    return settings


def _number(settings: dict[Any, Any], key: str, least: float, most: float) -> float:
    value = settings.get(key)
    try:
        number = float(value) if isinstance(value, int | float | str) else math.nan
    except (ValueError, OverflowError):
        number = math.nan
    if not least <= number <= most:
        fault = "is missing" if value is None else "has an unusable value"
        raise MazeError(f"The key {key} {fault}. Give it a number from {least:g} to {most:g}.")
    return number


def _mode(settings: dict[Any, Any]) -> str:
    mode = settings.get("mode", "trinary")
    if not isinstance(mode, str) or mode.lower() not in ("trinary", "scale", "raw"):
        raise MazeError("The key mode must be trinary, scale or raw.")
    return mode.lower()


def _occupancy_of_greys(settings: dict[Any, Any]) -> Array:
    grey = np.arange(256)
    if _mode(settings) == "raw":
        return np.where(grey <= _OCCUPIED, grey, _UNKNOWN).astype(np.int8)
    free, occupied = _number(settings, "free_thresh", 0, 1), _number(settings, "occupied_thresh", 0, 1)
    if free > occupied:
        raise MazeError("The key free_thresh is above occupied_thresh. Swap or correct them.")
    share = grey / 255 if "negate" in settings and _number(settings, "negate", 0, 1) else (255 - grey) / 255
    graded = np.rint(100 * (share - free) / max(occupied - free, 1e-9))
    between = graded if _mode(settings) == "scale" else _UNKNOWN
    return np.where(share >= occupied, _OCCUPIED, np.where(share <= free, 0, between)).astype(np.int8)


def _image_file(settings: dict[Any, Any], folder: Path) -> Path:
    name = settings.get("image")
    if not isinstance(name, str):
        raise MazeError("The key image must name the map's picture, such as map.pgm.")
    if os.path.isfile(folder / name):
        return folder / name
    # A map copied off a robot often keeps the path that it had there.
    beside = folder / PureWindowsPath(name).name
    if os.path.isfile(beside):
        warn(f"The map's image is not at {quoted(name)}. Using {quoted(beside.name)}, beside the YAML file.")
        return beside
    raise _MissingImage(f"The map's image {quoted(name)} is not there. Put it beside the YAML file.")
