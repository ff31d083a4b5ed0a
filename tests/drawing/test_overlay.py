"""The line over a picture."""

import io

import numpy as np
import pytest
from helpers import CASES
from maze_pictures import Style, make
from PIL import Image
from scipy import ndimage
from scipy.spatial import KDTree

import mazewalk as mw
from mazewalk._drawing import palette
from mazewalk._vision.centre_line import centre_line


def drawn(file, **options):
    maze = mw.load(io.BytesIO(file), **options)
    route = mw.solve(maze)
    return maze, route, np.asarray(Image.open(io.BytesIO(mw.draw(maze, route)._repr_png_())), int)


@pytest.mark.parametrize("outline", ["square", "hexagons", "round"])
@pytest.mark.parametrize("thickness", [1, 6])
def test_the_line_keeps_to_the_middle_of_the_routes_corridors(outline, thickness):
    made = make(Style(outline=outline, pitch=30, thickness=thickness, ends="dots"), 1)
    maze, route, shown = drawn(made.file)
    is_line = (shown == palette.PATH).all(axis=2)
    assert not (is_line & maze.walls).any()
    assert KDTree(route.cells).query(np.argwhere(is_line))[0].max() < 30
    points, room = centre_line(maze.walls, route.cells, 30 - thickness)
    assert np.median(room) > 0.35 * (30 - thickness)
    assert room.min() > 0.2 * (30 - thickness)
    turns = np.diff(np.unwrap(np.arctan2(*np.diff(points, axis=0).T)))
    assert np.abs(turns).max() < 0.9
    # Unbroken from marker to marker.
    pieces, _ = ndimage.label(is_line)
    assert np.bincount(pieces.ravel())[1:].max() > 0.98 * is_line.sum()


def test_a_lattices_path_is_drawn_on_the_tilted_picture():
    file = (CASES / "pictures/tilted-lattice.jpg").read_bytes()
    in_pixels, route, _ = drawn(file)
    is_line = (drawn(file, lattice=True)[2] == palette.PATH).all(axis=2)
    assert not (is_line & in_pixels.walls).any()
    assert KDTree(np.argwhere(is_line)).query(route.cells[30:-30])[0].max() < 17


def test_the_colour_stands_out_on_orange_paper():
    made = make(Style(colours=("#e86810", "black")), 0)
    changed = np.abs(drawn(made.file)[2] - np.asarray(Image.open(io.BytesIO(made.file)), int)).sum(axis=2)
    assert np.count_nonzero(changed > 300) > 3 * made.steps


def test_markers_at_the_edge_are_whole():
    shown = drawn((CASES / "pictures/screenshot-edge.png").read_bytes())[2]
    for colour in (palette.START, palette.GOAL):
        height, width = np.ptp(np.argwhere((shown == colour).all(axis=2)), axis=0)
        assert abs(height - width) <= 1
