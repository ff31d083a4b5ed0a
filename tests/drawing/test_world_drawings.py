"""Where things are drawn in a world, read from the SVG's own shapes and the terminal's characters."""

import io
import re
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from random_worlds import hex_centre, random_ends, random_world

import mazewalk as mw
from mazewalk._drawing import palette
from mazewalk._drawing.scene import Scene
from mazewalk._drawing.terminal import Screen, render


@pytest.fixture
def svg_of(tmp_path):
    def drawn(maze, moves=None):
        mw.draw(maze, mw.solve(maze, moves=moves)).save(tmp_path / "a.svg")
        return list(ElementTree.parse(tmp_path / "a.svg").getroot())

    return drawn


def points_in(text):
    return np.array(re.findall(r"(-?[\d.]+),(-?[\d.]+)", text), float)


def lines(elements, colour):
    return [
        points_in(it.get("points")) for it in elements if it.get("points") and it.get("stroke") == palette.css(colour)
    ]


def texts(elements):
    return {it.text: (float(it.get("x")), float(it.get("y"))) for it in reversed(elements) if it.tag.endswith("text")}


@pytest.mark.parametrize("grid", ["hex-odd-r", "hex-even-r", "hex-odd-q", "hex-even-q"])
def test_hexagons_are_regular_and_in_their_places(svg_of, grid):
    maze = mw.Maze([[0, 1, 0, 0], [0, 0, 1, 0], [1, 0, 0, 0]], (0, 0), (2, 3), grid=grid)
    elements = svg_of(maze)
    walls = next(it for it in elements if it.get("fill") == palette.css(palette.INK) and it.get("d"))
    corners = points_in(walls.get("d")).reshape(3, 6, 2)
    centres, start = corners.mean(axis=1), lines(elements, palette.PATH)[0][0]
    expected = [np.subtract(hex_centre(grid, *cell), hex_centre(grid, 0, 0))[::-1] for cell in np.argwhere(maze.walls)]
    assert np.allclose((centres - start) / 64, expected, atol=0.01)
    assert np.allclose(np.linalg.norm(corners - centres[:, None], axis=2) / 64, 3**-0.5, atol=0.01)
    assert np.ptp(corners[0], axis=0).argmax() == grid.endswith("r")  # points up, or flat tops


def test_a_path_leaves_by_one_edge_and_comes_back_by_the_other(svg_of):
    pieces = lines(svg_of(mw.Maze([[0] * 7], (0, 1), (0, 5), wrap="left-right")), palette.PATH)
    left = pieces[0][0, 0] - 1.5 * 64
    spans = sorted(np.round((np.sort(piece[:, 0]) - left) / 64, 1).tolist() for piece in pieces)
    assert spans == [[-0.1, 0.5], [0.5, 1.5], [5.5, 6.5], [6.5, 7.1]]


def test_a_link_is_a_dashed_arc_in_the_paths_colour_if_it_is_taken(svg_of):
    maze = mw.Maze([[0, 1, 1, 1, 0]] * 3, (1, 0), (1, 4), links=[((1, 0), (1, 4)), ((2, 4), (2, 0))])
    elements = svg_of(maze)
    start, goal, *dashes = lines(elements, palette.PATH)
    along = np.concatenate(dashes)
    assert len(dashes) > 5 and (np.diff(along[:, 0]) > 0).all()
    assert np.allclose(along[0], start[0]) and along[:, 1].min() < start[0, 1] - 20 and along[-1, 0] > goal[0, 0] - 64
    assert np.allclose(lines(elements, palette.LINK)[0][0], goal[0] + [0, 64])


def test_layers_lie_side_by_side_and_a_deep_volume_is_projected(svg_of):
    labels = texts(svg_of(mw.Maze(np.zeros((3, 2, 2)), (2, 0, 0), (0, 0, 1), grid="cube")))
    assert labels["Layer 0"][0] < labels["G"][0] < labels["Layer 1"][0] < labels["S"][0] < labels["Layer 2"][0]
    assert "to a layer above" in labels and "to a layer below" not in labels
    moves = [
        np.sign(line[-1] - line[0]).tolist()
        for line in lines(svg_of(mw.Maze(np.zeros((20, 5, 5)), (0, 4, 2), (19, 0, 2), grid="cube")), palette.PATH)
    ]
    assert moves == [[0, -1], [0, 1], [-1, 1]]


