"""Random mixes of every keyword, and each as an explicit graph that shares no code with mazewalk."""

import math
from itertools import product

import numpy as np
from scipy.sparse import csgraph

import mazewalk as mw

GRIDS = ["square", "square", "cube", "cube", "floors", "hex-odd-r", "hex-even-r", "hex-odd-q", "hex-even-q"]
COSTS = [[1, 2, 3, 9], [0.1, 0.2, 0.35], [1e-3, 1, 5000], [1, 1.001], [0, 1, 2.5, 3]]


def random_cell(random, shape):
    return tuple(int(random.integers(size)) for size in shape)


def random_world(random, sides=(1, 2, 2, 3, 4, 5, 6)):
    """A maze without ends, and its moves."""
    grid = str(random.choice(GRIDS))
    shape = tuple(int(random.choice(sides)) for _ in range(3 if grid in ("cube", "floors") else 2))
    walls = random.random(shape) < random.choice([0, 0.15, 0.3, 0.5])
    walls[random_cell(random, shape)] = False
    keywords, chance = {"grid": grid}, random.choice([0.1, 0.5])
    if random.random() < 0.5:
        keywords["costs"] = random.choice(COSTS[random.integers(len(COSTS))], shape)
    if random.random() < chance:
        odd_axis = {"r": 0, "q": 1}.get(grid[-1]) if grid.startswith("hex") else None
        fits = odd_axis is None or shape[odd_axis] % 2 == 0
        keywords["wrap"] = (
            str(random.choice(["left-right", "up-down", "all"])) if fits else ["left-right", "up-down"][odd_axis]
        )
    if random.random() < chance or grid == "floors":
        fees = [(), (), (0,), (0.5,), (7,)]
        keywords["links"] = [
            (random_cell(random, shape), random_cell(random, shape), *fees[random.integers(5)])
            for _ in range(random.choice([1, 3, 30, 400], p=[0.3, 0.35, 0.3, 0.05]))
        ]
    if random.random() < chance:
        names = ["U", "D", "L", "R", "UL", "DR", *["A", "B", "BR"] * (grid == "cube")]
        keywords["barred"] = {str(name): random.random(shape) < 0.3 for name in random.choice(names, 2)}
    if random.random() < chance and grid in ("square", "cube"):
        keywords["spacing"] = random.choice([0.25, 1, 1.5, 30], len(shape)).tolist()
    if random.random() < chance:
        keywords["charge"] = "mean"
    return mw.Maze(walls, **keywords), random_moves(random, grid, len(shape), "spacing" in keywords)


def random_moves(random, grid, axes, has_spacing):
    if grid.startswith("hex"):
        return [None, 6][random.integers(2)]
    if grid != "floors" and random.random() < 0.2:
        return [tuple(offset) for offset in random.integers(-3, 4, (6, axes)).tolist() if any(offset)] or None
    if grid == "cube":
        return [None, 6, 18, 26, mw.Moves(), mw.Moves(cut_corners="always")][random.integers(6)]
    corners = str(random.choice(["never", "one-wall", "always"]))
    length = math.sqrt(2) if has_spacing else float(random.choice([1, 1.2, 2]))
    return [None, 4, 8, mw.Moves(length, corners)][random.integers(4)]


def hex_centre(grid, row, col):
    shifted = 1 if "odd" in grid else 0
    if grid.endswith("r"):
        return row * math.sqrt(3) / 2, col + (row % 2 == shifted) / 2
    return row + (col % 2 == shifted) / 2, col * math.sqrt(3) / 2


def wraps_of(maze):
    """For each axis, whether its edges are joined."""
    layers = maze.wrap == "all" and maze.grid == "cube"
    return [layers, maze.wrap in ("up-down", "all"), maze.wrap in ("left-right", "all")][-len(maze.shape) :]


