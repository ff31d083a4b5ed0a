"""What symbols and words usually mean."""

import re
from collections.abc import Sequence
from itertools import chain, count
from operator import eq

WALLS = "#Xx*%@█▓■⬛"
FLOORS = " ._O·░□⬜"
GOALS_OF_S = "EGFT"
MARKS = "SAB" + GOALS_OF_S
BOX = "".join(map(chr, range(0x2500, 0x2580)))
DIGITS = "0123456789"
POSTS = "+o."

START_WORDS = "start|begin|entr|source|origin|player|d[eé]part|inicio|起点|入口|开始"
GOAL_WORDS = "goal|end|exit|finish|target|dest|arriv|ziel|终点|出口|结束"
WALL_WORDS = "wall|block|obst[aá]c|barrier|mur|pared|wand|墙|障碍"
FLOOR_WORDS = "open|free|path|floor|empty|passa|walkable|libre|livre|frei|camin|通路|通道|路"
STARTS = {*"SsAaPpIiR@起入始🚶🏃🐭🐁🟢🟩", "start", "begin", "entrance"}
GOALS = {*GOALS_OF_S, *"egtfBbXxZ$终出終🏁🚩🧀🎯🔴🟥", "end", "goal", "exit", "finish"}

# How strongly a symbol suggests a wall, or below 0 a floor.
_WALLNESS = {
    symbol: points
    for points, symbols in {
        4: [*"#█■⬛▓墙壁🧱", "wall", "blocked", "obstacle"],
        2: [*"1Xx*%@Ww+▒"],
        -1: [*"OoPp"],
        -2: [*"0-"],
        -3: [*"._·░□⬜路空", "path", "floor", "open", "empty", "free"],
        -4: [" "],
    }.items()
    for symbol in symbols
}
_TRUTHS = {"true": 1.0, "false": 0.0}
_NO_VALUE = re.compile(r"(?i)nan?|n/a|null|nil|none|undefined|<na>|#(div/0!|n/a|[a-z]{3,6}[!?])|err:\d+")


def as_number(token: str) -> float | None:
    """The value of a number in any language's spelling."""
    try:
        return None if "_" in token else float(token)
    except ValueError:
        typed = re.fullmatch(
            r"(?i)(-?(?!0\d)\d+(?:\.\d*)?)(?:[uif]\d{1,2}|u?l{1,2}|[uf])|0x0*([01])|(?:np\.)?(inf)", token
        )
        return float(typed[typed.lastindex or 0]) if typed else _TRUTHS.get(token.lower())


def is_missing(token: str) -> bool:
    """Whether this is how some program writes a cell that has no value."""
    return _NO_VALUE.fullmatch(token) is not None


def in_vocabulary(symbol: str) -> str:
    """As the tables above spell it. In a word, case does not matter."""
    return symbol if len(symbol) == 1 else symbol[0] if len(set(symbol)) == 1 else symbol.lower()


def wallness(symbol: str) -> int:
    return _WALLNESS.get(in_vocabulary(symbol), 0) if len(symbol) == 1 or not symbol.isdigit() else 0


def is_cell_word(word: str) -> bool:
    lower = word.lower()
    return any(lower in words for words in (_WALLNESS, STARTS, GOALS, _TRUTHS, ["inf"])) or is_missing(word)


def has_word(text: str) -> bool:
    """Whether there are letters in a row that art would not use."""
    return any(word.strip("XxOo" + MARKS) for word in re.findall(r"[^\W\d_]{2,}", text))


def is_prose(text: str) -> bool:
    """Whether some word has too many different letters to be a run of cells."""
    words = (word for word in set(re.findall(r"[^\W\d_]{3,}", text)) if not is_cell_word(word))
    return any(len({char for char in word if char not in MARKS and char not in "墙路起终"}) > 2 for word in words)


def is_table_rule(text: str) -> bool:
    """As in Markdown, or `+---+---+`."""
    return re.fullmatch(r" *[+|]?(?: ?[-=:]{2,}+ ?[+|])+(?: ?[-=:]*+) *", text) is not None


def counts_up(names: Sequence[str]) -> bool:
    """As labels do: from 0, 1 or A."""
    from string import ascii_lowercase, ascii_uppercase

    orders = map(str, count(0)), map(str, count(1)), ascii_uppercase, ascii_lowercase
    return bool(names) and any(all(map(eq, names, chain(order, [""]))) for order in orders)
