"""A grid of keys and doors, or of heights. Its rows may look like words, which the usual readings take for remarks."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from string import ascii_lowercase, ascii_uppercase

import numpy as np

from ..._model.bitgrid import BitGrid
from ..._model.terrain import terrain_of
from ..._model.world import PLAIN, changed_world
from ..._support.errors import MazeError
from ..._support.messages import NEW_LINE, Message, Retry, Text, cure
from ..._support.wording import count_text, either, number_text, quoted, shape_text
from ..options import COSTS, ENCODING, HEIGHTS, KEYS, WALL, Options
from ..reading import Reading, end_at
from ..source import Source
from ..text.fields import DELIMITERS, Codebook, offset_of_field, tokens_in
from ..text.lines import Line
from ..text.symbols import Symbols
from ..text.vocabulary import FLOORS, GOALS_OF_S, WALLS, as_number, is_prose
from .bodies import no_maze
from .header import Header, as_header
from .legends import Legend, build, roles
from .marks import Marks, matching, named_marks

_FEWEST_HEIGHTS = 4  # kinds of symbol, for a file to be taken for heights unasked


def read_puzzle(source: Source) -> Reading:
    options = source.options
    if options[HEIGHTS] and (options[KEYS] or options[COSTS]):
        raise MazeError(cure("A cell holds one thing, so {heights} goes with neither {keys} nor {costs}. Give one."))
    header, rows = _header_and_rows(source.lines)
    symbols = _symbols(rows, options)
    if header and not header.fits(symbols.codes.shape):
        raise header.mismatch(shape_text(symbols.codes.shape), options)
    reading = _with_keys(symbols, options) if options[KEYS] else _with_heights(symbols, options, header)
    return header.with_ends(reading) if header else reading


def offers_for(source: Source) -> Iterator[Message]:
    """For a text that could not be read otherwise."""
    for option, what in ((KEYS, "small letters are keys and capitals their doors"), (HEIGHTS, "these are heights")):
        if not source.options.has_only(ENCODING):
            return
        with suppress(MazeError):
            terrain = read_puzzle(source.with_options({option: True})).terrain
            keys, heights = dict(terrain.world.keys), terrain.world.heights_in(terrain.shape)
            is_sparse = 2 * sum(map(len, keys.values())) < math.prod(terrain.shape) > terrain.open_cells.count_open()
            has_slopes = heights is not None and min(terrain.shape) > 1 and len(np.unique(heights)) >= _FEWEST_HEIGHTS
            has_keys = is_sparse and (len(keys) > 1 or keys.keys() & dict(terrain.world.doors))
            if has_keys or has_slopes:
                yield Message(NEW_LINE, f"If {what}: ", Retry({option.name: True}))


def doubts_on_doors(symbols: Symbols, legend: Legend) -> list[Text]:
    """For a reading without keys."""
    floors = symbols.counts.keys() - legend.walls - set(FLOORS)
    doors = sorted(
        it
        for it in floors & set(ascii_uppercase)
        if it.lower() in floors and not {it, it.lower()} & legend.marks.symbols
    )
    return [
        f"{quoted(door)} is read as open. If it is a door, and {quoted(door.lower())} its key, "
        + cure("give {keys}.", keys=True)
        for door in doors[:1]
    ]


def _is_remark(line: Line) -> bool:
    text = line.text.strip()[:200]
    return not text or (" " in text and is_prose(text) and text[-1] not in WALLS.replace("x", "") + "|")


def _header_and_rows(lines: list[Line]) -> tuple[Header | None, list[Line]]:
    if given := [line for line in lines if line.is_row]:
        return None, given
    if not (kept := [at for at, line in enumerate(lines) if not _is_remark(line)]):
        raise no_maze(lines)
    first, *rest = rows = lines[kept[0] : kept[-1] + 1]
    header = as_header(first) if rest and " " in first.text.strip() else None
    # Two heights may look like a size.
    is_a_row = header and len(tokens_in(first.text)) == len(tokens_in(rest[0].text)) and len(rest) not in header.size
    return (header, rest) if header and not is_a_row else (None, rows)


def _symbols(rows: list[Line], options: Options) -> Symbols:
    def is_spread(text: str) -> bool:
        tokens = tokens_in(text)
        is_even = " ".join(tokens) == text.strip() and max(map(len, tokens), default=0) == 1
        return len(tokens) > 1 and (is_even or bool(re.search(rf"[{DELIMITERS}\t\d]", text)))

    are_fields = all(is_spread(row.text) for row in rows if row.text.strip())
    indent = min(len(row.text) - len(row.text.lstrip()) for row in rows)
    has_spaces = not are_fields and any(" " in row.text[indent:].rstrip() for row in rows)
    cells = [tokens_in(row.text) if are_fields else row.text[indent:].rstrip() for row in rows]
    widths = Counter(map(len, cells))
    width = max(widths) if has_spaces else widths.most_common(1)[0][0]
    for row, its_cells in zip(rows, cells, strict=True):
        if not its_cells or (len(its_cells) != width and not has_spaces):  # an editor strips floor from a row's end
            raise row.error(
                f"This row has {count_text(len(its_cells), 'cell')}, but the others have {width:,}. Correct it."
            )
    if not are_fields:
        return Symbols.of_characters([row.cut(indent) for row in rows], width, options)
    options.require_size(len(rows), width)
    book = Codebook()
    codes = np.array([book.encode(list(it)) for it in cells])
    return Symbols(
        codes,
        book.names.__getitem__,
        lambda row, col: rows[row].place(offset_of_field(rows[row].text, col)),
        are_fields=True,
    )


def _walls_and_marks(symbols: Symbols, options: Options) -> tuple[set[str], Marks]:
    counts, named = symbols.counts, named_marks(symbols, options)
    free = counts.keys() - named.symbols
    walls = {name for symbol in options[WALL] for name in matching(symbol, counts)}
    if not options[WALL]:
        usual = [*"1" * (options[KEYS] and not options[COSTS]), *(it for it in WALLS if it != "@" and not it.isalpha())]
        is_common = [it for it in "@X" if counts.get(it, 0) > math.sqrt(symbols.codes.size) and "x" not in counts]
        walls = set([name for name in (*usual, *is_common) if name in free][:1])
    free -= walls
    starts = named.starts or free & {"@"} or free & {"S"}
    letters = free.intersection(GOALS_OF_S)
    # A capital whose key is there is its door, unless the start is S and nothing else could be the goal.
    goals = (
        named.goals
        or {it for it in letters if it.lower() not in free or options[HEIGHTS]}
        or (letters if starts == {"S"} else set())
    )
    if len(goals) > 1 and not named.goals:
        raise symbols.error(
            goals,
            lambda _: f"{either(map(quoted, sorted(goals)))} may be the goal. " + cure("Choose with {goal_mark}."),
        )
    return walls, Marks(starts, goals)


def _refuse(strays: set[str], symbols: Symbols, wanted: str) -> None:
    if strays:
        advice = cure("Correct it, or say what it means with {wall}, {start_mark} or {goal_mark}.")
        raise symbols.error(strays, lambda name: f"{quoted(name)} is no {wanted}. " + advice)


def _with_keys(symbols: Symbols, options: Options) -> Reading:
    walls, marks = _walls_and_marks(symbols, options)
    free = symbols.counts.keys() - walls - marks.symbols
    keys, doors = (
        {name.lower(): symbols.where({name}) for name in sorted(free.intersection(letters))}
        for letters in (ascii_lowercase, ascii_uppercase)
    )
    rest = {
        name
        for name in free
        if name.lower() not in keys | doors and not (options[COSTS] and as_number(name) is not None)
    }
    _refuse(set() if options[WALL] else rest - {*FLOORS, "0"}, symbols, "wall, floor, key or door")
    said = [*roles(marks=marks) * any(mark.lower() in keys or mark == "@" for mark in marks.symbols)]
    said += [f"the door {quoted(name.upper())} has no key" for name in doors if name not in keys]
    reading = build(symbols, Legend(walls, marks, set(), said=said), options)
    world = changed_world(PLAIN, reading.terrain.shape, keys=keys, doors=doors)
    return reading._replace(terrain=reading.terrain.in_world(world), is_guess=False)


def _with_heights(symbols: Symbols, options: Options, header: Header | None) -> Reading:
    walls, marks = _walls_and_marks(symbols, options)
    free = symbols.counts.keys() - walls - marks.symbols
    numbers = {name: it for name in free if (it := as_number(name)) is not None and math.isfinite(it)}
    values = numbers or {name: ascii_lowercase.index(name) for name in free.intersection(ascii_lowercase)}
    _refuse(free - values.keys(), symbols, "number" if numbers else "height")
    scale = (0, 25) if not numbers else (0, 9) if all(len(name) == 1 for name in numbers) else numbers.values()
    values = values | dict.fromkeys(marks.starts | walls, min(scale)) | dict.fromkeys(marks.goals, max(scale))
    heights, is_wall = symbols.mapped(values.__getitem__), symbols.where(walls)
    terrain = terrain_of(BitGrid.from_walls(is_wall), world=changed_world(PLAIN, heights.shape, heights=heights))
    ends, extremes = [], [heights.min(where=~is_wall, initial=math.inf), heights.max(where=~is_wall, initial=-math.inf)]
    for names, extreme, word in zip(marks, extremes, ("lowest", "highest"), strict=True):
        why = f"marked {quoted(min(names))}, at height {number_text(values[min(names)])}" if names else f"the {word}"
        usual = None if header and header.names_ends else (heights == extreme) & ~is_wall
        ends.append(end_at(symbols.where(names) if names else usual, heights.shape, why))
    return Reading(terrain, ends[0], ends[1])
