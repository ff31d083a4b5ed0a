"""What a grid's symbols may mean: the usual thing, or what their places suggest."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ..._model.bitgrid import BitGrid
from ..._model.ends import NO_HINTS
from ..._model.terrain import terrain_of
from ..._support.errors import MazeError
from ..._support.messages import Advice, Message, Text, cure
from ..._support.types import Mask
from ..._support.wording import quoted
from ..options import COSTS, ENCODING, WALL, Options, advice_on_cost
from ..reading import ONE_MAY_BE_OPEN, Reading, end_at
from ..text.symbols import Symbols
from ..text.vocabulary import DIGITS, FLOORS, WALLS, as_number, is_missing, wallness
from . import oddness
from .marks import Marks, guessed_marks, matching, named_marks, with_usual_letters

_FEWEST_OF_A_KIND, RAREST_KIND = 2, 0.08  # cells, and their share; a rarer symbol is a mark or a slip
_MOST_DOORS = 2
_CELLS_A_POINT = 4  # of a frame; a short one may be chance
_JOINED, _LEAST_FLOOR = 0.8, 0.35  # of the floor, in its two largest pieces; and of the cells inside the frame
MOST_KINDS = 10  # of symbol; more are a table of something else


class Legend(NamedTuple):
    """Every symbol that it leaves out is open."""

    walls: set[str]
    marks: Marks
    strays: set[str]  # that have no meaning
    oddness: float = 0
    said: Sequence[Text] = ()  # what was assumed


def legends_for(symbols: Symbols, options: Options) -> Iterator[Legend]:
    counts, named = symbols.counts, named_marks(symbols, options)
    walls = {name for symbol in options[WALL] for name in matching(symbol, counts)}
    if both := walls & named.symbols:
        raise MazeError(f"{quoted(both.pop())} is named both as a wall and as a mark. Choose one.")
    free = counts.keys() - walls - named.symbols
    if game := _of_a_game(symbols, walls, named, options):
        yield game
    elif options[WALL]:
        yield _with_named_walls(symbols, walls, named, free, options)
    else:
        usual = _usual(symbols, named, free, options)
        yield usual
        if usual.strays and not options[COSTS] and len(free) <= MOST_KINDS and min(symbols.codes.shape) > 2:
            yield from _guessed(symbols, named, free)


def _of_a_game(symbols: Symbols, walls: set[str], named: Marks, options: Options) -> Legend | None:
    counts = symbols.counts
    if options.has_only(ENCODING) and {*"1PE"} <= counts.keys() <= {*"01PEC"} and counts["P"] == 1:
        said = "so_long, from 'P' to 'E', without collecting each 'C'"
        return Legend({"1"}, Marks({"P"}, {"E"}), set(), said=[said])
    if options.has_only(ENCODING) and counts.keys() == {*"SFHG"} and counts["S"] == 1 < counts["F"]:
        return Legend({"H"}, Marks({"S"}, {"G"}), set(), said=["Frozen Lake, in which a hole, 'H', is a wall"])
    if {*"%P"} <= counts.keys() and (walls == {"%"} or (not options[WALL] and counts.keys() <= {*"%P.oG " + DIGITS})):
        marks = Marks(named.starts or {"P"}, named.goals or {"."} & counts.keys())
        return Legend({"%"}, marks, set(), said=["Pacman, from 'P' to the closest '.'"] * (not named.symbols))
    return None


def _with_named_walls(symbols: Symbols, walls: set[str], named: Marks, free: set[str], options: Options) -> Legend:
    marks = with_usual_letters(named, free, symbols)
    odd = {name for name in free if symbols.counts[name] == 1 and wallness(name) > -2} - {"0", "1"}
    if not (options[COSTS] or (marks.starts and marks.goals)) and len(odd) < len(free) <= MOST_KINDS:
        guess = guessed_marks(named, odd | (marks.symbols - named.symbols), symbols)
        if guess and guess != marks:
            return Legend(walls, guess, set(filter(is_missing, free)), said=roles(marks=guess))
    return Legend(walls, marks, set(filter(is_missing, free)))


def _usual(symbols: Symbols, named: Marks, free: set[str], options: Options) -> Legend:
    """0 and 1, or costs, or the commonest wall of art with its floors."""
    counts = symbols.counts
    try:
        marks = with_usual_letters(named, {name for name in free if name.isalpha()}, symbols)
    except MazeError:
        if not any(counts[name] > RAREST_KIND * symbols.codes.size + 2 for name in free.intersection("EGFT")):
            raise
        marks = named
    rest, floors = free - marks.symbols, set(FLOORS)
    numbers = {name for name in rest if as_number(name) is not None and not is_missing(name)}
    if symbols.are_fields and not (rest & floors == {" "} and not numbers):
        floors.remove(" ")  # beside another floor, an empty cell is a slip
    walls = set(sorted(rest.intersection(WALLS), key=lambda name: (-counts[name], name))[:1])
    if options[COSTS]:
        return Legend(walls, marks, rest - walls - numbers - floors)
    if sum(counts[name] for name in numbers) > sum(counts[name] for name in rest & (walls | floors)) or "1" in rest:
        walls, floors = rest & {"1"}, {"0"}
    strays = rest - walls - floors
    if not walls:
        # Without any wall, a second floor or a frequent letter may be the wall.
        others = sorted(rest & floors, key=counts.__getitem__)[:-1]
        strays |= {it for it in (*others, *marks.symbols - named.symbols - {"S", "E"}) if _is_common(it, symbols)}
    return Legend(walls, marks, strays)


def _is_common(name: str, symbols: Symbols) -> bool:
    return symbols.counts[name] >= max(_FEWEST_OF_A_KIND, symbols.codes.size * RAREST_KIND)


def _guessed(symbols: Symbols, named: Marks, free: set[str]) -> Iterator[Legend]:
    """The two commonest symbols are the wall and the floor, one way round or the other."""
    counts = symbols.counts
    ranked = sorted(free, key=lambda name: (-counts[name], -abs(wallness(name)), name))
    usual = next(([it for it in ranked if it in pair] for pair in ("01", "#.", "# ") if set(pair) <= free), [])
    kinds = ranked[:2] if len(ranked) > 1 and _is_common(ranked[1], symbols) else usual
    if any(map(is_missing, kinds)):
        return
    if not kinds:
        marks = guessed_marks(named, set(ranked[1:]), symbols)
        if marks and ranked[0] in ("0", "."):  # open ground
            yield Legend(set(), marks, set(), oddness.GUESS, roles(floor=ranked[0], marks=marks))
        return
    masks = [symbols.where({name}) for name in kinds]
    has_marks = bool(named.symbols) or len(free) > 2
    evidence = [_evidence(kinds[at], masks[at], masks[1 - at], has_marks) for at in (0, 1)]
    for at in (0, 1):
        wall, floor, odd = kinds[at], kinds[1 - at], free - set(kinds)
        odd -= _passages(odd, masks[1 - at]) | (set(FLOORS) if floor in FLOORS and not symbols.are_fields else set())
        marks = _marks_among(named, odd, symbols, masks[at])
        points = oddness.GUESS + max(evidence) - evidence[at]
        if marks is None:
            yield Legend({wall}, named, _strays_among(named, odd, symbols), points)
        else:
            yield Legend({wall}, marks, set(), points, roles(wall, floor, marks))


def _marks_among(named: Marks, odd: set[str], symbols: Symbols, walls: Mask) -> Marks | None:
    if not _strays_among(named, odd, symbols):
        return with_usual_letters(named, odd, symbols)
    return guessed_marks(named, odd, symbols, walls)


def _strays_among(named: Marks, odd: set[str], symbols: Symbols) -> set[str]:
    try:
        return odd - with_usual_letters(named, odd, symbols).symbols
    except MazeError:
        return odd


def _evidence(name: str, own: Mask, other: Mask, has_marks: bool) -> float:
    """That this symbol is the wall."""
    has_open_corners = not has_marks and other[0, 0] and other[-1, -1]
    frame = min(oddness.FRAME, 2 * (sum(own.shape) - 2) / _CELLS_A_POINT) if _is_frame(name, own, other) else 0
    return wallness(name) + oddness.OPEN_CORNERS * bool(has_open_corners) + frame


def _is_frame(name: str, own: Mask, other: Mask) -> bool:
    """Open ground with a few obstacles has a frame too. But obstacles lie scattered, where corridors are joined."""
    doors = np.count_nonzero(other) - np.count_nonzero(other[1:-1, 1:-1])
    if min(own.shape) < 3 or other[:: len(own) - 1, :: own.shape[1] - 1].any() or doors > _MOST_DOORS:
        return False
    if wallness(name) > 0:
        return True
    from scipy import ndimage

    areas = np.sort(np.bincount(ndimage.label(~own)[0].ravel())[1:])
    return bool(areas[-2:].sum() >= max(_JOINED * areas.sum(), _LEAST_FLOOR * own[1:-1, 1:-1].size))


def _passages(odd: set[str], floor: Mask) -> set[str]:
    """If no two cells of the floor touch, they are rooms, and lines join them."""
    touch = (floor[1:] & floor[:-1]).any() or (floor[:, 1:] & floor[:, :-1]).any()
    return set() if touch else odd & {"-", "|"}


def named_as(name: str) -> str:
    return "a space" if name == " " else quoted(name)


def roles(wall: str = "", floor: str = "", marks: Marks | None = None) -> list[Text]:
    starts, goals = marks or ((), ())
    roles = [("wall", wall), ("floor", floor), ("start", min(starts, default="")), ("goal", min(goals, default=""))]
    return [", ".join(f"{named_as(name)} is the {role}" for role, name in roles if name)]


def stray_error(symbols: Symbols, legend: Legend, options: Options) -> MazeError:
    advice = Message(
        cure("Correct it, or say what it means with {start_mark}, {goal_mark}, {wall} "),
        Advice("(a list for several)", "(once for each)"),
        cure(" or {costs}.", costs=True),
    )
    if missing := set(filter(is_missing, legend.strays)):
        cell = ",".join(map(str, np.argwhere(symbols.where(missing))[0]))
        advice = cure("Fill it in; or, if it is a wall, name it with {wall}.")
        return symbols.error(missing, lambda name: f"Cell ({cell}) holds {quoted(name)}, which is no value. " + advice)
    is_numeric = legend.walls <= {"1"} and not symbols.counts.keys().isdisjoint("01")
    what = "a cost" if options[COSTS] else "0 (open) or 1 (wall)" if is_numeric else "this file's wall, floor or mark"
    blank = "An empty cell" if symbols.are_fields else "A space"
    return symbols.error(
        legend.strays, lambda name: f"{quoted(name) if name != ' ' else blank} is not {what}. " + advice
    )


def missing_wall(options: Options) -> list[str]:
    """For a file that has none of the walls that were named. Naming inf only says that 0 is a cost."""
    if not options[WALL] or (options[COSTS] and options[WALL] == ("inf",)):
        return []
    return [f"No cell holds the wall symbol {quoted(options[WALL][0])}, so every cell is open."]


def build(symbols: Symbols, legend: Legend, options: Options) -> Reading:
    costs = None
    if options[COSTS]:
        numbers = {name: as_number(name) for name in symbols.counts.keys() - legend.walls - legend.marks.symbols}
        prices = {name: number for name, number in numbers.items() if number is not None}
        if bad := {name for name, price in prices.items() if not (price >= 0 if options[WALL] else price > 0)}:
            raise symbols.error(bad, lambda name: f"A cell costs {quoted(name)}. " + advice_on_cost(name, prices[name]))
        costs = symbols.mapped(lambda name: math.inf if name in legend.walls else prices.get(name, 1))
    terrain = terrain_of(BitGrid.from_walls(symbols.where(legend.walls)), costs)
    start, goal = (
        end_at(cells, terrain.shape, f"marked {quoted(min(names, default=''))}")
        for names, cells in zip(legend.marks, legend.marks.cells(symbols), strict=True)
    )
    cells = symbols.counts.keys() - legend.marks.symbols
    is_binary = costs is None and not options[WALL] and legend.walls <= {"1"} and set() < cells <= {"0", "1"}
    return Reading(
        terrain,
        start,
        goal,
        hints=ONE_MAY_BE_OPEN if is_binary else NO_HINTS,
        doubts=[] if legend.walls else missing_wall(options),
        assumptions=legend.said,
        is_guess=legend.oddness > 0 or bool(options[WALL] and legend.said),
    )
