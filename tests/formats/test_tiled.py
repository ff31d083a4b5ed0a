import base64
import gzip
import json
import zlib
from xml.etree import ElementTree

import numpy as np
import pytest
import zstd

import mazewalk as mw

WALLS = np.random.default_rng(0).random((6, 8)) < 0.3
WALLS[1, 2] = WALLS[4, 5] = False
FLIPPED = 0xE0000000
PACKERS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstd.compress}


def tiles(name, walls=WALLS, packing=None, **more):
    gids = np.where(walls, 7, 0) | np.resize([0, FLIPPED, 0], walls.shape)
    layer = {"type": "tilelayer", "name": name, "height": len(walls), "width": len(walls[0]), **more}
    if packing is None:
        return layer | {"data": gids.ravel().tolist()}
    data = base64.b64encode(PACKERS[packing](gids.astype("<u4").tobytes())).decode()
    return layer | {"data": data, "encoding": "base64"} | ({"compression": packing} if packing else {})


def objects(*items, name="things", **more):
    return {"type": "objectgroup", "name": name, "objects": items, **more}


def level(*layers, **more):
    size = {"width": 8, "height": 6, "tilewidth": 16, "tileheight": 16}
    return {
        "orientation": "orthogonal",
        **size,
        **more,
        "layers": layers,
        "tilesets": [{"firstgid": 1, "source": "set.tsx"}],
    }


def as_xml(raw, tag="map"):
    keys = {key: str(int(it) if it is True else it) for key, it in raw.items() if not isinstance(it, list | tuple)}
    element = ElementTree.Element(tag, {key: it for key, it in keys.items() if key != "data"})
    element.extend(as_xml(it, it["type"].removeprefix("tile")) for it in raw.get("layers", ()))
    element.extend(as_xml(it, "object") for it in raw.get("objects", ()))
    element.extend(as_xml(it, "tileset") for it in raw.get("tilesets", ()))
    if "polygon" in raw:
        ElementTree.SubElement(element, "polygon", points=" ".join(f"{it['x']},{it['y']}" for it in raw["polygon"]))
    text = keys.get("data") or ",\n".join(map(str, raw.get("data", ())))
    if tag == "layer":
        data = ElementTree.SubElement(element, "data", encoding=raw.get("encoding", "csv"))
        data.attrib |= {"compression": raw["compression"]} if "compression" in raw else {}
        data.extend(as_xml(it, "chunk") for it in raw.get("chunks", ()))
    (data if tag == "layer" else element).text = text
    return element


@pytest.fixture(params=["tmj", "tmx"])
def load(request, tmp_path):
    def load(raw, **options):
        text = json.dumps(raw, indent=1) if request.param == "tmj" else ElementTree.tostring(as_xml(raw), "unicode")
        (tmp_path / "level").write_text(text)
        return mw.load(tmp_path / "level", **options)

    return load


@pytest.mark.parametrize("packing", [None, *PACKERS])
def test_layers_and_ends(load, packing):
    ends = objects(
        {"name": "Start", "x": 32, "y": 32, "width": 16, "height": 32, "gid": 3},
        {"name": "chest", "x": 0, "y": 0},
        {"class": "goal", "x": 64, "y": 64, "width": 16, "height": 16, "rotation": 90},
    )
    ends["objects"][0]["x"] -= 32
    group = {"type": "group", "name": "All", "offsetx": 32, "layers": [ends]}
    layers = tiles("Wallpaper", ~WALLS), tiles("CollisionLayer", packing=packing), {"type": "imagelayer"}, group
    assert load(level(*layers)) == mw.Maze(WALLS, (1, 2), (4, 5))


