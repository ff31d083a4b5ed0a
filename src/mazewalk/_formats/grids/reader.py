"""Takes a text's best reading if it is clearly best. Otherwise the error offers options that were tried and work."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any

from ..._model.world import World
from ..._support.errors import MazeError, message_of
from ..._support.messages import NEW_LINE, Message, Retry, cure
from ..._support.wording import shape_text
from ..options import COSTS, ENCODING, GOAL_MARK, GRID, HEIGHTS, KEYS, START_MARK, SYMBOL_OPTIONS, WALL, Option, Options
from ..reading import Reading
from ..source import Source
from ..text.lines import remarks_in
from ..text.symbols import Symbols
from ..text.vocabulary import MARKS, as_number, is_missing, wallness
from . import oddness
from .bodies import no_maze
from .layout import Layout
from .legends import MOST_KINDS, Legend, build, named_as
from .puzzles import doubts_on_doors, offers_for, read_puzzle
from .ranking import Candidate, ranked
from .several import one_or_several
from .shifted import unshifted
from .stated_ends import Stated, ends_in_remarks, has_usual_ends, with_stated_ends
from .stated_legend import stated_options

Offer = tuple[str, dict[str, object]]  # a condition, and the options for it

_MOST_OFFERS = 3
_OPTIONS = {each.name: each for each in SYMBOL_OPTIONS}


def read_grids(source: Source) -> Iterator[Reading]:
    grid = source.options[GRID]
    if grid and World(grid).stagger and source.lines is source.plain_lines:
        source = source.with_lines(unshifted(source.lines, grid))
    return iter(one_or_several(source, read_grid))


def read_grid(source: Source) -> Reading:
    if source.options[KEYS] or source.options[HEIGHTS]:
        return read_puzzle(source)
    if not (candidates := ranked(source.lines, source.options)):
        raise MazeError(Message(message_of(no_maze(source.lines)), *offers_for(source)))
    best = candidates[0]
    if stated := _stated_otherwise(best, source):
        reading = read_grid(source.with_options(stated))
        said = ", ".join(f"{named_as(name)} is the {it.name.removesuffix('_mark')}" for it, name in stated.items())
        return reading._replace(assumptions=[f"{said}, as the file says", *reading.assumptions])
    if (refusal := _refusal(candidates)) is None:
        return _reading(best, source)
    offers = _likely_options(candidates, source.options) if best.layout.symbols and not best.layout.slip else ()
    raise with_offers(refusal, offers, source, best.layout, list(offers_for(source)))


def _stated_otherwise(best: Candidate, source: Source) -> dict[Option[Any], str]:
    """What the file's remarks say of its symbols, if that is not how they would be read."""
    if not (best.layout.symbols and best.legend and source.options.has_only(ENCODING)):
        return {}
    stated = stated_options(remarks_in(source.plain_lines), best.layout.symbols.counts)
    read = {WALL: best.legend.walls, START_MARK: best.legend.marks.starts, GOAL_MARK: best.legend.marks.goals}
    return {option: name for option, name in stated.items() if read[option] != {name} or best.legend.oddness}


def _refusal(candidates: list[Candidate]) -> MazeError | None:
    best, *others = candidates
    rivals = (it for it in others if it.oddness < best.oddness + oddness.CLEAR_LEAD and not it.slip)
    if best.slip or (rival := next((it for it in rivals if not it.is_like(best)), None)) is None:
        return best.slip
    if rival.layout.shape == best.layout.shape:
        cause = "Nothing tells which symbol is the wall. " + cure("Name it with {wall}.")
    else:
        sizes = " or ".join(shape_text(it.layout.shape) for it in (best, rival))
        cause = Message(f"This could be a grid of {sizes} cells. Put a line of ROWS COLS above it.")
    return best.layout.body.rows[0].line.error(cause)


def _reading(best: Candidate, source: Source) -> Reading:
    layout, header = best.layout, best.layout.header
    assert layout.symbols and best.legend
    if source.guessed_encoding:
        _require_whole_characters(layout.symbols, source.guessed_encoding)
    reading = build(layout.symbols, best.legend, source.options)
    reading = reading._replace(
        doubts=[*layout.doubts, *reading.doubts, *doubts_on_doors(layout.symbols, best.legend)],
        assumptions=[*layout.said, *reading.assumptions],
    )
    if header and header.rest and (not header.names_ends or header.counts_from_one(layout.shape)):
        numbers = zip(header.rest[::2], header.rest[1::2], strict=True)
        pairs = [Stated(pair, "after a size" if header.size else "unknown") for pair in numbers]
        return with_stated_ends(reading, pairs[0], pairs[1] if len(pairs) > 1 else None)
    reading = header.with_ends(reading) if header else reading
    return with_stated_ends(reading, *ends_in_remarks(source.plain_lines, reading.terrain.shape))


