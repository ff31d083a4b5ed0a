"""A grid of keys and doors, or of heights."""

import math
from collections.abc import Iterator
from contextlib import suppress
from string import ascii_lowercase, ascii_uppercase

import numpy as np

from ..._model.bitgrid import BitGrid
from ..._model.ends import EndHints
from ..._model.terrain import terrain_of
from ..._model.world import PLAIN, changed_world
from ..._support.errors import MazeError
from ..._support.messages import NEW_LINE, Message, Retry, Text, cure
from ..._support.wording import either, number_text, quoted
from ..options import COSTS, ENCODING, HEIGHTS, KEYS, WALL, Options
from ..reading import Reading, end_at
from ..source import Source
from ..text.symbols import Symbols
from ..text.vocabulary import FLOORS, GOALS_OF_S, WALLS, as_number
from .header import Header
from .legends import Legend, build, roles
from .marks import Marks, matching, named_marks
from .puzzle_rows import header_and_symbols

_FEWEST_HEIGHTS = 4  # kinds of symbol, for a file to be taken for heights unasked


def read_puzzle(source: Source) -> Reading:
    options = source.options
    if options[HEIGHTS] and (options[KEYS] or options[COSTS]):
        raise MazeError(cure("A cell holds one thing, so {heights} goes with neither {keys} nor {costs}. Give one."))
    header, symbols = header_and_symbols(source.lines, options)
    reading = _with_keys(symbols, options) if options[KEYS] else _with_heights(symbols, options, header)
    if header and header.rest and not header.names_ends:
        doubt = f"The numbers on line {header.line.number} are more than a size, and are not read."
        reading = reading._replace(doubts=[*reading.doubts, doubt])
    return header.with_ends(reading) if header else reading


def offers_for(source: Source) -> Iterator[Message]:
    """For a text that could not be read otherwise."""
    for option, what in ((KEYS, "small letters are keys and capitals their doors"), (HEIGHTS, "these are heights")):
        if not source.options.has_only(ENCODING):
            return
        with suppress(MazeError):
            terrain = (reading := read_puzzle(source.with_options({option: True}))).terrain
            keys, heights = dict(terrain.world.keys), terrain.world.heights_in(terrain.shape)
            is_sparse = 2 * sum(map(len, keys.values())) < math.prod(terrain.shape) > terrain.open_cells.count_open()
            has_slopes = heights is not None and min(terrain.shape) > 1 and len(np.unique(heights)) >= _FEWEST_HEIGHTS
            fewest_alone = 2 if reading.start.cells else 3  # or the two letters are more likely the ends
            has_keys = is_sparse and (len(keys) >= fewest_alone or keys.keys() & dict(terrain.world.doors))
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


def _walls_and_marks(symbols: Symbols, options: Options) -> tuple[set[str], Marks]:
    counts, named = symbols.counts, named_marks(symbols, options)
    free = counts.keys() - named.symbols
    walls = {name for symbol in options[WALL] for name in matching(symbol, counts)}
    if not options[WALL]:
        usual = [*(it for it in WALLS if it != "@" and not it.isalpha()), *"1" * (options[KEYS] and not options[COSTS])]
        # A letter is the wall only if it is common, and has no key or door.
        letters = {it for it in "Xx" if options[KEYS] and it.swapcase() not in counts} | {"@"}
        common = sorted(it for it in letters if counts.get(it, 0) >= math.sqrt(symbols.codes.size) > 2)
        walls = set([name for name in (*usual, *common) if name in free][:1])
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
    is_unusual = any(it.lower() in keys or it == "@" for it in marks.symbols) or any(map(str.isalpha, walls))
    said = [*roles(min(walls, default=""), marks=marks) * is_unusual]
    said += [f"the door {quoted(name.upper())} has no key" for name in doors if name not in keys]
    reading = build(symbols, Legend(walls, marks, set(), said=said), options)
    world = changed_world(PLAIN, reading.terrain.shape, keys=keys, doors=doors)
    hints = (
        EndHints("The file marks no {}.") if marks.starts == {"@"} else reading.hints
    )  # such puzzles often have no goal
    return reading._replace(terrain=reading.terrain.in_world(world), hints=hints, is_guess=False)


def _with_heights(symbols: Symbols, options: Options, header: Header | None) -> Reading:
    walls, marks = _walls_and_marks(symbols, options)
    free = symbols.counts.keys() - walls - marks.symbols
    numbers = {name: it for name in free if (it := as_number(name)) is not None and math.isfinite(it)}
    values = numbers or {name: ascii_lowercase.index(name) for name in free.intersection(ascii_lowercase)}
    _refuse(free - values.keys(), symbols, "number" if numbers else "height")
    scale = (0, 25) if not numbers else (0, 9) if all(len(name) == 1 for name in numbers) else numbers.values()
    values = (
        values
        | dict.fromkeys(walls, min(values.values(), default=0))
        | dict.fromkeys(marks.starts, min(scale))
        | dict.fromkeys(marks.goals, max(scale))
    )
    heights, is_wall = symbols.mapped(values.__getitem__), symbols.where(walls)
    terrain = terrain_of(BitGrid.from_walls(is_wall), world=changed_world(PLAIN, heights.shape, heights=heights))
    ends, extremes = [], [heights.min(where=~is_wall, initial=math.inf), heights.max(where=~is_wall, initial=-math.inf)]
    for names, extreme, word in zip(marks, extremes, ("lowest", "highest"), strict=True):
        why = f"marked {quoted(min(names))}, at height {number_text(values[min(names)])}" if names else f"the {word}"
        usual = None if header and header.names_ends else (heights == extreme) & ~is_wall
        ends.append(end_at(symbols.where(names) if names else usual, heights.shape, why))
    return Reading(terrain, ends[0], ends[1])
