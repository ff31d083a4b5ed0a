"""Finds lists of cells and of moves."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby, pairwise
from typing import Generic, NamedTuple, TypeVar

from .._support.types import Cell
from .page import TAKEN, Page, Task, is_about_the_search
from .words import WORD, Meanings, directions, meanings, spellings

_Item = TypeVar("_Item")
_AXES = ("layer", "row", "col")
ARROWS = dict(zip("↑↓←→⬆⬇⬅➡▲▼◀▶^v<>", "UDLR" * 4, strict=True))
_TOKEN = re.compile(rf"{WORD.pattern}|[↑↓←→⬆⬇⬅➡▲▼◀▶^]|(?<![-=])[<>](?![-=])")
_KEY = re.compile(r"\([^()/]{0,40}/[^()]{0,40}\)")  # such as (U/D/L/R)
_END_OF_A_CELL = r"(?:(?: *, *\d{1,5})? *[)\]}>]|(?= *, *'?[^\W\d]{1,9}'?[)\]}>]))"  # a move may follow in its brackets
_PROSE = re.compile(r"[^\W\dx]|=")
_COUNT_BEFORE = re.compile(r"(?<![\d.])(\d{1,3}) ?[x×]? ?(?:[^\W\d]+ ){0,3}$")
_COUNT_AFTER = re.compile(r" ?[x×*(]? ?(\d{1,3})(?![\d:]|\.\d)")
_NEAR = 30  # characters from a move to its count
_FEWEST = {"udlr": 4, "nesw": 6}  # small letters; fewer may spell a word


class Listing(NamedTuple, Generic[_Item]):
    """The items of one or more lines."""

    line: int
    items: list[_Item]
    label: Meanings
    is_upright: bool  # with one move to a line


class Cells(NamedTuple):
    listing: Listing[Cell]
    names_x: bool  # which may be the row or the column


class Moves(NamedTuple):
    listing: Listing[str]
    is_plain: bool  # there is no doubt that these are all the moves, and nothing else


class Move(NamedTuple):
    letters: str
    line: int
    span: tuple[int, int]


def take_paths(page: Page, task: Task) -> tuple[list[Cells], list[Moves]]:
    """The cells are joined into lists last, since moves may stand among them."""
    found = [(pattern, _take_spelling(page, pattern, task)) for pattern in _spellings(len(task.shape))]
    moves = list(_take_moves(page, task))
    listings = ((pattern, it) for pattern, by_line in found for it in _cell_listings(page, by_line, task))
    return [Cells(listing, "x" in pattern.groupindex) for pattern, listing in listings], moves


@cache
def _spellings(axes: int) -> list[re.Pattern[str]]:
    layer, row, col = (rf"(?P<{axis}>-?\d{{1,9}})" for axis in _AXES)
    numbers = [layer, row, col][-axes:]
    row_word, col_word = spellings("row"), spellings("column")
    with_names = [
        rf"(?<![a-z])(?P<x>x)\W{{1,3}}?{col}\W{{1,4}}y\W{{1,3}}?{row}",
        rf"(?<![a-zа-я])(?:{row_word})\W{{0,3}}?{row}\W{{0,4}}(?:{col_word})\W{{0,3}}?{col}",
        rf"{row} ?(?:{row_word})[\W第]{{0,3}}{col} ?(?:{col_word})",
    ]
    in_brackets = r"[(\[{<] *" + r"(?: *[,;|:] *| +|\] ?\[)".join(numbers) + _END_OF_A_CELL
    bare = [rf"(?<![\w.{it[0]}])" + it.join(numbers) + rf"(?!\w|[.{it[0]}]\d)" for it in (", ?", "-", ":", "/", ";")]
    spaced = r"(?:^|(?<=[>→;:,|.)])) *+" + " +".join(numbers) + r"(?= *+(?:$|[-=→;,|]))"
    numbered = r"^[ |]*+\d++[ |,]++" + "[ |,]++".join(numbers) + "[ |]*+$"
    patterns = [*with_names * (axes == 2), in_brackets, *(f"(?P<bare>){it}" for it in (numbered, *bare, spaced))]
    return [re.compile(pattern, re.IGNORECASE | re.MULTILINE) for pattern in patterns]


def _take_spelling(page: Page, pattern: re.Pattern[str], task: Task) -> dict[int, list[Cell]]:
    if not pattern.search("\n".join(page.lines)):
        return {}
    axes, is_bare = _AXES[-len(task.shape) :], "bare" in pattern.groupindex
    found = {
        line: [it for it in pattern.finditer(text) if not is_bare or _may_be_a_cell(it.group(*axes), task)]
        for line, text in enumerate(page.lines)
    }
    found = {line: matches for line, matches in found.items() if matches}
    if is_bare and sum(map(len, found.values())) < 2:
        return {}
    for line, matches in found.items():
        page.take(line, [it.span() for it in matches])
    return {line: [tuple(map(int, it.group(*axes))) for it in matches] for line, matches in found.items()}


def _may_be_a_cell(numbers: tuple[str, ...], task: Task) -> bool:
    """With no brackets, other numbers look the same: the maze's size, 0,25 s or 12:05."""
    cell = tuple(map(int, numbers))
    is_near = all(-1 <= at <= size for at, size in zip(cell, task.shape, strict=True))
    return is_near and tuple(map(str, cell)) == numbers and (cell != task.shape or cell in task.ends)


