"""Scores the picture reader on labelled pictures, and draws a contact sheet.

    python tools/score_pictures.py FOLDER/expected.tsv --made 100 --sheet sheet.png

A table has the columns file, start, goal and steps. The ends are pixels ROW,COL in either order. Steps are pixels too,
`none` for no path, or `?` if unknown. Each file lies beside its table.
"""

import argparse
import csv
import io
import math
import warnings
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import hard_pictures
import maze_pictures
from PIL import Image, ImageDraw, ImageOps

import mazewalk as mw

VERDICTS = {"right": "#207020", "doubted": "#b07000", "refused": "#404040", "silently wrong": "#d00000"}
_ENDS_SLACK, _STEPS_SLACK = 0.05, 0.1  # of the picture's diagonal, and of the steps
_TILE, _CAPTION, _COLUMNS, _TILES_A_SHEET = 400, 30, 4, 12


class Labelled(NamedTuple):
    name: str
    file: bytes
    start: tuple[int, ...]
    goal: tuple[int, ...]
    steps: str


class Result(NamedTuple):
    verdict: str
    detail: str
    maze: mw.Maze | None = None
    route: mw.Route | None = None


def from_table(table: Path):
    for row in csv.DictReader(table.read_text("utf-8").splitlines(), delimiter="\t"):
        path = table.parent / Path(row["file"]).name
        start, goal = (tuple(map(int, row[end].split(","))) for end in ("start", "goal"))
        yield Labelled(path.name, path.read_bytes(), start, goal, row["steps"])


def made(seed: int) -> Labelled:
    style = maze_pictures.random_style(seed)
    file, start, goal, steps, _ = maze_pictures.make(style, seed)
    return Labelled(f"{seed} {style.outline}, {style.ends}", file, start, goal, str(steps).lower())


def hard(seed: int) -> Labelled:
    kind = list(hard_pictures.KINDS)[seed % len(hard_pictures.KINDS)]
    file, start, goal, steps, _ = hard_pictures.make_hard(kind, seed)
    return Labelled(f"{seed} {kind}", file, start, goal, str(steps).lower())


def judge(picture: Labelled) -> Result:
    """Any warning makes an answer doubted, even a right one; but a true "no path" always has one."""
    maze = None
    with warnings.catch_warnings(record=True) as doubts:
        warnings.simplefilter("always")
        try:
            maze = mw.load(io.BytesIO(picture.file))
            route = mw.solve(maze)
        except mw.MazeError as error:
            return Result("refused", str(error), maze)
    ends = route.cells[[0, -1]].tolist() if route else [*maze.starts[:1], *maze.goals[:1]]
    slack = _ENDS_SLACK * math.hypot(*maze.shape)
    has_ends = len(ends) < 2 or any(
        max(map(math.dist, order, (picture.start, picture.goal))) <= slack for order in (ends, ends[::-1])
    )
    if route is None or not picture.steps.isdigit():
        has_steps = (route is None) == (picture.steps == "none")
    else:
        has_steps = abs(route.steps - int(picture.steps)) <= _STEPS_SLACK * int(picture.steps)
    detail = f"{route.steps if route else 'none'} steps for {picture.steps}" + f", ends {ends}" * (not has_ends)
    if doubts and not (route is None and has_ends and has_steps and len(doubts) == 1):
        return Result("doubted", f"{detail}: {doubts[0].message}", maze, route)
    return Result("right" if has_ends and has_steps else "silently wrong", detail, maze, route)


def tile(picture: Labelled, result: Result) -> Image.Image:
    shown = picture.file if result.maze is None else mw.draw(result.maze, result.route)._repr_png_()
    image = Image.new("RGB", (_TILE, _TILE + _CAPTION), VERDICTS[result.verdict])
    image.paste(ImageOps.contain(Image.open(io.BytesIO(shown)).convert("RGB"), (_TILE - 8,) * 2), (4, _CAPTION))
    ImageDraw.Draw(image).text((4, 1), f"{picture.name}\n{result.verdict}: {result.detail}", "white", spacing=2)
    return image


def write_sheets(tiles: list[Image.Image], path: Path) -> None:
    for number, first in enumerate(range(0, len(tiles), _TILES_A_SHEET), 1):
        page, height = tiles[first : first + _TILES_A_SHEET], _TILE + _CAPTION
        sheet = Image.new("RGB", (_COLUMNS * _TILE, math.ceil(len(page) / _COLUMNS) * height), "white")
        for index, image in enumerate(page):
            sheet.paste(image, (index % _COLUMNS * _TILE, index // _COLUMNS * height))
        sheet.save(path if number == 1 else path.with_stem(f"{path.stem}-{number}"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("tables", nargs="*", type=Path)
    parser.add_argument("--made", type=int, default=0, metavar="COUNT", help="also score so many made pictures")
    parser.add_argument("--hard", type=int, default=0, metavar="COUNT", help="and so many whose ends are hard to find")
    parser.add_argument("--seed", type=int, default=0, help="of the first made picture")
    parser.add_argument("--sheet", type=Path, help="the contact sheet; further pages are numbered")
    arguments = parser.parse_args()
    sets = {str(table): from_table(table) for table in arguments.tables}
    for maker, count in ((made, arguments.made), (hard, arguments.hard)):
        if count:
            sets[maker.__name__] = map(maker, range(arguments.seed, arguments.seed + count))
    tiles = []
    for name, pictures in sets.items():
        counts: Counter[str] = Counter()
        for picture in pictures:
            result = judge(picture)
            counts[result.verdict] += 1
            if result.verdict != "right":
                print(f"  {result.verdict}: {picture.name}: {result.detail}")
            if arguments.sheet:
                tiles.append(tile(picture, result))
        print(f"{name}: " + ", ".join(f"{counts[verdict]} {verdict}" for verdict in VERDICTS), flush=True)
    if arguments.sheet:
        write_sheets(tiles, arguments.sheet)


if __name__ == "__main__":
    main()
