"""Puts a query to every search in the kernel that accepts it, and certifies each answer.

The search that answered is switched off, and the query is asked again, until a general search answers. So a search
meets every rule that it opts into, even where a quicker one would hide it. The tests run each rule alone and in every
pair. For a long run, with up to five rules at once: python tests/every_search.py 1000000
"""

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import combinations
from types import SimpleNamespace

import numpy as np
from certificates import certify_map, certify_path, flat, moves_of
from differential import indexed

import mazewalk as mw
from mazewalk import _kernel as kernel
from mazewalk._engines import native
from mazewalk._model.maze import parts_of
from mazewalk._model.moves import as_space
from mazewalk._model.world import PLAIN

GENERAL = {"breadth-first", "A*"}
MAPS = ["open", "scatter", "rooms", "perfect", "braid", "magnified"]
# A query has at most one rule of each group.
GROUPS = [
    ["hex", "cube", "floors"],
    ["diagonals", "diagonal cost", "one wall", "cut corners", "offsets", "straight offsets", "all offsets"],
    ["whole costs", "float costs", "extreme costs", "equal costs", "zero costs"],
    ["even spacing", "uneven spacing"],
    *([name] for name in ("mean", "wrap", "links", "bars", "starts", "goals", "limit")),
]
RULES = [rule for group in GROUPS for rule in group]
CLASHES = [
    *GROUPS,
    *(["hex", rule] for rule in GROUPS[1] + GROUPS[3]),
    *(["floors", rule] for rule in (*GROUPS[1][-3:], *GROUPS[3])),
    *(["diagonal cost", rule] for rule in ("cube", *GROUPS[3])),
    ["cube", "one wall"],
    ["goals", "limit"],
]


def can_combine(rules):
    return all(len(set(rules) & set(clash)) < 2 for clash in CLASHES)


def singles_and_pairs(rules, beside=()):
    """With the rules `beside` them, which come first."""
    found = (
        (*beside, *it) for count in (0, 1, 2) for it in combinations([it for it in rules if it not in beside], count)
    )
    return list(filter(can_combine, found))


