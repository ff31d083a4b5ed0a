"""Ends that need no measuring: percentages, named places, and pixels that are only nearly on the floor."""

import math
from collections.abc import Sequence
from functools import partial

import numpy as np

from .._model.bitgrid import BitGrid
from .._model.cell_sets import as_cell_set, listed
from .._model.cells import tuples
from .._model.ends import GIVEN, NO_END, End
from .._model.maze import Parts
from .._model.nearest import closest_open
from .._model.outline import find_gaps
from .._model.picture import DOOR, Landmark, Picture
from .._model.world import PLAIN
from .._support.errors import MazeError
from .._support.types import Cell
from .._support.wording import cell_text
from .values import PLACES, Numbers, Place, from_zero, require_axes

_Found = tuple[Cell, str]  # a cell, and why it is that one

_WITHIN_A_PLACE = 0.3  # of the maze's side
_ALONG_A_SIDE = 0.1  # a door anywhere along that side counts, and the distance along it weighs only so much
_SMALLEST_FLOOR = 0.8  # rooms; the hole in a letter or a ring is smaller
_CLEAR_OF_WALLS = 0.35  # corridors


def given_end(
    maze: Parts, name: str, points: Sequence[Numbers | Place], metres: Sequence[Numbers], *, snaps: bool
) -> End:
    """With `snaps`, a pixel on a mark or just off the floor moves to the floor."""
    shape, picture = maze.terrain.shape, _in_pixels(maze)
    require_axes(maze, name, points)  # a place has two parts as well
    exact = maze.frame.end_cells(name, [from_zero(point) for point in points if not isinstance(point, Place)], metres)
    cells = listed(as_cell_set(exact, shape, "stop" if name == "via" else name)) if exact else ()
    found = [_snapped(maze.terrain.open_cells, picture, cell) if snaps and picture else (cell, GIVEN) for cell in cells]
    found += [_at_place(maze, point) for point in points if isinstance(point, Place)]
    whys = dict.fromkeys(why for _, why in found)
    return End(as_cell_set([cell for cell, _ in found], shape, name), "; ".join(whys)) if found else NO_END


def with_given_ends(maze: Parts, start: End, goal: End) -> Parts:
    """If only one end is given, in a picture or as a place, and the other end is there, the two change places."""
    is_loose = maze.picture or {start.why, goal.why} != {GIVEN}
    if is_loose and bool(start.cells) != bool(goal.cells) and maze.start.cells and maze.goal.cells:
        given, other = (start, maze.goal) if start.cells else (goal, maze.start)
        reach = picture.corridor / 2 if (picture := _in_pixels(maze)) else 0
        if min(map(partial(math.dist, given.cells[0]), listed(other.cells))) <= reach:
            maze = maze._replace(start=maze.goal, goal=maze.start)
    return maze._replace(start=start if start.cells else maze.start, goal=goal if goal.cells else maze.goal)


def snapped_landmarks(maze: Parts) -> Parts:
    """With each landmark's cell where an end would go that was given there."""
    if (picture := _in_pixels(maze)) is None:
        return maze
    floor = maze.terrain.open_cells
    landmarks = tuple(it._replace(cell=_snapped(floor, picture, it.cell)[0]) for it in picture.landmarks)
    return maze._replace(picture=picture._replace(landmarks=landmarks))


def _in_pixels(maze: Parts) -> Picture | None:
    return None if maze.picture is None or maze.picture.lattice else maze.picture


def _snapped(floor: BitGrid, picture: Picture, pixel: Cell) -> _Found:
    """It moves by a corridor's width at most."""
    touched = [each for each in picture.landmarks if math.dist(each.centre, pixel) <= each.radius]
    landmark = min(touched, key=lambda each: math.dist(each.centre, pixel), default=None)
    moved = f"given as {cell_text(pixel)} and moved to "
    if floor.is_open(pixel) and (landmark is None or landmark.name == DOOR):
        return pixel, GIVEN
    if landmark and landmark.name == DOOR and math.dist(landmark.cell, pixel) <= picture.corridor:
        return landmark.cell, moved + DOOR
    nearest = _floor_near(floor, pixel, picture.corridor, picture.corridor)
    return (nearest, moved + "the nearest floor") if nearest and nearest != pixel else (pixel, GIVEN)


def _floor_near(floor: BitGrid, pixel: Cell, corridor: float, reach: float, clearance: float = 0) -> Cell | None:
    from scipy import ndimage

    top, left = (max(at - int(2 * reach) - 1, 0) for at in pixel)
    is_open = floor.open_within(slice(top, pixel[0] + int(2 * reach) + 2), slice(left, pixel[1] + int(2 * reach) + 2))
    regions, _ = ndimage.label(is_open)
    is_floor = is_open & (np.bincount(regions.ravel()) >= _SMALLEST_FLOOR * corridor**2)[regions]
    if clearance:
        is_floor &= np.asarray(ndimage.distance_transform_edt(is_open)) >= clearance
    cells = np.argwhere(is_floor) + np.array([top, left])
    apart = np.hypot(*(cells - pixel).T)
    return tuples(cells[[apart.argmin()]])[0] if len(cells) and apart.min() <= reach else None


def _at_place(maze: Parts, place: Place) -> _Found:
    """A named place is on the maze itself, and a percentage is of the whole picture."""
    picture, is_named, floor = _in_pixels(maze), place.text in PLACES, maze.terrain.open_cells
    box = np.array(picture.box if picture and is_named else (0, 0, *maze.terrain.shape))
    size = box[2:] - box[:2] - 1
    (target,) = tuples(np.rint([box[:2] + size * place.shares]).astype(int))
    is_along = np.equal(place.shares, 0.5) & (is_named and place.text != "centre")

    def is_there(landmark: Landmark) -> bool:
        if not is_named:
            return math.dist(landmark.centre, target) <= landmark.radius
        return bool((is_along | (np.abs(np.subtract(landmark.cell, target)) <= _WITHIN_A_PLACE * size + 1)).all())

    def distance(landmark: Landmark) -> float:
        return math.hypot(*np.subtract(landmark.cell, target) * np.where(is_along, _ALONG_A_SIDE, 1))

    if landmark := min(
        filter(is_there, picture.landmarks if picture else _landmarks(maze)), key=distance, default=None
    ):
        cell = _snapped(floor, picture, landmark.cell)[0] if picture else landmark.cell
        return cell, f"{landmark.name} nearest {place.text}"
    cell = _open_cell_near(maze, target)
    if picture:
        cell = (
            _floor_near(floor, cell, picture.corridor, 2 * picture.corridor, _CLEAR_OF_WALLS * picture.corridor) or cell
        )
    return cell, f"the floor nearest {place.text}"


def _landmarks(maze: Parts) -> list[Landmark]:
    gaps = find_gaps(maze.terrain.open_cells, rooms=maze.frame.has_thin_walls) or ()
    named = {DOOR: [gap.end for gap in gaps], "the mark": [*maze.start.cells[:1], *maze.goal.cells[:1]]}
    return [Landmark(name, cell, 0, cell) for name, cells in named.items() for cell in cells]


def _open_cell_near(maze: Parts, target: Cell) -> Cell:
    frame = maze.frame
    points = np.minimum([np.array(target) // frame.stride], np.subtract(frame.shape, 1))
    cells = tuples(closest_open(maze.terrain.open_cells, PLAIN, tuples(frame.cells_at(points)))[:1])
    if not cells:
        raise MazeError("No cell is open. Check that the walls were read as they were meant.")
    return cells[0]
