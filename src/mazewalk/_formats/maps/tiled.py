"""Tiled's maps, as XML (.tmx) or JSON (.tmj). A wall is any tile in a layer of walls."""

import math
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import product
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from ..._model.bitgrid import BitGrid
from ..._model.terrain import terrain_of
from ..._model.world import PLAIN, World, checked_grid
from ..._support.errors import MazeError
from ..._support.extras import from_extra
from ..._support.messages import Text, cure
from ..._support.types import Array, Cell
from ..._support.wording import either, pair_text, printable, quoted
from ..format import Format
from ..options import LAYER
from ..pictures.kinds import xml_text
from ..reading import Reading, end_at
from ..source import Source

_Raw: TypeAlias = dict[str, Any]  # in the JSON format's shape. From XML, its numbers are still text

_TILE_BITS = 0x0FFFFFFF  # the others flip and turn it
_WALL_WORD = r"(?i)(?!.*\b(non?|not|without)\b).*\b(walls?|collisions?|colliders?)\b"
_NAMING_KEYS = "name", "class", "type"
_LARGEST_PART = 1 << 24  # bytes, of a template or a tileset


class _Layer(NamedTuple):
    raw: _Raw
    names: tuple[str, ...]  # its groups', and then its own
    offset: Array  # x and y, with its groups'


def _fits(source: Source) -> bool:
    if not (opening := xml_text(source.head)).startswith("{"):
        return opening.startswith("<") and re.search(r"<map\s[^>]*\borientation=", opening) is not None
    text = xml_text(source.read())
    return all(f'"{key}"' in text for key in ("tilewidth", "orientation", "layers"))


def _read(source: Source) -> Reading:
    try:
        return _reading(_parsed(source.read()), source)
    except (MazeError, MemoryError):
        raise
    except Exception as error:  # each parser and decoder fails in its own way
        cause = f"it lacks {error}" if isinstance(error, KeyError) else str(error)
        raise MazeError(f"The Tiled map is damaged ({printable(cause[:80])}). Save it again in Tiled.") from None


def _parsed(data: bytes) -> _Raw:
    import json
    from xml.etree.ElementTree import fromstring

    text = xml_text(data)
    return dict(_as_json(fromstring(text)) if text.startswith("<") else json.loads(text))


def _as_json(element: Any) -> _Raw:
    raw: _Raw = {"type": "tilelayer" if element.tag == "layer" else element.tag, **element.attrib}
    raw["layers"] = [_as_json(it) for it in element if it.tag in ("layer", "group", "objectgroup")]
    raw["objects"] = [it.attrib | _points_of(it) for it in element.findall("object")]
    raw["tiles"], raw["tilesets"] = (
        [it.attrib for it in element.findall("tile")],
        list(map(_as_json, element.findall("tileset"))),
    )
    if (data := element.find("data")) is not None:

        def tiles(part: Any) -> _Raw:
            if data.get("encoding") == "base64":
                return {"data": part.text}
            return {"data": part.text.split(",") if data.get("encoding") else [it.get("gid", 0) for it in part]}

        chunks = [it.attrib | tiles(it) for it in data.findall("chunk")]
        raw |= data.attrib | (
            {"chunks": chunks} if chunks or not (len(data) or (data.text or "").strip()) else tiles(data)
        )
    return raw


def _points_of(element: Any) -> _Raw:
    pairs = (pair.split(",") for shape in element for pair in shape.get("points", "").split())
    return {"polygon": points} if (points := [{"x": x, "y": y} for x, y in pairs]) else {}


def _layers(group: _Raw, names: tuple[str, ...], offset: Array) -> Iterator[_Layer]:
    for raw in group["layers"]:
        layer = _Layer(raw, (*names, str(raw.get("name", ""))), offset + _numbers(raw, "offsetx", "offsety"))
        yield from _layers(raw, layer.names, layer.offset) if raw["type"] == "group" else [layer]


def _numbers(raw: _Raw, *keys: str) -> Array:
    return np.array([float(raw.get(key, 0)) for key in keys])


