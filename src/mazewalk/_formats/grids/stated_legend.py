"""What a file says its symbols mean, in a remark such as `1 = open, 0 = wall`."""

import re
from typing import Any

from ..options import GOAL_MARK, START_MARK, WALL, Option
from ..text.vocabulary import FLOOR_WORDS, GOAL_WORDS, MARKS, START_WORDS, WALL_WORDS

_SYMBOL = r"""['"]?(-?\d++|\S)['"]?"""
_MEANS = r" *(?:=|:|->|→| - |表示|代表|为| (?:is|are|means?|represents?|for) (?:an? |the )?) *"


def stated_options(remarks: list[str], counts: dict[str, int]) -> dict[Option[Any], str]:
    """Only those that leave no doubt."""
    text = "\n".join(remarks)

    def symbols_for(words: str) -> set[str]:
        before = re.findall(rf"(?im)(?<![^\s,;:(]){_SYMBOL}{_MEANS}(?:{words})", text)
        after = re.findall(rf"(?im)\b(?:{words})\w*{_MEANS}{_SYMBOL}(?![^\s,;)])(?![ ,]*\d|{_MEANS})", text)
        return {*before, *after} & counts.keys()

    walls, floors = symbols_for(WALL_WORDS), symbols_for(FLOOR_WORDS)
    starts, goals = ({it for it in symbols_for(words) if counts[it] == 1} for words in (START_WORDS, GOAL_WORDS))
    if floors and not walls:
        walls = {name for name in counts.keys() - floors - starts - goals if counts[name] > 1} - {*MARKS}
    stated: dict[Option[Any], str] = {WALL: min(walls)} if len(walls) == 1 and not walls & floors else {}
    if len(starts) == len(goals) == 1 and len(starts | goals | walls) == 2 + len(walls):
        stated |= {START_MARK: min(starts), GOAL_MARK: min(goals)}
    return stated