@pytest.mark.parametrize("grid", ["hex-odd-r", "hex-even-r", "hex-odd-q", "hex-even-q"])
def test_hexagons(load, grid):
    cells, axis = np.argwhere(~WALLS), int(grid[-1] == "q")
    tile, pitch = np.roll([32, 28], axis), np.roll([24, 28], axis)
    middles = cells * pitch + tile / 2
    middles[:, 1 - axis] += 14 * (cells[:, axis] % 2 == ("odd" in grid))
    points = middles + np.random.default_rng(0).uniform(-9, 9, middles.shape)
    starts = objects(*({"name": "start", "x": x, "y": y} for y, x in points.tolist()))
    keys = {"staggeraxis": "yx"[axis], "staggerindex": grid.split("-")[1], "hexsidelength": 16}
    keys |= {"orientation": "hexagonal", "tileheight": int(tile[0]), "tilewidth": int(tile[1])}
    assert load(level(tiles("walls"), starts, **keys)) == mw.Maze(WALLS, cells, grid=grid)


def test_isometric_and_infinite_maps_and_templates(load, tmp_path):
    (tmp_path / "hero.tx").write_text('<template><object name="start" width="16" height="16"/></template>')
    hero = objects({"template": "hero.tx", "x": 32, "y": 16})
    assert load(level(tiles("walls"), hero, orientation="isometric", tilewidth=32)) == mw.Maze(WALLS, (1, 2))
    chunks = [tiles("", np.pad(WALLS[:, :4], ((0, 2), (4, 0))), x=-8, y=0), tiles("", WALLS[:, 4:], x=0, y=0)]
    walls = {"type": "tilelayer", "name": "walls", "chunks": chunks}
    floor = {"type": "tilelayer", "name": "floor", "chunks": [tiles("", WALLS | True, x=-4, y=0)]}
    assert load(level(floor, walls, hero, infinite=True)) == mw.Maze(WALLS, (1, 6))
    with pytest.warns(mw.MazeWarning, match="'gone.tx' cannot be read"):
        load(level(tiles("walls"), objects({"template": "gone.tx"})))


def test_an_end_from_a_tileset_or_a_polygon(load, tmp_path):
    (tmp_path / "set.tsx").write_text('<tileset objectalignment="topleft"><tile id="4" type="start"/></tileset>')
    corners = [{"x": x, "y": y} for x, y in ((0, 0), (48, 0), (48, 48), (0, 48))]
    ends = objects(
        {"gid": 5, "x": 32, "y": 16, "width": 16, "height": 16}, {"name": "goal", "x": 64, "y": 48, "polygon": corners}
    )
    group = {"type": "group", "name": "Walls", "layers": [tiles("stone")]}
    with pytest.warns(mw.MazeWarning, match="'Walls_top' is not taken for walls"):
        assert load(level(group, ends, tiles("Walls_top", ~WALLS))) == mw.Maze(WALLS, (1, 2), (4, 5))


def test_naming_the_layers(load):
    raw = level(tiles("Trees", np.triu(WALLS)), tiles("Water", np.tril(WALLS)), tiles("No collision", ~WALLS))
    assert load(raw, layer=["Trees", "Water"]) == mw.Maze(WALLS) != load(raw, layer="Trees")
    for options in ({}, {"layer": "trees"}):
        with pytest.raises(mw.MazeError, match="layer=: 'Trees', 'Water' or 'No collision'"):
            load(raw, **options)


@pytest.mark.parametrize(
    ("raw", "words"),
    [
        (level(tiles("walls"), orientation="staggered"), "staggered isometric"),
        (level(tiles("walls"), objects({"x": 0, "y": 0}, name="Collisions")), "'Collisions' holds objects"),
        (level(tiles("walls"), objects({"x": 0, "y": 0, "class": "wall"})), "'things' holds objects"),
        (level(tiles("walls", offsetx=16)), "offset from the grid"),
        (level(tiles("walls"), objects({"name": "goal", "x": -1, "y": 0})), "outside the map"),
        (level(tiles("walls") | {"data": [1, 2]}), "damaged"),
        (level(tiles("walls", WALLS[:2])), "damaged"),
        (level(tiles("walls"), width=30_000, height=30_000), "too small for its size"),
        (level(objects()), "no layer of tiles"),
    ],
)
def test_what_cannot_be_honoured(load, raw, words):
    with pytest.raises(mw.MazeError, match=words):
        load(raw)
