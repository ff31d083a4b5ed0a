"""What the words in a piece of text mean, by the table in words.toml."""

import re
import tomllib
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from importlib.resources import files

Meanings = frozenset[str]

_UNSPACED = r"\u3040-\u30ff\u4e00-\u9fff\uac00-\ud7af"  # scripts whose words are looked for inside longer ones
WORD = re.compile(rf"[{_UNSPACED}]+|[^\W\d_{_UNSPACED}]+")
_COMPASS = frozenset("UDLRNSWE")
_LONGEST = 30  # letters that are looked up at once


def _folded(text: str) -> str:
    """With no capitals or accents."""
    return unicodedata.normalize("NFC", re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text.casefold())))


_TABLE: dict[str, set[str]] = defaultdict(set)
for _meaning, _languages in tomllib.loads(files(__package__).joinpath("words.toml").read_text("utf-8")).items():
    for _entry in _folded(" ".join(_languages.values())).split():
        _TABLE[_entry].add(_meaning)


def spellings(meaning: str) -> str:
    """As a regular expression."""
    return "|".join(sorted((entry for entry in _TABLE if meaning in _TABLE[entry]), key=len, reverse=True))


@lru_cache(maxsize=1 << 14)
def meanings(text: str) -> Meanings:
    return _meanings_of(" ".join(WORD.findall(text.replace("'s ", " ").replace("(s)", ""))))


@lru_cache(maxsize=1 << 14)
def _meanings_of(text: str) -> Meanings:
    words, at = _folded(re.sub("(?<=[a-z])(?=[A-Z])", " ", text)).split(), 0
    found: set[str] = set()
    while at < len(words):
        count = next((count for count in (3, 2) if "_".join(words[at : at + count]) in _TABLE), 1)
        found.update(*(_TABLE.get(entry, ()) for entry in _entries("_".join(words[at : at + count]))))
        at += count
    return frozenset(found)


@lru_cache(maxsize=1 << 14)
def directions(word: str) -> str:
    """The letters of the moves, if the word holds nothing else."""
    found = [_TABLE.get(entry, set()) for entry in _entries(_folded(word))]
    if not all(each & _COMPASS or "going" in each for each in found):
        return ""
    return "".join(letter for each in found for letter in each & _COMPASS)


def _entries(word: str) -> Iterator[str]:
    """What the word is made of. A part that is not in the table comes as it is."""
    if word in _TABLE:
        yield word
    elif re.match(f"[{_UNSPACED}]", word):
        at = 0
        while at < len(word):
            parts = (word[at : at + size] for size in range(min(len(word) - at, 10), 0, -1))
            yield (part := next((it for it in parts if it in _TABLE), word[at]))
            at += len(part)
    else:
        sizes = range(1, min(len(word), _LONGEST) + 1)
        stems = [it for size in sizes for it in (word[:size] + "*", "*" + word[-size:]) if it in _TABLE]
        yield from stems or [word]
