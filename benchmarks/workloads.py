"""The maps that the benchmarks search."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import ndimage

import mazewalk as mw

WITH_WALLS = ("scatter", "rooms", "wide", "perfect")
RASTERS = ("smooth", "classes", "noise")
HOSTILE = ("spiral", "serpentine", "upright serpentine", "wide serpentine", "comb", "staircases", "sealed goal")


class Workload(NamedTuple):
    walls: np.ndarray
    start: tuple[int, int]
    goal: tuple[int, int]


def typical(name: str, size: int, seed: int) -> Workload:
    """From corner to corner of the largest open region."""
    if name == "open":
        walls = np.zeros((size, size), bool)
    elif name == "wide":
        small = mw.generate(size // 12 | 1, size // 12 | 1, seed=seed).walls
        walls = np.pad(small.repeat(12, 0).repeat(12, 1), (0, 12), constant_values=True)[:size, :size]
    else:
        walls = mw.generate(size, size, kind=name, seed=seed, solvable=False).walls
    labels, _ = ndimage.label(~walls)
    inside = labels == np.bincount(labels.ravel())[1:].argmax() + 1
    lefts, rights = inside.argmax(axis=1), size - 1 - inside[:, ::-1].argmax(axis=1)
    rows = np.flatnonzero(inside.any(axis=1))
    top, bottom = rows[(rows + lefts[rows]).argmin()], rows[(rows + rights[rows]).argmax()]
    return Workload(walls.astype(np.uint8), (int(top), int(lefts[top])), (int(bottom), int(rights[bottom])))


def raster(name: str, size: int, seed: int) -> np.ndarray:
    """Costs from 1 to 10."""
    noise = np.random.default_rng(seed).random((size, size))
    if name == "noise":
        return 1 + 9 * noise
    hills = ndimage.gaussian_filter(noise, 12)
    if name == "smooth":
        return np.interp(hills, (hills.min(), hills.max()), (1, 10))
    return np.array([1.0, 2, 3, 5, 10])[np.digitize(hills, np.quantile(hills, (0.2, 0.4, 0.6, 0.8)))]


def hostile(name: str, size: int, seed: int) -> Workload:
    """Maps that put as few cells as possible in a tile at each detour level."""
    walls = np.zeros((size, size), np.uint8)
    start, goal = (0, 0), (size - 1, size - 1)
    if name == "spiral":
        for ring in range(1, size // 2 - 1, 2):
            far = size - 1 - ring
            walls[ring, ring - 1 : far + 1] = walls[ring : far + 1, far] = 1
            walls[far, ring : far + 1] = walls[ring + 2 : far + 1, ring] = 1
        goal = (size // 2, size // 2)
    elif name.endswith("serpentine"):
        period = 5 if name.startswith("wide") else 2
        walls[period - 1 : -1 : 2 * period, :-1] = walls[2 * period - 1 : -1 : 2 * period, 1:] = 1
        walls = walls.T.copy() if name.startswith("upright") else walls
    elif name == "comb":
        walls[:-1, 1::2] = 1
        goal = (0, size - 1)
    elif name == "staircases":
        for number, offset in enumerate(range(3, 2 * size - 4, 3)):
            rows = np.arange(max(0, offset - size + 1), min(size, offset + 1))
            rows = rows[1:] if number % 2 else rows[:-1]
            walls[rows, offset - rows] = 1
    else:
        walls, start, goal = typical("perfect", size, seed)
        walls[goal[0] - 1, goal[1]] = walls[goal[0], goal[1] - 1] = 1
    walls[goal] = 0
    return Workload(walls, start, goal)


def random_pairs(work: Workload, count: int, seed: int) -> list[tuple[tuple[int, int], ...]]:
    """Of cells that the start can reach."""
    cells = np.argwhere(mw.step_map(work.walls, work.start) >= 0)
    return [tuple(map(tuple, pair)) for pair in np.random.default_rng(seed).choice(cells, (count, 2)).tolist()]


def short_query(size: int, seed: int) -> tuple[mw.Maze, tuple[int, int], tuple[int, int]]:
    """The same obstacle in the middle of a map of any size, so that the query needs a real search."""
    middle = size // 2
    maze = mw.generate(size, size, kind="scatter", seed=seed, solvable=False)
    maze = maze.replace(unblock=[(middle + row, middle + col) for row in range(-9, 10) for col in range(-9, 10)])
    maze = maze.replace(block=[(middle + row, middle) for row in range(-4, 5)])
    return maze, (middle, middle - 5), (middle, middle + 5)


def text_files(walls: np.ndarray, folder: Path) -> list[Path]:
    """The classic file first. The last has one line with a stray space, so the fast path gives it up."""
    classic, packed, art, titled, uneven = files = [
        folder / name for name in ("classic.in", "packed.txt", "art.txt", "titled.in", "uneven.in")
    ]
    mw.save(walls, classic)
    mw.save(walls, art)
    np.savetxt(packed, walls, "%d", delimiter="")
    titled.write_text("A large maze\n\n" + classic.read_text())
    header, first, rest = classic.read_text().split("\n", 2)
    uneven.write_text(f"{header}\n{first} \n{rest}")
    return files
