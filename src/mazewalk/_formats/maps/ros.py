"""ROS occupancy maps, read as Navigation2's map server reads them."""

import math
import re
from pathlib import PureWindowsPath
from typing import Any

import numpy as np

from ..._model.bitgrid import BitGrid
from ..._model.ends import A_MAP
from ..._model.metres import MetreFrame
from ..._model.placement import at_origin
from ..._model.terrain import terrain_of
from ..._support.errors import MazeError
from ..._support.messages import Text, cure
from ..._support.types import Array
from ..._support.wording import printable, quoted
from ..format import Format
from ..options import COSTS, DEEPEST_NESTING, ENCODING, UNKNOWN
from ..reading import Reading
from ..source import Folder, Neighbour, Source

_UNKNOWN_GRADE, _OCCUPIED = -1, 100
_UNKNOWN_GREY = 205  # as mapping tools write it
_KEYS = ("image", "resolution", "origin", "negate", "occupied_thresh", "free_thresh")
_MOST_LINES_BEFORE_KEYS = 200  # leaves room for a licence in comments
_LARGEST_YAML = 1 << 20  # bytes; PyYAML needs seconds for more, and a real one has a few hundred


class _MissingImage(MazeError, FileNotFoundError):
    """Both a fault in the YAML file and a file that cannot be opened."""


def _fits(source: Source) -> bool:
    keys = set(re.findall(r"\b(" + "|".join(_KEYS) + r")[\"']?\s*:", source.opening(_MOST_LINES_BEFORE_KEYS)))
    return 2 * len(keys) >= len(_KEYS) or {"image", "resolution"} <= keys


def _read(source: Source) -> Reading:
    from ..pictures.decoding import picture_as_stored

    settings = _settings(source)
    resolution = _number(settings, "resolution", 1e-9, 1e9)
    pose = settings.get("origin")
    if not isinstance(pose, list) or len(pose) not in (2, 3):
        raise MazeError("The key origin must be a list of x, y and yaw, such as [0.0, 0.0, 0.0].")
    parts = dict(zip(("origin's x", "origin's y", "origin's yaw"), [*pose, 0], strict=False))
    x, y, yaw = (_number(parts, name, -1e12, 1e12) for name in parts)

    doubts: list[Text] = []
    image_file = _image_file(settings, source.neighbour, doubts)
    image = picture_as_stored(image_file.read(), source.options)
    greys = np.asarray(image.convert("L"))  # by luma
    table = _occupancy_of_greys(settings)
    occupancy = table[greys]
    if image.mode == "RGBA" and _mode(settings) != "raw":
        occupancy[np.asarray(image.getchannel("A")) < 255] = _UNKNOWN_GRADE
    if _mode(settings) == "trinary" and table[_UNKNOWN_GREY] == 0 and (greys == _UNKNOWN_GREY).any():
        doubts.append(
            "Mapping tools write unknown space as grey 205, but this map's free_thresh makes it free. "
            "To keep it unknown, set free_thresh to 0.196."
        )

    walls = occupancy == _OCCUPIED
    if source.options[UNKNOWN] != "open":
        walls |= occupancy == _UNKNOWN_GRADE
    grid = BitGrid.from_walls(walls)
    terrain = terrain_of(grid, 1 + np.maximum(occupancy, 0) if source.options[COSTS] else None)
    frame = MetreFrame(grid.shape, at_origin(resolution, x, y, yaw, is_flipped=True))
    return Reading(terrain, frame=frame, hints=A_MAP, doubts=doubts, other_files=[image_file])


def _settings(source: Source) -> dict[Any, Any]:
    import yaml

    class DecimalLoader(yaml.SafeLoader):
        """Leaves whole numbers as text. To PyYAML 012 is octal, and to yaml-cpp it is twelve."""

    DecimalLoader.add_constructor("tag:yaml.org,2002:int", lambda _, node: node.value)
    if source.size > _LARGEST_YAML:
        raise MazeError(cure("This is too large for a ROS map's YAML file. Give the .yaml file, or another {format}."))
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
        settings = next(yaml.load_all(text, DecimalLoader), None)  # as yaml-cpp, only the first document
    except MazeError:
        raise
    except Exception as error:  # PyYAML's constructors raise ValueError, KeyError and more
        mark = getattr(error, "problem_mark", None)
        place = f"line {mark.line + 1}, column {mark.column + 1}: " if mark else ""
        problem = printable(str(getattr(error, "problem", None) or error)[:100])
        raise MazeError(f"{place}This is not valid YAML ({problem}). Write each line as key: value.") from None
    if not isinstance(settings, dict):
        raise MazeError(cure("A ROS map's YAML file holds keys such as image and resolution. Check {format}."))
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
        return np.where(grey <= _OCCUPIED, grey, _UNKNOWN_GRADE).astype(np.int8)
    free, occupied = _number(settings, "free_thresh", 0, 1), _number(settings, "occupied_thresh", 0, 1)
    if free > occupied:
        raise MazeError("The key free_thresh is above occupied_thresh. Swap or correct them.")
    share = grey / 255 if "negate" in settings and _number(settings, "negate", 0, 1) else (255 - grey) / 255
    graded = np.rint(100 * (share - free) / max(occupied - free, 1e-9))
    between = graded if _mode(settings) == "scale" else _UNKNOWN_GRADE
    return np.where(share >= occupied, _OCCUPIED, np.where(share <= free, 0, between)).astype(np.int8)


def _image_file(settings: dict[Any, Any], folder: Folder, doubts: list[Text]) -> Neighbour:
    name = settings.get("image")
    if not isinstance(name, str):
        raise MazeError("The key image must name the map's picture, such as map.pgm.")
    if named := folder(name):
        return named
    # A map copied off a robot often keeps the path that it had there.
    if beside := folder(PureWindowsPath(name).name):
        doubts.append(
            f"The map's image is not at {quoted(name)}. Using {quoted(beside.path.name)}, beside the YAML file."
        )
        return beside
    raise _MissingImage(f"The map's image {quoted(name)} is not there. Put it beside the YAML file.")


FORMAT = Format("ros", "a ROS map", _fits, _read, (COSTS, UNKNOWN, ENCODING), names_itself=True)