def random_walls(random, kind, shape):
    *layers, rows, cols = shape
    if layers:
        return np.array([random_walls(random, kind, (rows, cols)) for _ in range(layers[0])])
    if kind in ("open", "scatter"):
        return random.random(shape) < (0.01 if kind == "open" else random.choice([0.15, 0.3]))
    if kind == "magnified":
        return (random.random((rows // 9 + 1, cols // 9 + 1)) < 0.25).repeat(9, 0).repeat(9, 1)[:rows, :cols].copy()
    return mw.generate(rows, cols, kind=kind, seed=random.integers(1 << 30)).walls.copy()


def random_query(random, rules, kind, side):
    def pick(values):
        return values[random.integers(len(values))]

    def first_of(choices, usual=None):
        return next((value for rule, value in choices.items() if rule in rules), usual)

    def cells(count):
        floor = np.argwhere(~walls)
        return sorted(map(tuple, random.choice(floor, min(count, len(floor)), replace=False).tolist()))

    grid = first_of({"hex": f"hex-{pick(['odd', 'even'])}-{pick('rq')}", "cube": "cube", "floors": "floors"}, "square")
    shape = (2 * random.integers(side // 3 + 1, side // 2 + 2, 2)).tolist()  # even, so that hexagons can wrap
    if grid in ("cube", "floors"):
        shape = [round(side**0.5), *(round(size**0.75) for size in shape)]
    elif grid == "square":
        shape = [size - random.integers(2) for size in shape]
    walls, axes = random_walls(random, kind, shape), len(shape)
    walls[(1,) * axes] &= not walls.all()
    costs = {
        "whole costs": random.integers(1, pick([3, 10, 256]), shape),
        "float costs": pick([random.uniform(1, 10, shape), random.choice([0.1, 0.9], shape)]),
        "extreme costs": random.choice(pick([[1e-3, 1, 5e3], [1, 1.001, 1.002], [1e-9, 1e9]]), shape),
        "equal costs": np.full(shape, pick([1, 0.3, 7])),
        "zero costs": (random.random(shape) < pick([0, 0.3, 0.6, 0.95])) * pick([2, random.uniform(1, 9, shape)]),
    }
    sizes = {
        "even spacing": pick([0.1, 2, 30]),
        "uneven spacing": random.permutation([1, pick([1.2, 3, 25]), 2][:axes]),
    }
    links = [(*cells(1), *cells(1), *pick([(), (), (0.25,), (7,)])) for _ in range(pick([1, 9, 40]))]
    straight = [*np.eye(axes, dtype=int).tolist(), *(-np.eye(axes, dtype=int)).tolist()]
    moves = {
        "diagonals": pick([18, 26]) if grid == "cube" else 8,
        "diagonal cost": mw.Moves(pick([1, 1.2, 1.5, 1.9, 2])),
        "one wall": mw.Moves(cut_corners="one-wall"),
        "cut corners": mw.Moves(cut_corners="always"),
        "offsets": [it for it in random.integers(-2, 3, (pick([4, 6, 9]), axes)).tolist() if any(it)],
        "straight offsets": straight,
        "all offsets": [it for it in (np.argwhere(np.ones([3] * axes)) - 1).tolist() if any(it)],
    }
    maze = mw.Maze(
        walls,
        costs=first_of(costs),
        grid=grid,
        spacing=first_of(sizes),
        charge="mean" if "mean" in rules else "entry",
        wrap=pick(["all", "left-right", "up-down"]) if "wrap" in rules else None,
        links=links if "links" in rules else None,
        barred={pick(["U", "L", "DR"]): random.random(shape) < 0.2} if "bars" in rules else None,
    )
    starts, goals = (cells(pick([2, 5]) if rule in rules else 1) for rule in ("starts", "goals"))
    return SimpleNamespace(maze=maze, moves=first_of(moves), starts=starts, goals=goals, has_limit="limit" in rules)


def certify_field(maze, arcs, field, limit):
    goals = flat(maze, field.goals)
    certify_map(arcs.backwards(), field.costs, goals, np.inf if limit is None else limit)
    costs, next_cells = field.costs.ravel(), flat(maze, field.advance(np.ones(maze.shape, bool)))
    taken = (next_cells[arcs.tails] == arcs.heads) & np.isfinite(costs[arcs.tails])
    certify_map(type(arcs)(*(it[taken] for it in arcs)).backwards(), field.costs, goals)
    assert (next_cells == np.arange(costs.size))[np.isinf(costs)].all(), "an unreached cell moves"


def certify_updates(seed, rules, kind, side):
    """Shuts, opens and reprices a few cells, again and again."""
    random = np.random.default_rng(seed)
    query = random_query(random, rules, kind, side)
    maze, moves = query.maze, query.moves
    costs = mw.flow_field(maze, query.starts, moves=moves).costs
    limit = float(np.median(costs[np.isfinite(costs)])) * 1.0001 if query.has_limit else None
    field = mw.flow_field(maze, query.starts, moves=moves, limit=limit)
    for turn in range(4):
        cells = np.argwhere(np.ones(maze.shape))[random.permutation(maze.walls.size)[: random.choice([1, 1, 3, 9])]]
        if turn % 2 and maze.costs is not None:
            costs = maze.costs.copy()
            costs[tuple(cells.T)] = random.choice(costs[~maze.walls], len(cells)) * random.choice([0.5, 1, 3])
            maze = maze.replace(costs=costs)
        else:
            cells = cells[field.costs[tuple(cells.T)] > 0]
            are_walls = maze.walls[tuple(cells.T)]
            maze = maze.replace(block=cells[~are_walls], unblock=cells[are_walls])
        field = field.update(maze)
        try:
            certify_field(maze, moves_of(maze, moves), field, limit)
        except AssertionError as error:
            raise AssertionError(f"certify_updates{seed, rules, kind, side}: {error}") from error


def jobs_for(query):
    """Each asks the kernel one thing, and certifies the answer."""
    maze, starts, goals, moves = query.maze, query.starts, query.goals, query.moves
    arcs, firsts, lasts = moves_of(maze, moves), flat(maze, starts), flat(maze, goals)
    terrain = parts_of(maze).terrain
    space, truth = as_space(moves, terrain), mw.cost_map(maze, starts, moves=moves)
    certify_map(arcs, truth, firsts)
    least = truth.ravel()[lasts].min()
    limit = float(np.median(truth[np.isfinite(truth)])) * 1.0001 if query.has_limit else None

    def cost_map():
        certify_map(
            arcs, mw.cost_map(maze, starts, moves=moves, limit=limit), firsts, np.inf if limit is None else limit
        )

    def cost_map_backwards():
        native.cost_map(terrain, space, tuple(starts), np.inf, totals := np.empty(maze.shape), backwards=True)
        certify_map(arcs.backwards(), totals, firsts)

    def step_map():
        steps = mw.step_map(maze, starts, moves=moves, limit=11 if query.has_limit else None)
        certify_map(arcs.as_steps(), np.where(steps < 0, np.inf, steps), firsts, 11 if query.has_limit else np.inf)

    def flow():
        certify_field(maze, arcs, mw.flow_field(maze, starts, moves=moves, limit=limit), limit)

    def path(of=maze):
        route = native.route(parts_of(of).terrain, space, tuple(starts), tuple(goals), False)
        certify_path(maze, arcs, route, firsts, lasts, least, 1.01e-9 if len(goals) > 1 else 1e-11)

    def fewest_turns():
        route = native.route(terrain, space, tuple(starts), tuple(goals), True)
        if route and least * 1e-9 < arcs.costs.min(initial=np.inf):  # or the tolerance allows a loop
            certify_path(maze, arcs, route, firsts, lasts, least, 2.01e-9)

    def costs_at():
        found = native.costs_at(terrain, space, tuple(starts), tuple(goals), False)
        assert np.allclose(found, truth.ravel()[lasts], rtol=1e-11, atol=0)

    def region():
        found = native.region(terrain, space, tuple(starts))
        assert np.array_equal(found.as_grid(terrain.open_cells).unpack(), np.isfinite(truth))

    def stack():
        costs = None if maze.costs is None else maze.costs[None]
        (route,) = mw.solve_many(maze.walls[None], starts, goals, moves=moves, costs=costs, workers=1)
        certify_path(maze, arcs, route, firsts, lasts, least)

    def prepared():
        path(indexed(maze, moves))

    if len(goals) == 1:
        yield from (cost_map, step_map, flow)
        yield from [cost_map_backwards] * (maze.costs is not None and not maze.costs.all())
    if not query.has_limit:
        yield from (path, fewest_turns, costs_at, region)
        if len(starts) == len(goals) == 1:
            yield from [stack] * (terrain.world == PLAIN)
            yield from [prepared] * (maze.grid == "square")


def searches_for(seed, rules, kind, side):
    """The name of each search that answered, once for each answer."""
    names = []
    for job in jobs_for(random_query(np.random.default_rng(seed), rules, kind, side)):
        answered = []
        try:
            while not (answered and answered[-1] in GENERAL):
                job()
                assert kernel.last_search() not in answered, "it cannot be switched off"
                answered.append(kernel.last_search())
                kernel.switch_off(answered)
        except AssertionError as error:
            where = f"{job.__name__} by {kernel.last_search()}, searches_for{seed, rules, kind, side}"
            raise AssertionError(f"{where}: {error}") from error
        finally:
            kernel.switch_off([])
        names += answered
    return names


def long_run(seed):
    random = np.random.default_rng([seed, 1])
    kernel.set_portable(bool(seed % 2))
    while not can_combine(rules := tuple(random.choice(RULES, random.integers(6), replace=False).tolist())):
        pass
    side = random.choice([4, 12, 28, 60, 200], p=[0.2, 0.35, 0.3, 0.14, 0.01])
    try:
        certify_updates(seed, rules, kind := str(random.choice(MAPS)), int(side))
        return searches_for(seed, rules, kind, int(side))
    except AssertionError as error:
        print(error, flush=True)
        return ["WRONG"]


if __name__ == "__main__":
    tally, queries = Counter(), 0
    with ProcessPoolExecutor() as pool:
        while tally.total() < int(sys.argv[1]):
            for names in pool.map(long_run, range(queries, queries := queries + 2000), chunksize=50):
                tally.update(names)
    print(
        dict(tally.most_common()), f"{tally.total():,} answers on {queries:,} mazes, {tally['WRONG']} wrong", sep="\n"
    )
    sys.exit(bool(tally["WRONG"]))
