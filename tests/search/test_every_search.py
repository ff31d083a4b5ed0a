"""Every search in the kernel, with every rule that it takes, alone and in pairs."""

import os
from itertools import chain, islice

import numpy as np
import pytest
from certificates import certify_map, certify_path, flat, moves_of

import mazewalk as mw

if mw.engine() != "native":
    pytest.skip("the kernel is not in use", allow_module_level=True)

from every_search import GENERAL, GROUPS, MAPS, RULES, certify_updates, searches_for, singles_and_pairs

from mazewalk._engines import native

STRIDE = int(os.environ.get("MAZEWALK_TEST_STRIDE", 1))  # an emulator has time only for a sample
COSTS, SPACINGS = GROUPS[2:4]
IDLE = ["equal costs", "even spacing", "mean"]
PRICES = [*COSTS, *SPACINGS, "mean"]  # which a step map ignores
UNCUT = ["diagonals", "diagonal cost"]
FLAT = [*UNCUT, "one wall", "cut corners", "straight offsets", "all offsets", *PRICES]


def paid(rules):
    return [rule for rule in rules if rule != "zero costs"]


# A tuned search, a kind and size of map that it is chosen on, the rules that it needs, and the others that it takes.
TUNED = [
    ("greedy walk", "open", 12, [()], [*IDLE, "straight offsets"]),
    ("bit-parallel", "perfect", 20, [()], [*COSTS, *UNCUT, "straight offsets"]),
    ("Hanan grid", "magnified", 90, [()], [*PRICES, "straight offsets"]),
    ("Hadlock", "scatter", 40, [()], [*PRICES, "straight offsets"]),
    ("rooms", "perfect", 40, [()], [*PRICES, *UNCUT, "straight offsets"]),
    ("Lee", "scatter", 40, [()], [*FLAT, "starts", "limit"]),
    ("Lee", "scatter", 40, [("goals",)], [*IDLE, "straight offsets", "starts"]),
    ("flood fill", "scatter", 40, [()], [*FLAT, "starts", "goals"]),
    ("jump point", "rooms", 70, [("diagonals",), ("diagonal cost",)], IDLE),
    ("sweeps", "scatter", 40, [("diagonals",), ("float costs",), ("uneven spacing",)], [*FLAT, "starts", "limit"]),
    (
        "sweeps",
        "scatter",
        40,
        [("wrap", "diagonals"), ("links", "float costs"), ("hex", "whole costs"), ("wrap", "links", "whole costs")],
        [*FLAT, "starts", "limit"],
    ),
    ("Hadlock in a cube", "scatter", 40, [("cube",)], [*PRICES, "straight offsets"]),
    ("bidirectional", "scatter", 24, [("float costs", "wrap")], RULES[: RULES.index("starts")]),
    (
        "dense Dijkstra",
        "scatter",
        24,
        [("cube", "diagonals"), ("cube", "cut corners"), ("cube", "all offsets", "float costs")],
        paid([*PRICES, "starts"]),
    ),
    ("hierarchy", "perfect", 40, [()], [*IDLE, *UNCUT, "straight offsets"]),
    ("landmarks", "scatter", 60, [("float costs",), ("cut corners",)], paid(FLAT)),
]


def test_the_table_has_every_tuned_search(kernel):
    assert {row[0] for row in TUNED} | GENERAL == set(kernel.searches())


@pytest.mark.parametrize(("search", "kind", "side", "needs", "takes"), TUNED, ids=[row[0] for row in TUNED])
def test_a_tuned_search_with_its_rules(either_code_path, kernel, search, kind, side, needs, takes):
    if search == "bit-parallel" and not kernel.uses_vectors():
        pytest.skip("it needs AVX2")
    cases = enumerate(it for needed in needs for it in singles_and_pairs(takes, needed))
    for number, rules in islice(cases, 0, None, STRIDE):
        seeds = range(20 * number, 20 * number + 20)
        assert any(search in searches_for(seed, rules, kind, side) for seed in seeds), f"not chosen for {rules}"


def test_every_pair_of_rules_and_nothing_is_taken_unlisted(either_code_path):
    for number, rules in enumerate(singles_and_pairs(RULES)):
        kind = MAPS[number % len(MAPS)]
        for search in set(searches_for(number, rules, kind, 28)) - GENERAL:
            listed = {rule for name, _, _, needs, takes in TUNED if name == search for rule in chain(takes, *needs)}
            # A map may serve for several goals. Where no diagonal can be taken, the rules reduce to four moves.
            assert set(rules) <= {*listed, "goals", *UNCUT * (kind in ("perfect", "braid"))}, search


def test_a_field_follows_changes_with_every_pair_of_rules(monkeypatch):
    searched, search = [], native.flow
    monkeypatch.setattr(native, "flow", lambda *given: searched.append(1) or search(*given))
    cases = singles_and_pairs(RULES)
    for number, rules in enumerate(cases):
        certify_updates(number, rules, MAPS[number % len(MAPS)], 20)
    assert len(searched) < 2.5 * len(cases), "each case needs two new searches, and its four updates seldom need one"


def test_each_rule_on_a_large_grid(either_code_path):
    for number, rule in enumerate(RULES):
        assert GENERAL & set(searches_for(number, (rule,), MAPS[1 + number % 5], 220))


def test_a_certificate_catches_wrong_answers():
    maze = mw.Maze([[0, 0, 0], [0, 1, 0], [0, 0, 0]], costs=[[1, 1, 1], [2, 1, 1], [1, 1, 1]])
    moves, totals, ends = moves_of(maze, 4), mw.cost_map(maze, (0, 0)), flat(maze, [(0, 0), (2, 2)])
    certify_map(moves, totals, [0])
    for change, fault in ((0.5, "lowers"), (-0.5, "explains"), (np.inf, "reached")):
        with pytest.raises(AssertionError, match=fault):
            certify_map(moves, totals + np.diag([0, 0, change]), [0])
    for route in (None, mw.solve(maze, via=[(2, 0)]), mw.solve(np.zeros((3, 3)), via=[(1, 1)])):
        with pytest.raises(AssertionError):
            certify_path(maze, moves, route, ends[:1], ends[1:], totals[2, 2])
