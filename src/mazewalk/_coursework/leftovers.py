"""Finds the lines that keep an answer from passing: a crash, and what no reader understood."""

import re
from collections.abc import Iterator

from .page import TAKEN, Page
from .tables import looks_like_a_row
from .words import WORD, meanings

_CRASH = re.compile(  # by its form: a trace, a status, a name of an exception, or the program's own text
    r"^\s*File \".*\", line \d|^\s*at \S+\(.*\)|[a-z](?:Error|Exception)\b|\b(?:print\w*|main|malloc|free)\(|#include"
    r"|(?i:exit|return)\w* (?:with )?(?:exit )?(?:(?i:code|status|value)[ =:]*-?[1-9]|-?\d{3,})"
)
_FILE_NAME = re.compile(r"\w\.[a-z]{2,3}\b")
_ORNAMENT = re.compile(r".??(.{1,9}?)\1{2,}.?|[^\w#*]{0,4}|[-=+|_:~\u2500-\u257f]+")
_MOST_LOOKED_AT = 200  # characters of a line
_NO_CLAIM = {"cells", "search", "retreat", "prompt", "if", "method"}


def first_crash(page: Page) -> int | None:
    """The line. "Error: no path" is an answer, and "the path maze.txt does not exist" is none."""
    for line, text in enumerate(page.lines):
        words = meanings(text)
        is_denial = bool(words & {"not", "unreachable"})
        is_an_answer = is_denial and words & {"path", "reach", "unreachable"} and not re.search(r"\d:", text)
        lacks_a_file = is_denial and ("file" in words or _FILE_NAME.search(text.partition(":")[2] or text))
        if "crash" in words or ("error" in words and not is_an_answer) or lacks_a_file or _CRASH.search(text[:999]):
            return line
    return None


def unread_lines(page: Page, understood: set[int], *, has_length: bool) -> Iterator[int]:
    for line, text in enumerate(page.lines):
        words = meanings(text)
        if TAKEN not in text and _looks_like_moves(text):
            yield line
        elif line not in understood:
            is_denial = "not" in words and not words & {*_NO_CLAIM - {"method"}, "length"}
            is_announced = ("path" in words and text.rstrip().endswith(":")) or ("length" in words and not has_length)
            is_missing = is_announced and not words & _NO_CLAIM and not _has_a_value(page, line, understood)
            if is_denial or is_missing or _is_drawn(text):
                yield line


def _has_a_value(page: Page, line: int, understood: set[int]) -> bool:
    """On its own line, or just below."""
    return any(TAKEN in text or at in understood for at, text in enumerate(page.lines[line : line + 4], line))


def _looks_like_moves(text: str) -> bool:
    """In an unknown spelling: a few words or letters, again and again."""
    words = WORD.findall(re.split("[:=]", text)[-1][:_MOST_LOOKED_AT])
    return any(len(it) > 4 and len(set(it)) <= min(4, len(it) / 2) for it in (words, "".join(words)))


def _is_drawn(text: str) -> bool:
    """Symbols that are no rule, and no frame round a word."""
    symbols = "".join(text.split())
    has_word = any(len(it) > 1 for it in WORD.findall(text)) and (meanings(text) or not re.search(r"\w\W+\w", text))
    if TAKEN in text or len(symbols) < 3 or has_word:
        return False
    return looks_like_a_row(text) and not _ORNAMENT.fullmatch(symbols[:_MOST_LOOKED_AT])
