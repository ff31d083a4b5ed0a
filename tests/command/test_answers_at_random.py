"""Right answers in random layouts are never failed, and with one part spoiled they never pass."""

import random
from collections import Counter
from itertools import groupby, pairwise

import numpy as np
import pytest

import mazewalk as mw
from mazewalk._coursework.marking import Marker
from mazewalk._coursework.marks import Grade
from mazewalk._model.maze import parts_of
from mazewalk._search.check import Judge

OFFSETS = [(-1, 0), (1, 0), (0, -1), (0, 1)]
MOVES = [
    "U D L R",
    "N S W E",
    "u d l r",
    "up down left right",
    "North South West East",
    "↑ ↓ ← →",
    "^ v < >",
    "上 下 左 右",
    "arriba abajo izquierda derecha",
    "cima baixo esquerda direita",
    "вверх вниз влево вправо",
    "위 아래 왼쪽 오른쪽",
    "haut bas gauche droite",
    "oben unten links rechts",
]
CELLS = ["({},{})", "[{}, {}]", "{{{} {}}}", "[{}][{}]", "{},{}", "{}-{}", "row={}, col={}", "第{}行第{}列", "r{}c{}"]
LENGTHS = ["{}", "Steps: {}", "Shortest path length = {}", "Found a way in {} moves.", "Case #1: {}", "Answer:\n{}"]
LENGTHS += ["Time: 3 ms, distance: {}", "Enter the maze: {}", "最短路径长度:{}", "共{}步", "Pasos: {}", "Weglänge: {}"]
LENGTHS += ["Comprimento: {}", "Длина пути: {}", "이동 횟수: {}", "最短歩数は{}歩です", "Nombre de pas : {}"]
NO_PATH = ["No path", "-1", "NO", "The goal is unreachable.", "Path found: false", "Steps: -1", "没有找到路径"]
NO_PATH += ["No hay camino.", "Não existe caminho", "Пути нет", "경로가 없습니다", "経路が見つかりません"]
NO_PATH += ["Il n'y a pas de chemin", "Kein Weg gefunden"]
FOUND = ["Path found!", "YES", "Reachable: true", "找到路径", "Camino encontrado", "Путь найден", "Weg gefunden"]
TITLES = ["", "", "Path:", "Shortest path:", "路径:", "Camino:", "Путь:", "경로:", "Chemin :"]
CHATTER = [
    "=== Maze solver ===",
    "Visited cells: 17",
    "Max queue length: 3",
    "Time: 0.002 s",
    "Tiempo: 4 ms",
    "访问节点数:21",
    "Start: (0, 0)",
    "0 = open, 1 = wall",
    "Prints -1 if there is no path.",
    "Unreachable cells: 2",
    "Dead end at (1, 1), going back",
    "Searching from the top-left to the bottom-right",
    "--------------",
]
CRASHES = ["Segmentation fault (core dumped)", "IndexError: list index out of range", "main.c:3:1: error: expected ';'"]


def steps_in(walls):
    steps, wave = {(0, 0): 0}, [(0, 0)]
    for row, col in wave:
        for cell in ((row + down, col + across) for down, across in OFFSETS):
            if cell not in steps and min(cell) >= 0 and np.less(cell, walls.shape).all() and not walls[cell]:
                steps[cell] = steps[row, col] + 1
                wave.append(cell)
    return steps


def any_shortest_path(steps, goal, dice):
    path = [goal]
    while steps[path[-1]]:
        around = [(path[-1][0] + down, path[-1][1] + across) for down, across in OFFSETS]
        path.append(dice.choice([cell for cell in around if steps.get(cell) == steps[path[-1]] - 1]))
    return path[::-1]


def listed(items, dice, betweens):
    between, title = dice.choice([*betweens, "\n", "numbered"]), dice.choice(TITLES)
    if between == "numbered":
        form = dice.choice(["Step {}: {}", "{}. {}", "Paso {}: {}"])
        items, between = [form.format(number, item) for number, item in enumerate(items, 1)], "\n"
    return (title + ("\n" if between == "\n" else dice.choice(" \n")) + between.join(items)).strip()


def as_cells(path, dice, is_spoiled):
    path, at = list(path), dice.randrange(1, len(path) - 1)
    if is_spoiled:
        path[at : at + 1] = dice.choice([[], [(path[at][0] + 2, path[at][1])], [path[at], path[at - 1], path[at]]])
    form = dice.choice(CELLS)
    return listed([form.format(*cell) for cell in path[:: dice.choice([1, 1, -1])]], dice, [" ", " -> ", "; ", " → "])


def as_moves(path, dice, is_spoiled):
    moves = [OFFSETS.index((there[0] - here[0], there[1] - here[1])) for here, there in pairwise(path)]
    if is_spoiled:
        at = dice.randrange(len(moves))
        moves[at : at + 1] = dice.choice([[], [moves[at]] * 2, [moves[at] ^ 1]])
    names = dice.choice(MOVES).split()
    if dice.random() < 0.15:
        return "Moves: " + ", ".join(f"{names[move]} x{len(list(run))}" for move, run in groupby(moves))
    return listed([names[move] for move in moves], dice, [" ", ", ", *[""] * (len(names[0]) == 1)])