def _reading(level: _Raw, source: Source) -> Reading:
    if (kind := level["orientation"]) not in ("orthogonal", "isometric", "hexagonal"):
        name = "staggered isometric" if kind == "staggered" else quoted(str(kind))
        raise MazeError(f"This Tiled map is {name}. Only orthogonal, isometric and hexagonal ones can be read.")
    layers = list(_layers(level, (), np.zeros(2)))
    doubts: list[Text] = []
    chosen = _wall_layers(layers, source.options[LAYER], doubts)
    for layer in chosen:
        if (np.abs(layer.offset) >= _numbers(level, "tilewidth", "tileheight") / 2).any():
            raise MazeError(f"The layer {quoted(layer.names[-1])} is offset from the grid. Set its offset to 0.")
    said: list[Text] = [f"the walls are the tiles of {' and '.join(quoted(it.names[-1]) for it in chosen)}"]
    corner, shape = np.zeros(2, int), (int(level["height"]), int(level["width"]))
    if int(level.get("infinite", 0)):
        used = np.concatenate([_tiles(it.raw, source) for it in layers if it.raw["type"] == "tilelayer"])
        corner, shape = used.min(axis=0), tuple((np.ptp(used, axis=0) + 1).tolist())
        said.append(f"the map ends with its tiles, and its first cell is Tiled's {pair_text(corner[::-1].tolist())}")
    source.options.require_packed_size(source.size, *shape)
    walls = np.zeros(shape, bool)
    for layer in chosen:
        if "chunks" not in layer.raw and (_numbers(layer.raw, "height", "width") != shape).any():
            raise ValueError("a layer's size is not the map's")
        walls[tuple((_tiles(layer.raw, source) - corner).T)] = True
    ends: dict[str, list[Cell]] = {"start": [], "goal": []}
    parts = _Parts(level, source)
    for name, point in _ends(level, layers, parts):
        ends[name].append(cell := tuple((_cell_at(level, point) - corner).tolist()))
        if not all(0 <= at < size for at, size in zip(cell, shape, strict=True)):
            raise MazeError(f"The object named {name} lies outside the map. Move it onto a tile.")
    start, goal = (end_at(cells, shape, f"the object named {name}") for name, cells in ends.items())
    terrain = terrain_of(BitGrid.from_walls(walls), world=_world(level, corner))
    return Reading(terrain, start, goal, assumptions=said, doubts=doubts, doubts_about_ends=parts.doubts)