def _cell_listings(page: Page, by_line: dict[int, list[Cell]], task: Task) -> Iterator[Listing[Cell]]:
    def only_names_ends(line: int) -> bool:
        cells, text = by_line[line], page.lines[line]
        is_a_value = page.label(line) & {"path", "end"} == {"path"} and re.search(
            f"[:=][^\\w:]*{TAKEN}[^\\w:]*$|^\\W*$", text
        )
        return len(cells) <= 2 and set(cells) <= {*task.ends, task.shape} and bool(WORD.search(text)) and not is_a_value

    mentions = {line: cells for line, cells in by_line.items() if only_names_ends(line)}
    for listing, last in _listings(page, {line: by_line[line] for line in by_line if line not in mentions}):
        cells = listing.items
        if listing.is_upright:  # its first and last lines may have words of their own
            if cells[0] not in task.ends and len(before := mentions.get(_next_line(page, listing.line, -1), [])) == 1:
                cells = before + cells
            elif cells[0] not in task.ends and _is_a_first_move(page.printed[listing.line], page.lines[listing.line]):
                cells = [task.start, *cells]
            if cells[-1] not in task.ends:
                cells = cells + mentions.get(_next_line(page, last, 1), [])[:1]
            if max(len(by_line.get(line, ())) for line in (listing.line, last)) == 2:  # each line is from and to
                cells = cells[:1] + [there for here, there in pairwise(cells) if here != there]
        yield listing._replace(items=cells)


def _is_a_first_move(printed: str, left: str) -> bool:
    """Such a line names only the cell that it leads to."""
    return re.findall(r"\d+", left) == ["1"] or any(map(directions, WORD.findall(printed)))


def _next_line(page: Page, line: int, way: int) -> int:
    """Past one that holds nothing but a move or an arrow."""
    beyond = page.lines[line + way] if 0 <= line + way < len(page.lines) else ""
    return line + way * (
        2 if beyond.strip() and not re.search(r"\w", beyond) and len(page.printed[line + way].split()) < 3 else 1
    )


def _listings(page: Page, by_line: dict[int, list[_Item]]) -> Iterator[tuple[Listing[_Item], int]]:
    """Joins the lines that go on from each other. Also gives each list's last line."""
    runs: list[list[int]] = []
    for line, items in by_line.items():
        last = runs[-1][-1] if runs else -9
        is_short, was_short = len(items) <= 2, len(by_line.get(last, ())) <= 2
        if line - last > 1 and (line != _next_line(page, last, 1)):
            goes_on = False
        elif WORD.search(page.lines[line]):
            own, first = meanings(page.lines[line]), page.label(runs[-1][0])
            is_alike = is_about_the_search(own) == is_about_the_search(first) and ("path" in own) <= ("path" in first)
            goes_on = is_short and was_short and is_alike
        else:
            goes_on = is_short or not was_short
        runs += [] if goes_on else [[]]
        runs[-1].append(line)
    for run in runs:
        is_upright = len(run) > 1 and all(len(by_line[line]) <= 2 for line in run)
        label = page.label(run[0]) | (meanings(page.heading(run[0])) if is_upright else frozenset())
        yield Listing(run[0], [item for line in run for item in by_line[line]], label, is_upright), run[-1]