def as_table(table, dice, title, wall):
    width = max(len(cell) for row in table for cell in row)
    rows = [[cell.rjust(width) for cell in row] for row in table]
    layout = dice.choice(["plain", "plain", "list", "numbered", "framed", "ruled", *["packed"] * (width == 1)])
    if layout == "framed":
        wall = wall.rjust(width)
        rows = [[wall, *row, wall] for row in ([wall] * len(rows[0]), *rows, [wall] * len(rows[0]))]
    lines = [("" if layout == "packed" else " ").join(row) for row in rows]
    if layout == "list":
        lines = [str([cell.strip() or " " for cell in row]) for row in rows]
    if layout == "numbered":
        header = "   " + " ".join(str(col % 10).rjust(width) for col in range(len(rows[0])))
        lines = [header, *(f"{number}: {line}" for number, line in enumerate(lines))]
    if layout == "ruled":
        rule = "+" + ("-" * (width + 2) + "+") * len(rows[0])
        lines = [rule, *(line for row in rows for line in ("| " + " | ".join(row) + " |", rule))]
    return "\n".join([title, *lines])


def as_drawing(walls, path, dice, is_spoiled):
    wall, floor, mark = dice.choice(["#.*", "10*", "# o", "█·●", "102", "X_+"])
    table = np.where(walls, wall, floor)
    table[tuple(np.transpose(path))] = mark
    if dice.random() < 0.4:
        table[path[0]], table[path[-1]] = "SE"
    if is_spoiled:
        cell = dice.choice([cell for cell in np.ndindex(walls.shape) if cell not in (path[0], path[-1])])
        table[cell] = floor if cell in path else mark
    return as_table(table.tolist(), dice, dice.choice(TITLES), wall)


def as_step_map(walls, steps, dice, is_spoiled):
    wall, unreached = dice.choice([("0", "0"), ("-1", "-1"), ("#", "."), ("inf", "inf")])
    table = [
        [str(steps.get((r, c), wall if it else unreached)) for c, it in enumerate(row)] for r, row in enumerate(walls)
    ]
    if is_spoiled:
        row, col = dice.choice(list(steps)[1:])
        table[row][col] = str(steps[row, col] + dice.choice([1, 2, 5]))
    return as_table(table, dice, dice.choice(["", "Distances:", "步数:"]), wall)


def answers(seed):
    """A maze, a right answer, and the same with one part spoiled."""
    dice = random.Random(seed)
    shape = dice.randint(4, 9), dice.randint(4, 12)
    walls = np.array(mw.generate(*shape, kind="scatter", seed=seed, solvable=dice.random() < 0.7).walls)
    steps, goal = steps_in(walls), (shape[0] - 1, shape[1] - 1)
    if goal in steps:
        path = any_shortest_path(steps, goal, dice)
        parts = [
            lambda dice, bad: as_cells(path, dice, bad),
            lambda dice, bad: as_moves(path, dice, bad),
            lambda dice, bad: as_drawing(walls, path, dice, bad),
            lambda dice, bad: as_step_map(walls, steps, dice, bad),
            lambda dice, bad: dice.choice(LENGTHS).format(steps[goal] + bad * dice.choice([-2, -1, 1, 2, 7])),
        ]
        parts = dice.sample(parts, dice.randint(1, 4))
        parts += [lambda dice, bad: dice.choice(NO_PATH if bad else FOUND)] * (dice.random() < 0.3)
    else:
        parts = [lambda dice, bad: dice.choice(FOUND if bad else NO_PATH)] * dice.randint(1, 2)
        parts += [lambda dice, bad: as_step_map(walls, steps, dice, bad)] * (len(steps) > 4 and dice.random() < 0.5)
    parts += [lambda dice, bad: dice.choice(CRASHES if bad else CHATTER)] * dice.randint(0, 2)
    dice.shuffle(parts)
    spoiled, between = dice.randrange(len(parts)), dice.choice(["\n", "\n\n"])
    echo = [as_table(walls.astype(int).astype(str).tolist(), dice, "Maze:", "1")] * (dice.random() < 0.3)
    right, wrong = (
        between.join([*echo, *(part(random.Random(seed * 9 + at), at == bad) for at, part in enumerate(parts))])
        for bad in (None, spoiled)
    )
    return mw.Maze(walls), right, wrong


def grades(seed):
    maze, right, wrong = answers(seed)
    marker = Marker(Judge(maze, None, None, None, parts_of(maze).frame))
    return marker.mark(right).grade, marker.mark(wrong).grade


@pytest.mark.parametrize("first", range(0, 750, 250))
def test_random_answers(first):
    found = {seed: grades(seed) for seed in range(first, first + 250)}
    assert [seed for seed, (right, _) in found.items() if right is Grade.WRONG] == []
    assert [seed for seed, (_, wrong) in found.items() if wrong is Grade.RIGHT] == []
    assert Counter(right for right, _ in found.values())[Grade.RIGHT] >= 240