def _in_words(name: str) -> str:
    return " ".join(re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+", name[:100]))


def _is_for_walls(name: str) -> bool:
    return re.fullmatch(_WALL_WORD + r"( (layer|tiles|\d+))*", _in_words(name)) is not None


def _end_in(raw: _Raw) -> str | None:
    words = (str(raw.get(key, "")).strip().lower() for key in _NAMING_KEYS)
    return next((word for word in words if word in ("start", "goal")), None)


def _wall_layers(layers: list[_Layer], named: tuple[str, ...], doubts: list[Text]) -> list[_Layer]:
    """A group stands for all its layers."""
    names = dict.fromkeys(name for it in layers if it.raw["type"] == "tilelayer" for name in it.names)
    if not names:
        raise MazeError("The Tiled map has no layer of tiles. Draw its walls as tiles, in a layer named walls.")
    advice = cure("Name those whose tiles are walls with {layer}") + f": {either(map(quoted, list(names)[:20]))}."
    for name in named:
        if name not in names:
            raise MazeError(f"No layer of tiles is named {quoted(name)}. " + advice)

    chosen = [it for it in layers if any(name in named if named else _is_for_walls(name) for name in it.names)]
    for layer in () if named else layers:
        drawn = [it for it in layer.raw.get("objects", ()) if not _end_in(it)]
        if (drawn and any(layer is it for it in chosen)) or any(
            _is_for_walls(str(it.get(key))) for it in drawn for key in _NAMING_KEYS
        ):
            raise MazeError(
                f"The layer {quoted(layer.names[-1])} holds objects as walls, which cannot be read. " + advice
            )
    for name in () if named else names:
        if re.match(_WALL_WORD, _in_words(name)) and not any(name in it.names for it in chosen):
            doubts.append(f"The layer {quoted(name)} is not taken for walls. " + advice)
    if not (tiles := [it for it in chosen if it.raw["type"] == "tilelayer"]):
        raise MazeError("No layer of tiles is named for walls or collision. " + advice)
    return tiles


def _tiles(raw: _Raw, source: Source) -> Array:
    """The row and column of each."""
    from pytiled_parser.parsers.json.layer import parse

    if raw.get("compression") == "zstd":
        from_extra("zstd", "A layer packed with Zstandard")
    found = [np.empty((0, 2), int)]
    for chunk in raw.get("chunks", [raw]):
        y, x, rows, cols = _numbers(chunk, "y", "x", "height", "width").astype(int).tolist()
        source.options.require_packed_size(source.size, rows, cols)
        # The parser insists on keys that Tiled may leave out.
        plain: Any = {"type": "tilelayer", "name": "", "opacity": 1, "visible": True, "width": cols, "height": rows}
        plain |= (
            {"encoding": "base64", "compression": raw.get("compression", "")} if raw.get("encoding") == "base64" else {}
        )
        layer: Any = parse(plain | {"data": chunk["data"]}, "utf-8")
        found.append(np.argwhere(np.array(layer.data, np.int64).reshape(rows, cols) & _TILE_BITS) + np.array([y, x]))
    return np.concatenate(found)


def _world(level: _Raw, corner: Array) -> World:
    """With its lines counted from the corner."""
    if level["orientation"] != "hexagonal":
        return PLAIN
    axis = ("y", "x").index(level["staggeraxis"])
    parity = (("even", "odd").index(level["staggerindex"]) + corner[axis]) % 2
    return World(checked_grid(f"hex-{('even', 'odd')[parity]}-{'rq'[axis]}"))


class _Parts:
    """The templates and tilesets that objects are made from."""

    def __init__(self, level: _Raw, source: Source) -> None:
        self._level, self._folder = level, source.neighbour
        self._files: dict[str, _Raw] = {"": {}}
        self.doubts: list[Text] = []

    def whole(self, own: _Raw) -> _Raw:
        """With what it inherits."""
        template = self._file(str(own.get("template", "")))
        raw = dict(template.get("object") or [*template.get("objects", ()), {}][0]) | own
        gid = int(own.get("gid", 0)) & _TILE_BITS
        for entry in [it for it in self._level.get("tilesets", ()) if gid and int(it["firstgid"]) <= gid][-1:]:
            tileset = entry | self._file(str(entry.get("source", "")))
            tile: _Raw = next(
                (it for it in tileset.get("tiles", ()) if int(it["id"]) == gid - int(entry["firstgid"])), {}
            )
            raw["type"] = raw.get("type") or raw.get("class") or tile.get("type") or tile.get("class")
            raw["anchor"] = tileset.get("objectalignment")
        return raw

    def _file(self, name: str) -> _Raw:
        if name not in self._files:
            self._files[name] = {}
            with suppress(Exception):
                file = name.endswith((".tx", ".tj", ".tsx", ".tsj", ".json")) and self._folder(name)
                if file and file.size < _LARGEST_PART:
                    self._files[name] = _parsed(file.read())
            if not self._files[name] and not name.endswith((".tsx", ".tsj")):  # a level often travels without those
                self.doubts.append(f"{quoted(name)} cannot be read, so an end that is made from it may be missed.")
        return self._files[name]


def _ends(level: _Raw, layers: list[_Layer], parts: _Parts) -> Iterator[tuple[str, Array]]:
    """Each one's name and its middle, as x and y."""
    width, height = _numbers(level, "tilewidth", "tileheight")
    is_isometric = level["orientation"] == "isometric"
    for layer in layers:
        for raw in map(parts.whole, layer.raw.get("objects", ())):
            if name := _end_in(raw):
                x, y = _middle(raw, height, is_isometric)
                turned = complex(x, y) * np.exp(1j * math.radians(float(raw.get("rotation", 0))))
                x, y = layer.offset
                offset = (y + x * height / width, y - x * height / width) if is_isometric else (x, y)
                yield name, _numbers(raw, "x", "y") + offset + (turned.real, turned.imag)


def _middle(raw: _Raw, tile: float, is_isometric: bool) -> Array:
    """From the object's own position. A tall sprite stands on its lowest tile."""
    size = _numbers(raw, "width", "height")
    if points := raw.get("polygon") or raw.get("polyline"):
        return np.asarray(np.mean([_numbers(it, "x", "y") for it in points], axis=0))
    if "gid" not in raw:
        return size / 2
    if is_isometric:
        return np.full(2, -tile / 2)
    anchor = raw.get("anchor") if raw.get("anchor") not in (None, "unspecified") else "bottomleft"
    shares = [
        0.5 - (low in str(anchor)) / 2 + (high in str(anchor)) / 2
        for low, high in (("left", "right"), ("top", "bottom"))
    ]
    return np.asarray(size * ((0.5, 1) - np.array(shares)) - (0, min(size[1], tile) / 2))


def _cell_at(level: _Raw, point: Array) -> Array:
    tile, world = _numbers(level, "tileheight", "tilewidth"), _world(level, np.zeros(2, int))
    if not world.stagger:
        return np.floor(point[::-1] / (tile[0] if level["orientation"] == "isometric" else tile)).astype(int)
    pitch = tile.copy()
    pitch[world.stagger.axis] = (tile[world.stagger.axis] + float(level["hexsidelength"])) / 2
    place = (point[::-1] - tile / 2) / pitch
    near = np.rint(place).astype(int) + np.array(list(product((-1, 0, 1), repeat=2)))
    return np.asarray(near[np.linalg.norm(world.centres(near) - place * world.pitch, axis=1).argmin()])


FORMAT = Format("tiled", "a Tiled map", _fits, _read, (LAYER,))
