import math
import pickle

import numpy as np
import pytest
from puzzle_oracle import compare, compare_keys, random_puzzle

import mazewalk as mw
from mazewalk._engines import active
from mazewalk._search import between_keys

VAULT = mw.parse("b.A.S.a\n##B####\n..E....", keys=True)
OPEN = np.zeros((3, 5))


@pytest.mark.parametrize(("kind", "count"), [("any", 130), ("large", 40), ("keys", 90)])
def test_against_a_graph_of_all_states(kind, count):
    found = [compare_keys(seed) if kind == "keys" else compare(seed, kind) for seed in range(count)]
    assert count / 3 < sum(found) < count


@pytest.mark.parametrize(
    ("text", "rules", "cost"),
    [
        ("S..\n..E", {"turn_cost": 10}, 13),
        ("S..\n..E", {"turn_cost": 10, "heading": "L"}, 23),
        ("S..\n..E", {"turn_cost": 10, "heading": "R", "moves": 8}, 6 + math.sqrt(2)),
        ("E.S", {"turn_cost": 10, "heading": "R"}, 22),
        ("S...E\n.....", {"run": (1, 3)}, 6),
        ("S.E", {"run": (3, None)}, None),
        ("S.E.", {"slide": True}, None),
        ("S.E#\n....", {"slide": True}, 2),
        ("S#..E", {"slide": True, "break_walls": 1}, 4),
        ("S##E", {"break_walls": 1}, None),
        ("SAE", {"break_walls": 1}, None),
        ("SA\n.E", {"moves": 8}, 2),
        ("a.S.E", {"collect": True}, 6),
    ],
)
def test_each_rule_by_hand(text, rules, cost):
    route = mw.solve(mw.parse(text, keys=True), moves=mw.Walker(**rules))
    assert (route and route.cost) == (cost and pytest.approx(cost))


def test_a_slide_round_the_world_never_ends():
    ring = mw.Maze([[0, 0, 0]], wrap="left-right")
    assert mw.solve(ring, moves=mw.Walker(slide=True)) is None
    assert mw.solve(ring, moves=mw.Walker(run=(7, 10**12))).steps == 7


@pytest.mark.parametrize("doors", [0, 12])
def test_26_keys_in_a_perfect_maze(doors):
    maze, random = mw.generate(41, 41, seed=3), np.random.default_rng(3)
    steps = mw.step_map(maze)
    cells = sorted(map(tuple, random.choice(np.argwhere(steps > 0), 26 + doors, False).tolist()), key=steps.item)
    keys = {str(at): [cell] for at, cell in enumerate(cells[:26])}
    locked = maze.replace(keys=keys, doors={str(at): [cell] for at, cell in enumerate(cells[26:])})
    route = mw.solve(locked, moves=mw.Walker(collect=True))
    tree = {cell for goal in (*cells[:26], *maze.goals) for cell in mw.solve(maze, goal=goal)}
    least = 2 * (len(tree) - 1) - mw.solve(maze).steps
    assert set(cells[:26]) <= set(route) and (route.steps >= least if doors else route.steps == least)


def test_from_key_to_key_is_as_cheap_as_from_cell_to_cell(kernel, monkeypatch):
    for seed in range(40):
        random = np.random.default_rng(seed)
        maze = mw.generate(15, 15, kind=["perfect", "braid"][seed % 2], seed=seed)
        cells = random.choice(np.argwhere(~maze.walls), (2, 9), False)[:, :, None]
        costs = [None, random.uniform(1, 2, maze.shape)][seed % 3 == 0]
        maze = maze.replace(keys=dict(zip("abcdefghi", cells[0], strict=True)), costs=costs)
        maze, found = maze.replace(doors=dict(zip("abcde"[: seed % 6], cells[1], strict=False))), []
        for cost_of_a_leg in (math.inf, -math.inf):
            monkeypatch.setattr(between_keys, "_CELLS_A_LEG", cost_of_a_leg)
            found.append(route.cost if (route := mw.solve(maze, moves=mw.Walker(collect=seed % 4 > 0))) else -1)
        assert found[0] == pytest.approx(found[1], 1e-9), seed


def test_values_survive_copies(tmp_path):
    for seed in range(40):
        maze, walker = random_puzzle(np.random.default_rng(seed))
        mw.save(maze, tmp_path / "maze.npz")
        assert maze == pickle.loads(pickle.dumps(maze)) == mw.load(tmp_path / "maze.npz")
        assert {walker} == {pickle.loads(pickle.dumps(walker))}
    assert VAULT.replace(keys=None) != VAULT and VAULT.replace(doors=None).doors is None
    assert VAULT.replace(heights=np.eye(3, 7)) != VAULT.replace(heights=2 * np.eye(3, 7))
    route = mw.solve([[0, 1, 0]], moves=mw.Walker(break_walls=1))
    assert pickle.loads(pickle.dumps(route)).broken.tolist() == [[0, 1]] and mw.solve(OPEN).broken.shape == (0, 2)


def test_many_at_once():
    walker, stack = mw.Walker(break_walls=1), np.array([[[0, 1, 1, 0]], [[0, 0, 1, 0]]])
    maze = mw.Maze(stack[1])
    assert mw.solve(maze) is None  # which it remembers
    for mazes in (stack, list(stack)):
        assert [it and it.steps for it in mw.solve_many(mazes, (0, 0), (0, 3), moves=walker)] == [None, 3]
    assert mw.solve_many(maze, (0, 0), (0, 3), moves=walker)[0].steps == 3
    assert [it and it.steps for it in mw.solve_many(VAULT, [(0, 4), (0, 0)], (2, 2))] == [12, None]