def straight_line(maze, cell, other):
    """The distance between two cells' centres, across a joined edge if that is shorter."""
    axes = zip(other, maze.shape, wraps_of(maze), strict=True)
    images = product(*([at - size, at, at + size] if wrap else [at] for at, size, wrap in axes))

    def centre(at):
        return hex_centre(maze.grid, *at) if maze.grid.startswith("hex") else np.multiply(at, maze.spacing or 1)

    return min(math.dist(centre(cell), centre(image)) for image in images)


def letters_of(offset):
    pairs = ["AB", "UD", "LR"][-len(offset) :]
    return "".join(pair[int(by > 0)] for pair, by in zip(pairs, offset, strict=True) if abs(by) > 1e-9)


def steps_from(maze, moves, cell):
    """Offset, length, letters, heading, and how many walls it may pass."""
    sizes = maze.spacing or [1] * len(cell)
    for offset in moves if isinstance(moves, list) else product((-1, 0, 1), repeat=len(cell)):
        axes, length, heading = np.count_nonzero(offset), math.hypot(*np.multiply(offset, sizes)), letters_of(offset)
        if isinstance(moves, list):
            yield offset, length if maze.spacing else 1, "J", heading, 99
        elif maze.grid.startswith("hex"):
            apart = np.subtract(hex_centre(maze.grid, *np.add(cell, offset)), hex_centre(maze.grid, *cell))
            if math.isclose(math.hypot(*apart), 1):
                yield offset, 1, letters_of(apart), letters_of(apart), 99
        elif axes and not (maze.grid == "floors" and offset[0]):
            rules = moves if isinstance(moves, mw.Moves) else mw.Moves()
            if axes <= {None: 1, 4: 1, 6: 1, 18: 2}.get(moves, 3):
                length = rules.diagonal_cost if axes == 2 and not maze.spacing else length
                yield offset, length, heading, heading, {"never": 0, "one-wall": 1, "always": 99}[rules.cut_corners]


def edges_of(maze, moves):
    """For each pair of cells that a move joins, the cost of each such move by its letters."""
    walls, shape, barred, edges = maze.walls, maze.shape, maze.barred or {}, {}
    costs = np.ones(shape) if maze.costs is None else maze.costs

    def moved(cell, offset):
        to = [
            (at + by) % size if wrap else at + by
            for at, by, size, wrap in zip(cell, offset, shape, wraps_of(maze), strict=True)
        ]
        return tuple(to) if all(0 <= at < size for at, size in zip(to, shape, strict=True)) else None

    def add(cell, to, letters, length, fee=None):
        if not walls[cell] and not walls[to]:
            rate = (costs[cell] + costs[to]) / 2 if maze.charge == "mean" else costs[to]
            known = edges.setdefault((cell, to), {})
            known[letters] = min(known.get(letters, math.inf), length * rate if fee is None else fee)

    for cell in np.ndindex(shape):
        for offset, length, letters, heading, may_pass in steps_from(maze, moves, cell):
            if (to := moved(cell, offset)) is None:
                continue
            passed = sum(walls[moved(cell, part)] for part in set(product(*({0, by} for by in offset))) - {offset})
            if passed <= may_pass and not any(set(name) <= set(heading) and cell in barred[name] for name in barred):
                add(cell, to, letters, length)
    for tail, head, *fee in maze.links or ():
        add(tail, head, "J", min(maze.spacing or [1]), *fee)
    return edges


def distances(maze, edges, starts, *, in_steps=False):
    matrix = np.full((maze.walls.size,) * 2, np.inf)
    for (tail, head), costs in edges.items():
        matrix[np.ravel_multi_index(tail, maze.shape), np.ravel_multi_index(head, maze.shape)] = min(costs.values())
    graph = csgraph.csgraph_from_dense(matrix, null_value=np.inf)
    indices = np.ravel_multi_index(np.transpose(starts), maze.shape)
    return csgraph.dijkstra(graph, indices=indices, min_only=True, unweighted=in_steps).reshape(maze.shape)


def random_ends(random, maze):
    cells = np.argwhere(~maze.walls)
    return sorted({tuple(cell) for cell in random.choice(cells, random.choice([1, 1, 3])).tolist()})
