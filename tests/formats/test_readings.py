"""Random mazes in random legends, layouts and decorations: each is read rightly or doubted, and never wrongly."""

import io
import warnings
from collections import Counter

import numpy as np
import pytest

import mazewalk as mw
from mazewalk._support.errors import message_of
from mazewalk._support.messages import Retry, parts_in

# Floor, wall, start and goal. Without the last two, the ends are corners or doors.
LEGENDS = [
    *["01", "01SE", "01SG", "0123", "0129", "01AB", "01me", "0#SE", "0XSE", "07SE", "0#", "1#SE"],
    *[".#", ".#SE", ".#AB", ".#se", ".#@$", ".#PK", ".XSG", ".*SF", ".WSE", ".@", ".%SE", "-#SE", "-@", "-XSE", "_#SD"],
    *[" #", " #SE", " #ox", " *SE", " XSF", " █SE", " WPE", " 1SE", "OXSE", "oxSE", "O#", "□■", "⬜⬛🐭🧀", "路墙起终"],
]
ABOVE = ["Maze 3", "# level two", "// made for the course", "TEST", "Laberinto\n=========", "迷宫", "% seed 42",
         "MAZE\n", "Name: A. Student\nDate: 2024-01-05\n", "************\n* My maze  *\n************\n", "; comment",
         "Level 1-2"]  # fmt: skip
SIZES = ["{0} {1}", "{1} {0}", "{0},{1}", "{0}x{1}", "{0}\n{1}", "rows={0}\ncols={1}", "Size: {0} x {1}", "1\n{0} {1}"]
BELOW = ["The end.", "\n# done", "\nGood luck!", "END", "// 2 exits", "\nSteps so far: 0", "\n----------------------"]


def random_maze(random, has_marks):
    """Walls, and the cells of the start and the goal."""
    rows, cols = random.integers(3, 14, 2).tolist()
    if is_framed := random.random() < 0.5:
        walls = mw.generate(rows + 2 | 1, cols + 2 | 1, seed=int(random.integers(1 << 30))).walls.copy()
        ends = [(0, 1), (len(walls) - 1, walls.shape[1] - 2)]
    else:
        walls = random.random((rows, cols)) < random.uniform(0.2, 0.45)
        walls[0, 1] = walls[1, -1] = walls[-1, 0] = True  # so that no edge of the maze is blank
        walls[1, 1] = False
        ends = [(0, 0), (rows - 1, cols - 1)]
    if random.random() < 0.25:  # a row of walls, which looks like a comment or a rule
        walls[random.integers(2, max(len(walls) - 1, 3))] = True
    if has_marks and is_framed and random.random() < 0.7:
        ends = list(map(tuple, random.permutation(np.argwhere(~walls))[:2].tolist()))
    for end in ends:
        walls[end] = False
    return walls, ends


def random_file(seed):
    random = np.random.default_rng(seed)

    def pick(choices, chance=1.0):
        return [choices[random.integers(len(choices))]] if random.random() < chance else []

    (legend,) = pick(LEGENDS)
    walls, ends = random_maze(random, len(legend) > 2)
    cells = np.array(list(legend[:2]))[walls * 1]
    for end, mark in zip(ends, legend[2:], strict=False):
        cells[end] = mark
    (between,) = pick(["", "", "", ",", " "] if " " in legend else ["", "", " ", " ", ",", ", ", "\t", ";"])
    (indent,), (after,) = pick(["", "", "", "    "]), pick(["", "", "", between])
    lines = [indent + between.join(row) + after for row in cells]
    if random.random() < 0.1:
        lines = ["maze = [", *(f"    {row.tolist()}," for row in cells), "]"]
    elif random.random() < 0.1:
        lines.insert(random.integers(1, len(lines)), "// the next part")
    elif random.random() < 0.1 and " " not in legend:
        lines = ["\n\n".join(lines)]
    size = [it.format(*walls.shape) for it in pick(SIZES, 0.4)]
    text = "\n".join([*pick(ABOVE, 0.4), *size, *lines, *pick(BELOW, 0.25), *pick([""], 0.7)])
    return text.replace("\n", *pick(["\n", "\r\n"])), walls, ends


def verdict(seed):
    text, walls, ends = random_file(seed)
    with warnings.catch_warnings(record=True) as doubts:
        warnings.simplefilter("always")
        try:
            maze = mw.load(io.BytesIO(text.encode()))
            route = mw.solve(maze)
        except mw.MazeError as refusal:
            offers = [part for part in parts_in(message_of(refusal)) if isinstance(part, Retry)]
            is_whole = all(mw.parse(text, **offer[0]).shape == walls.shape for offer in offers)
            return "refused" if is_whole else "a wrong offer"
    is_right = np.array_equal(maze.walls, walls) and (
        not route or set(map(tuple, route.cells[[0, -1]].tolist())) == set(ends)
    )
    return "right" if is_right else "doubted" if doubts else "wrong"


@pytest.mark.parametrize("first", range(0, 3000, 1000))
def test_a_reading_is_right_or_refused(first):
    verdicts = {seed: verdict(seed) for seed in range(first, first + 1000)}
    assert {seed: it for seed, it in verdicts.items() if "wrong" in it} == {}
    assert Counter(verdicts.values())["right"] >= 980