def test_any_world_can_be_drawn(tmp_path):
    for seed in range(32):
        random = np.random.default_rng(seed)
        maze, moves = random_world(random, (1, 2, 3, 6, 14))
        maze = maze.replace(start=random_ends(random, maze), goal=random_ends(random, maze))
        route, steps = mw.solve(maze, moves=moves, nearest=True), mw.step_map(maze, moves=moves) if seed % 2 else None
        field = mw.flow_field(maze, moves=moves) if seed % 4 == 0 else None
        drawing = mw.draw(maze, route, steps=steps, highlight=maze.goals, field=field)
        drawing.save(tmp_path / ("a.svg" if seed % 12 else "a.gif"))
        colours = {colour for _, colour in Image.open(io.BytesIO(drawing._repr_png_())).getcolors(1 << 24)}
        assert palette.START in colours or palette.GOAL in colours
        for colour in (False, True):
            drawn = render(Scene(maze, maze.starts, maze.goals, route, steps), Screen(100, 60, colour, True))
            assert drawn.lines or maze.walls.size > 1000


@pytest.mark.parametrize(
    ("text", "grid", "expected"),
    [
        ("S#.\n..E", "hex-odd-r", ["S ##", " > > G"]),
        ("S#.\n#.E", "hex-even-q", ["  ##", "S ##", "  \\", "##  G", "##"]),
        ("S.\n#.\n\n##\n#E", "cube", ["Layer 0   Layer 1", "S v       ####", "##B       ##G"]),
    ],
)
def test_on_a_terminal(text, grid, expected):
    maze = mw.parse(text, grid=grid)
    scene = Scene(maze, maze.starts, maze.goals, mw.solve(maze))
    assert render(scene, Screen(80, 24, False, False)).lines[:-1] == expected


@pytest.mark.parametrize(("wrap", "last"), [(None, (-1, 0)), ("left-right", (1, 0))])
def test_arrows_point_along_the_field(tmp_path, wrap, last):
    maze = mw.Maze([[0, 0, 0, 0], [0, 1, 1, 1]], wrap=wrap)
    mw.draw(maze, field=mw.flow_field(maze, (0, 0))).save(tmp_path / "a.svg")
    shapes = [
        it for it in ElementTree.parse(tmp_path / "a.svg").getroot() if it.get("fill") == palette.css(palette.INK)
    ]
    arrows = points_in(shapes[0].get("d")).reshape(-1, 7, 2)
    tips = np.sign((arrows[:, 3] - arrows[:, [0, 6]].mean(axis=1)).round())
    assert [tuple(tip) for tip in tips[[0, 2, 3]]] == [(-1, 0), last, (0, -1)]


def test_regions_stops_and_waypoints(tmp_path):
    maze = np.zeros((3, 9))
    image = Image.open(io.BytesIO(mw.draw(maze, field=mw.flow_field(maze, [(1, 0), (1, 8)]))._repr_png_()))
    first, second = (np.argwhere((np.asarray(image) == it).all(axis=2)[:200])[:, 1] for it in palette.REGIONS[:2])
    assert first.max() < second.min()
    tour = mw.solve(maze, via=[(0, 7), (2, 1)], any_order=True)
    mw.draw(maze, tour, waypoints=mw.smooth(maze, tour)).save(tmp_path / "a.svg")
    elements = list(ElementTree.parse(tmp_path / "a.svg").getroot())
    labels, line = texts(elements), lines(elements, palette.WAYPOINT)[0]
    assert ((line - line[0]) / 64).tolist() == [[0, 0], [1, 2], [7, 0], [8, 2]]
    assert [labels["1"][0], labels["2"][0]] == line[1:3, 0].tolist()
    with pytest.raises(mw.MazeError, match="Give what flow_field returned"):
        mw.draw([[0]], field=mw.flow_field(maze))
