"""A grid in text whose symbols or surroundings are unusual.

The readers of art and of numbers know the usual symbols. Where they stop, the evidence in the grid is weighed; and
where that leaves the meaning open, the error offers the options that were tried and work.
"""

from contextlib import suppress

from .._support.errors import MazeError, message_of
from .._support.messages import NEW_LINE, Message, Retry
from . import art, numbers
from .format import Format
from .options import SYMBOL_OPTIONS
from .reading import ONE_MAY_BE_OPEN, Reading
from .source import Source
from .stated_ends import Stated, ends_in_remarks, has_usual_ends, with_stated_ends
from .text.any_grid import AnyGrid, find_any_grid
from .text.evidence import Meaning, likely_options, meaning_of
from .text.legend import build

_MOST_OFFERS = 3
_OPTIONS = {each.name: each for each in SYMBOL_OPTIONS}


def read_grid(source: Source, format: Format | None = None) -> Reading:
    return _read(source, format, offers=True)


def _read(source: Source, format: Format | None, *, offers: bool) -> Reading:
    usual = format or (art.FORMAT if art.FORMAT.fits(source) else numbers.FORMAT)
    try:
        reading = usual.read(source)
        assert isinstance(reading, Reading)
    except MazeError as refusal:
        if (grid := find_any_grid(source.lines, source.options)) is None:
            raise
        if (meaning := meaning_of(grid.symbols, source.options)) is None:
            raise _with_offers(refusal, grid, source, format) if offers else refusal from None
        reading = _by_evidence(grid, meaning, source)
        if grid.pairs:
            start, goal = [*map(Stated, grid.pairs), None][:2]
            return with_stated_ends(reading, start, goal)
    return with_stated_ends(reading, *ends_in_remarks(source.plain_lines, reading.terrain.shape))


def _by_evidence(grid: AnyGrid, meaning: Meaning, source: Source) -> Reading:
    reading = build(grid.symbols, meaning.legend, source.options)
    reading = reading._replace(
        assumptions=meaning.said, hints=ONE_MAY_BE_OPEN if meaning.legend.walls == {"1"} else reading.hints
    )
    return grid.header.with_ends(reading) if grid.header else reading


def _with_offers(refusal: MazeError, grid: AnyGrid, source: Source, format: Format | None) -> MazeError:
    def works(values: dict[str, object]) -> bool:
        with suppress(MazeError):
            trial = source.with_options({_OPTIONS[name]: value for name, value in values.items()})
            return has_usual_ends(_read(trial, format, offers=False))
        return False

    offers = [(what, values) for what, values in likely_options(grid.symbols, source.options) if works(values)]
    lines = [Message(NEW_LINE, f"If {what}: ", Retry(values)) for what, values in offers[:_MOST_OFFERS]]
    return MazeError(Message(message_of(refusal), *lines))
