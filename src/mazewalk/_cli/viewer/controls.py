"""The page's controls for how a file is read. Each holds the flags that a click on it gives."""

from contextlib import suppress
from typing import Any, TypedDict

import numpy as np

from ..._formats.pictures.options import CROP, cropped
from ..._formats.reading import Reading
from ..._support.errors import MazeError
from ..._support.wording import shape_text
from ..._vision.reader import LIGHT_WALLS
from .typed import END_FLAGS, Typed
from .viewed import Viewed

Control = dict[str, object]


class Place(TypedDict):
    """Which maze of its file a reading is: in a picture its page's number and its box, and otherwise its index."""

    number: int
    box: list[int] | None


_MOVES = ("moves", "diagonal_cost", "cut_corners")


def _switch(text: str, is_on: bool, on: Typed, off: Typed) -> Control:
    return {"text": text, "isOn": is_on, "flags": (off if is_on else on).text}


def diagonals(viewed: Viewed) -> list[Control]:
    if viewed.maze.terrain.world.grid != "square" or viewed.maze.frame.has_thin_walls:
        return []
    plain = viewed.typed.without(*_MOVES)
    four = plain.adding(["--moves", "4"] * viewed.maze.frame.is_raster)
    return [_switch("Diagonals", any(step.sides for step in viewed.space.steps), plain.adding(["--moves", "8"]), four)]


def picture_switches(typed: Typed, viewed: Viewed | None, picture: dict[str, Any]) -> list[Control]:
    is_light, dark = typed.has("invert"), typed.without("invert")
    if viewed and LIGHT_WALLS in viewed.reading.assumptions:  # unasked, which only a threshold prevents
        is_light, dark = True, dark.adding(["--threshold", str(max(sum(picture["paper"] + picture["ink"]) // 6, 1))])
    counted_anew = typed.without(*END_FLAGS, *_MOVES)
    return [
        _switch("Light walls", is_light, typed.adding(["--invert"]), dark),
        _switch("Lattice", typed.has("lattice"), counted_anew.adding(["--lattice"]), counted_anew.without("lattice")),
    ]


def crop(typed: Typed, value: str | None, maze: dict[str, Any]) -> Control:
    box = None
    with suppress(MazeError):
        width, height = maze["lattice"]["size"] if "lattice" in maze else (maze["cols"], maze["rows"])
        box = _in_x_and_y(cropped(CROP.check(value), (height, width)))
    return {"box": box, "isSet": typed.has("crop"), "without": typed.without("crop", "index").text}


def choice_of_mazes(readings: list[Reading], typed: Typed, index: int) -> list[Control]:
    pages = [reading.picture and reading.picture.page.number for reading in readings]

    def entry(at: int, reading: Reading) -> Control:
        if (picture := reading.picture) is None:
            text, box = f", {shape_text((reading.frame or reading.terrain).shape)}", None
        else:
            text = f", page {picture.page.number + 1}" * any(pages)
            box = _in_x_and_y(picture.box) if [pages[at]] == pages[index : index + 1] else None
        flags = typed.without(*END_FLAGS).adding(["--index", str(at)]).text
        return {"text": f"Maze {at}{text}", "flags": flags, "isChosen": at == index, "box": box}

    return [entry(at, reading) for at, reading in enumerate(readings)]


def place_of(reading: Reading, index: int) -> Place:
    if picture := reading.picture:
        return {"number": picture.page.number, "box": _in_x_and_y(picture.box)}
    return {"number": index, "box": None}


def index_near(near: Place | None, readings: list[Reading]) -> int:
    """A crop numbers the mazes anew, so this finds the one that was in view."""
    if not (near and (box := near["box"])):
        return 0
    places = [place_of(reading, at) for at, reading in enumerate(readings)]
    overlaps = {
        at: np.prod((np.minimum(box, its)[2:] - np.maximum(box, its)[:2]).clip(0))
        for at, place in enumerate(places)
        if place["number"] == near["number"] and (its := place["box"] or box)
    }
    if not overlaps:
        raise MazeError(f"Read in this way, page {near['number'] + 1} shows no maze. Change the crop or the flags.")
    return max(overlaps, key=overlaps.__getitem__)


def _in_x_and_y(box: tuple[int, int, int, int]) -> list[int]:
    top, left, bottom, right = box
    return [left, top, right, bottom]