@pytest.mark.parametrize(("maze", "moves"), [(VAULT, None), (mw.Maze(OPEN), mw.Walker(slide=True))])
@pytest.mark.parametrize(
    "call",
    [
        mw.step_map,
        mw.flow_field,
        mw.count_paths,
        mw.diagnose,
        mw.prepare,
        lambda maze, moves: mw.cost_matrix(maze, [(0, 0)], moves=moves),
        lambda maze, moves: mw.solve(maze, moves=moves, fewest_turns=True),
        lambda maze, moves: mw.solve(maze, moves=moves, nearest=True),
        lambda maze, moves: mw.solve(maze, moves=moves, via=[(0, 0)]),
        lambda maze, moves: mw.solve_many(maze, (0, 0), (0, 1), moves=moves, fewest_turns=True),
        lambda maze, moves: mw.smooth(maze, mw.solve(maze, moves=moves)),
    ],
)
def test_what_cannot_honour_a_rule_raises(call, maze, moves):
    with pytest.raises(mw.MazeError, match=r"cannot honour|would ignore"):
        call(maze, moves=moves)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: mw.trace(VAULT), "doors"),
        (lambda: mw.explain(VAULT), "doors"),
        (lambda: mw.worksheet(VAULT), "doors"),
        (lambda: mw.visible(VAULT, (0, 0), (0, 6)), "door"),
        (lambda: mw.inflate(VAULT, 1), "walker of one cell"),
        (lambda: mw.inflate(OPEN, 1).replace(doors={"a": (0, 0)}), "walker of one cell"),
        (lambda: mw.cost_maps([OPEN], (0, 0), moves=mw.Walker(slide=True)), "slide"),
        (lambda: mw.solve(OPEN, moves=mw.Walker(climb=1)), "the maze has none"),
        (lambda: mw.solve(mw.Maze(OPEN, grid="hex-odd-r"), moves=mw.Walker(heading="R")), "for square grids"),
        (lambda: mw.solve(mw.Maze(OPEN, links=[((0, 0), (1, 1))]), moves=mw.Walker(slide=True)), "no links"),
        (lambda: mw.solve(OPEN, moves=mw.Walker([(0, 1)], turn_cost=1)), "4 or 8 moves"),
        (lambda: mw.solve(OPEN, moves=mw.Walker(turn_cost=1e308, heading="U")), "more than a float"),
        (lambda: mw.Walker(turn_cost=-1), "turn_cost"),
        (lambda: mw.Walker(run=(3, 2)), "run"),
        (lambda: mw.Walker(heading="up"), "U, L, D, R"),
        (lambda: mw.Walker(break_walls=1.5), "whole number"),
        (lambda: mw.Maze(OPEN, keys={str(at): (0, 0) for at in range(27)}), "at most 26"),
        (lambda: mw.Maze(OPEN, keys=[(0, 0)]), "from names to cells"),
        (lambda: mw.Maze(OPEN, heights=OPEN + np.nan), "no finite height"),
    ],
)
def test_what_is_refused(call, words):
    with pytest.raises(mw.MazeError, match=words):
        call()


def test_a_walker_without_rules_is_its_moves():
    hills = mw.Maze(OPEN, keys={"a": (0, 0)}, heights=OPEN)
    assert mw.step_map(hills, moves=mw.Walker(8, heading="U")).max() == 4


@pytest.mark.parametrize(
    ("maze", "rules", "path", "words"),
    [
        (VAULT, {}, "LL", "Move 2, from (0,3) to (0,2), enters the door 'a' without its key."),
        (VAULT.replace(doors=None), {"collect": True}, "LLDD", "ends without the key 'a'"),
        (mw.parse("SA\n.E", keys=True), {"moves": 8}, ["DR"], "cuts the corner of a shut door"),
        (OPEN, {"run": (2, 3)}, "RD", "turns after a run of 1 move, and the least run is 2"),
        (OPEN, {"run": (2, 3)}, "RRRR", "the longest run is 3"),
        (OPEN, {"run": (2, 3)}, "RRL", "no run may reverse"),
        (OPEN, {"run": (3, 4)}, "RRRRDD", "ends after a run of 2 moves"),
        (OPEN, {"slide": True}, "RDL", "turns in the middle of a slide"),
        (OPEN, {"slide": True}, "RD", "legal and shortest, at 6 steps"),
        (mw.parse("S.E."), {"slide": True}, "RR", "ends in the middle of a slide"),
        ([[0, 1, 1, 0]], {"break_walls": 1}, "RRR", "it may break only 1"),
        (mw.Maze([[0, 0]], heights=[[0, 2]]), {"climb": 1}, "R", "climbs by 2, and the most climb is 1"),
        (mw.Maze([[0, 0]], heights=[[2, 0]]), {"drop": 1}, "R", "drops by 2"),
        (OPEN, {"turn_cost": 5}, "RDRRRD", "a cost of 21: 10 more"),
    ],
)
def test_check_names_the_rule(maze, rules, path, words):
    assert words in mw.check(maze, path, moves=mw.Walker(**rules)).message


@pytest.mark.parametrize("search", [mw.solve, mw.cost_map, mw.detour_map])
def test_the_limit_on_states(monkeypatch, search):
    monkeypatch.setattr(active, "MOST_STATES", 500)
    monkeypatch.setattr("mazewalk._engines.python.puzzles.MOST_STATES", 500)
    maze = mw.Maze(
        np.zeros((9, 9)), keys={str(at): (at, 1) for at in range(9)}, doors={str(at): (at, 8) for at in range(9)}
    )
    with pytest.raises(mw.MazeError, match="over 500 states"):
        search(maze, moves=mw.Walker(turn_cost=1, collect=True))
