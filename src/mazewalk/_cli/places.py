"""Ends that need no measuring: percentages, named places, and pixels that are only nearly on the floor."""

import math
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from .._engines import active
from .._model.bitgrid import BitGrid
from .._model.cell_sets import as_cell_set, listed
from .._model.cells import tuples
from .._model.ends import GIVEN, End
from .._model.maze import Parts
from .._model.outline import find_gaps
from .._model.picture import Landmark, Picture
from .._support.errors import MazeError
from .._support.types import Cell
from .._support.wording import cell_text

_ROWS = {"top": 0.0, "": 0.5, "bottom": 1.0}
_COLS = {"left": 0.0, "": 0.5, "right": 1.0}
PLACES = {"-".join(filter(None, (row, col))) or "centre": (_ROWS[row], _COLS[col]) for row in _ROWS for col in _COLS}
_WITHIN_A_PLACE = 0.2  # of the maze's side; along a side, a door counts wherever it is


class Place(NamedTuple):
    text: str
    shares: tuple[float, float]  # of the height and the width

    @property
    def is_named(self) -> bool:
        return self.text in PLACES


def as_place(text: str) -> Place | None:
    name = text.strip().lower().replace("center", "centre").replace("middle", "centre").replace(" ", "-")
    if name in PLACES:
        return Place(name, PLACES[name])
    parts = [part.strip() for part in name.strip("()[]").replace("-", " ").split(",")]
    if len(parts) == 2 and all(part.endswith("%") for part in parts) and not name.startswith("-") and ",-" not in text:
        try:
            down, across = (float(part[:-1]) / 100 for part in parts)
        except ValueError:
            return None
        return Place(",".join(parts), (down, across)) if 0 <= down <= 1 and 0 <= across <= 1 else None
    return None


def given_end(
    maze: Parts,
    name: str,
    points: Sequence[tuple[float, float] | Place],
    metres: Sequence[tuple[float, float]],
    *,
    snaps: bool,
) -> End:
    """With `snaps`, a pixel on a mark or just off the floor moves to the floor."""
    exact = maze.frame.end_cells(name, [point for point in points if not isinstance(point, Place)], metres)
    found = [(cell, GIVEN) for cell in listed(as_cell_set(exact, maze.terrain.shape, name))] if exact else []
    if snaps and maze.picture and not maze.picture.lattice:
        found = [_snapped(maze.terrain.open_cells, maze.picture, cell) for cell, _ in found]
    found += [_at_place(maze, point) for point in points if isinstance(point, Place)]
    whys = dict.fromkeys(why for _, why in found)
    return End(as_cell_set([cell for cell, _ in found], maze.terrain.shape, name), "; ".join(whys)) if found else End()


def _snapped(floor: BitGrid, picture: Picture, pixel: Cell) -> tuple[Cell, str]:
    given = f"given as {cell_text(pixel)} and moved to "
    marks = [each for each in picture.landmarks if math.dist(each.centre, pixel) <= each.radius]
    landmark = min(marks, key=lambda each: math.dist(each.centre, pixel), default=None)
    if landmark and not floor.is_open(pixel) and floor.is_open(landmark.cell) and landmark.name == "the door":
        return landmark.cell, given + landmark.name
    if floor.is_open(pixel) and landmark is None:
        return pixel, GIVEN
    nearest = _nearest_floor(floor, pixel, picture.corridor + (landmark.radius if landmark else 0), picture.corridor)
    return (pixel, GIVEN) if nearest in (None, pixel) else (nearest or pixel, given + "the nearest floor")


def _nearest_floor(floor: BitGrid, pixel: Cell, reach: float, corridor: float) -> Cell | None:
    """The hole in a letter or a ring is no floor."""
    from scipy import ndimage

    top, left = (max(at - int(2 * reach) - 1, 0) for at in pixel)
    down, across = (slice(first, at + int(2 * reach) + 2) for first, at in zip((top, left), pixel, strict=True))
    regions, _ = ndimage.label(floor.open_within(down, across))
    is_floor = np.bincount(regions.ravel()) >= 0.8 * corridor**2
    is_floor[0] = False
    cells = np.argwhere(is_floor[regions]) + np.array([top, left])
    apart = np.hypot(*(cells - pixel).T)
    return tuples(cells[[apart.argmin()]])[0] if len(cells) and apart.min() <= reach else None


def _at_place(maze: Parts, place: Place) -> tuple[Cell, str]:
    picture = None if maze.picture is None or maze.picture.lattice else maze.picture
    box = np.array(picture.box if picture and place.is_named else (0, 0, *maze.terrain.shape))
    first, size = box[:2], box[2:] - box[:2] - 1
    (target,) = tuples(np.rint([first + size * place.shares]).astype(int))
    if place.is_named:
        is_along = np.equal(place.shares, 0.5) & (place.text != "centre")
        slack = np.where(is_along, 0.5, _WITHIN_A_PLACE) * size + 1
        near = [each for each in _landmarks(maze, picture) if (np.abs(np.subtract(each.cell, target)) <= slack).all()]
    else:
        near = [each for each in _landmarks(maze, picture) if math.dist(each.centre, target) <= each.radius]
    if near:
        weights = np.where(is_along, 0.1, 1) if place.is_named else 1
        landmark = min(near, key=lambda each: np.hypot(*np.subtract(each.cell, target) * weights))
        cell = _snapped(maze.terrain.open_cells, picture, landmark.cell)[0] if picture else landmark.cell
        return cell, f"{landmark.name} nearest {place.text}"
    return _floor_near(maze, target), f"the floor nearest {place.text}"


def _landmarks(maze: Parts, picture: Picture | None) -> Sequence[Landmark]:
    if picture:
        return picture.landmarks
    gaps = maze.hints.gaps or [
        gap.end for gap in find_gaps(maze.terrain.open_cells, rooms=maze.frame.has_thin_walls) or ()
    ]
    named = {"the door": gaps, "the mark": [*maze.start.cells[:1], *maze.goal.cells[:1]]}
    return [Landmark(name, cell, 0, cell) for name, cells in named.items() for cell in cells]


def _floor_near(maze: Parts, target: Cell) -> Cell:
    frame = maze.frame
    (target,) = tuples(frame.cells_at(np.minimum([np.array(target) // frame.stride], np.subtract(frame.shape, 1))))
    cells = tuples(active.closest_open(maze.terrain.open_cells, (target,))[:1])
    if not cells:
        raise MazeError("No cell is open. Check that the walls were read as they were meant.")
    return cells[0]


def with_given_ends(maze: Parts, start: End, goal: End) -> Parts:
    """If only one end is given, and the picture has its other end there, the two change places."""
    if maze.picture and bool(start.cells) != bool(goal.cells) and maze.start.cells and maze.goal.cells:
        given, other = (start, maze.goal) if start.cells else (goal, maze.start)
        reach = 0 if maze.picture.lattice else maze.picture.corridor
        if min(map(partial(math.dist, given.cells[0]), listed(other.cells))) <= reach:
            maze = maze._replace(start=maze.goal, goal=maze.start)
    return maze._replace(start=start if start.cells else maze.start, goal=goal if goal.cells else maze.goal)