def _take_moves(page: Page, task: Task) -> Iterator[Moves]:
    """Each item is a word's worth of letters."""
    alphabets: dict[str, dict[int, list[Move]]] = {}
    for line, text in enumerate(page.lines):
        if meanings(text) & {"corner", "if"}:
            value = text.rpartition(":")[2]
            text = "" if meanings(value) & {"corner", "if"} else value.rjust(len(text))
        for found in _TOKEN.finditer(_KEY.sub(lambda key: " " * len(key[0]), text)):
            alphabet, letters = _as_moves(found[0], task.is_plain)
            if letters:
                alphabets.setdefault(alphabet, {}).setdefault(line, []).append(Move(letters, line, found.span()))
        arrows = alphabets.get("arrows", {})
        if len(arrows.get(line, ())) > 2 and TAKEN in text and len({move.letters for move in arrows[line]}) == 1:
            del arrows[line]  # they join cells
    # A list's own words must not count as its label, so all are taken first, and put back if they are no list.
    for alphabet in sorted(alphabets, key=lambda name: name != "words"):
        kept = list(page.lines)
        for line, moves in alphabets[alphabet].items():
            page.take(line, [move.span for move in moves])
        listings = [it for it, _ in _listings(page, alphabets[alphabet]) if _is_a_list(kept, it, alphabet)]
        for line in alphabets[alphabet].keys() - {move.line for it in listings for move in it.items}:
            page.lines[line] = kept[line]
        for listing in listings:
            words = _repeated(page, listing.items)
            if len(task.shape) == 3 and alphabet == "words" and set(words) & set("NESW"):
                words = [{"U": "A", "D": "B"}.get(word, word) for word in words]
            is_mixed = _PROSE.search(_gaps(kept, listing.items)) or TAKEN in kept[listing.line]
            is_plain = not is_mixed and (alphabet != "words" or not task.has_diagonals)
            yield Moves(Listing(listing.line, words, listing.label, listing.is_upright), is_plain)


@lru_cache(maxsize=1 << 12)
def _as_moves(token: str, is_plain: bool) -> tuple[str, str]:
    """Its alphabet and its letters."""
    if set(token) <= ARROWS.keys():
        return "arrows", "".join(map(ARROWS.__getitem__, token))
    if letters := directions(token):
        return "words", letters
    for alphabet in ("UDLR" if is_plain else "UDLRABJ", "NESW", "udlr", "nesw"):
        if set(token) <= set(alphabet):
            return alphabet, token.upper()
    return "", ""


def _is_a_list(printed: list[str], listing: Listing[Move], alphabet: str) -> bool:
    """Or else the words are only mentioned, or are something else."""
    moves, gaps = listing.items, _gaps(printed, listing.items)
    letters = "".join(move.letters for move in moves)
    before, after = printed[moves[0].line][: moves[0].span[0]], printed[moves[-1].line][moves[-1].span[1] :]
    is_a_legend = len(letters) == len(set(letters)) > (1 if _PROSE.search(gaps) else 3)
    if is_a_legend or (alphabet in _FEWEST and _PROSE.search(gaps)):
        return False
    if alphabet == "arrows" and not set(letters) & set("UD"):  # they may only join other things
        return set(letters) == {"R"} and not re.search(f"[\\w{TAKEN}>]", before.rpartition(":")[2] + gaps + after)
    if len(letters) >= _FEWEST.get(alphabet, 3) or listing.is_upright:
        return True
    is_named = listing.label & {"path", "length"} and before.rstrip(" ['\"").endswith((":", "="))
    return bool(alphabet != "nesw" and (is_named or not before.strip(" ['\"")) and not _PROSE.search(gaps + after))


def _gaps(printed: list[str], moves: list[Move]) -> str:
    return " ".join(
        printed[one.line][one.span[1] : two.span[0]] for one, two in pairwise(moves) if one.line == two.line
    )


def _repeated(page: Page, moves: list[Move]) -> list[str]:
    """With any counts spelled out, as in "down 3" and "3 down". The counts are taken off the page."""
    before = [_COUNT_BEFORE.search(page.lines[line], max(at - _NEAR, 0), at) for _, line, (at, _) in moves]
    after = [_COUNT_AFTER.match(page.lines[line], at) for _, line, (_, at) in moves]
    numbers = [int(found[1]) for found in before if found]
    is_numbered = len(numbers) > 2 and numbers[0] < 3 and all(two - one == 1 for one, two in pairwise(numbers))
    counts = before if all(before) and len(moves) > 1 else after if any(after[:-1]) else []
    if is_numbered or not counts:
        return [move.letters for move in moves]
    for line, own in groupby(zip(moves, counts, strict=True), lambda pair: pair[0].line):
        page.take(line, [found.span(1) for _, found in own if found])
    times = [int(found[1]) if found else 1 for found in counts]
    return [move.letters for move, count in zip(moves, times, strict=True) for _ in range(count)]