def _require_whole_characters(symbols: Symbols, encoding: str) -> None:
    """In a Western code page, two cells would pass for one Chinese character, and the rows could still agree."""
    counts = symbols.counts
    unknown = {name for name in counts if not name.isascii() and not wallness(name)}
    has_two_like_bytes = any(len(set(name.encode(encoding))) == 1 for name in unknown)
    is_mixed = any(counts[name] > 1 for name in unknown) and any(
        it.isascii() and counts[it] > 1 for it in counts.keys() - {" "}
    )
    if has_two_like_bytes or is_mixed or "\ufffd" in "".join(unknown) or len(counts) < 2:
        raise symbols.error(unknown or counts, lambda _: "The text may be wrongly decoded here.")


def with_offers(
    refusal: MazeError,
    offers: Iterable[Offer],
    source: Source,
    layout: Layout | None = None,
    puzzles: Sequence[Message] = (),
) -> MazeError:
    """Those that give a maze with ends, from the same cells."""

    def works(values: dict[str, object]) -> bool:
        with suppress(MazeError):
            trial = source.with_options({_OPTIONS[name]: value for name, value in values.items()})
            if (candidates := ranked(trial.lines, trial.options)) and not _refusal(candidates):
                is_whole = layout is None or candidates[0].layout.shape == layout.shape
                return is_whole and has_usual_ends(_reading(candidates[0], trial))
        return False

    working = [Message(NEW_LINE, f"If {what}: ", Retry(values)) for what, values in offers if works(values)]
    has_keys = any(Retry({"keys": True}) in it.parts for it in puzzles)  # which any other offer would make floor
    return MazeError(Message(message_of(refusal), *(puzzles if has_keys else [*working[:_MOST_OFFERS], *puzzles])))


def _likely_options(candidates: list[Candidate], options: Options) -> Iterator[Offer]:
    """Meanings that a person might intend."""
    layout = candidates[0].layout
    assert layout.symbols
    counts = layout.symbols.counts
    if options.given.keys() & {WALL, COSTS} or len(counts) < 2 or any(map(is_missing, counts)):
        return
    numbers = [as_number(name) for name in counts if name not in tuple(MARKS)]
    are_numbers = None not in numbers
    if are_numbers and all((number or 0) > 0 for number in numbers) and ("1" not in counts or "inf" in counts):
        yield "the numbers are costs", {"costs": True}
        return
    legends = [it.legend for it in candidates if it.layout is layout and it.legend and it.legend.walls]
    guesses = [it for it in legends if it.oddness] or legends
    guesses = [it for it in guesses if not _may_hold_a_title(layout.symbols, it)]
    least = min((it.oddness for it in guesses), default=0)
    for legend in [it for it in guesses if it.oddness < least + oddness.CLEAR_LEAD and len(counts) <= MOST_KINDS]:
        wall, odd = min(legend.walls), sorted(legend.strays - {" "}, key=lambda name: (-counts[name], name))
        yield f"{named_as(wall)} is the only wall", {"wall": wall}
        singles = [name for name in odd if counts[name] == 1]
        if len(singles) == 1 and not legend.marks.goals and counts.keys().isdisjoint("EGFT"):
            yield f"{named_as(singles[0])} is the goal", {"wall": wall, "goal_mark": singles[0]}
        if odd := [name for name in odd if len(singles) != 2 or name not in singles]:
            listed = " and ".join(map(named_as, odd))
            yield f"{listed} {'is a wall' if len(odd) == 1 else 'are walls'} too", {"wall": [wall, *odd]}
    if are_numbers and len(numbers) > 3:
        yield "the numbers are costs", {"costs": True, **({"wall": "0"} if "0" in counts else {})}


def _may_hold_a_title(symbols: Symbols, legend: Legend) -> bool:
    """Whether the first or the last row has strays, and no wall or floor but spaces."""
    is_stray, is_other = (symbols.where(it)[[0, -1]] for it in (legend.strays, legend.marks.symbols | {" ", *MARKS}))
    return bool(((is_stray | is_other).all(axis=1) & is_stray.any(axis=1)).any())
