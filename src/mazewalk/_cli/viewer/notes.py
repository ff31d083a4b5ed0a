"""Messages for the page, on which a cure is a button. web/types.d.ts names the fields."""

import re
import shlex
from typing import Literal

from ..._support.messages import Aside, Cure, Message, Part, Retry, Text, parts_in
from ..console import flag_of, with_flags, words_of
from .typed import END_FLAGS, OPTIONS, Typed

Note = dict[str, object]


def note(kind: Literal["error", "doubt", "remark"], message: Text, typed: Typed | None, until: str = "") -> Note:
    """Without `typed`, its cures are only text."""
    parts: list[Part] = [it for it in parts_in(message) if not isinstance(it, Aside)]
    is_in_the_way = bool(re.search(r"[Ll]eave (it )?out", str(message)))
    pieces = [
        (typed is not None and _button(part, typed, is_in_the_way)) or with_flags(Message(part))
        for part in (parts if typed is None else _joined(parts))
    ]
    return {"kind": kind, "parts": pieces, "until": until or None}


def _joined(parts: list[Part]) -> list[Part]:
    """Two cures that work only together become one."""
    for at, (one, gap, other) in enumerate(zip(parts, parts[1:], parts[2:], strict=False)):
        if (
            isinstance(one, Cure)
            and isinstance(other, Cure)
            and gap == " and "
            and None not in (one.value, other.value)
        ):
            return [*parts[:at], Retry(dict([one, other])), *_joined(parts[at + 3 :])]
    return parts


def _button(part: Part, typed: Typed, is_in_the_way: bool) -> dict[str, str] | None:
    if isinstance(part, Retry):
        words = words_of(part.options)
        return {"text": shlex.join(words), "flags": typed.adding(words, replaces=True).text}
    if not isinstance(part, Cure) or part.option in END_FLAGS:  # the page has tools for those
        return None
    text = with_flags(Message(part))
    if (option := OPTIONS.get(text.partition(" ")[0])) is None:
        return None
    if is_in_the_way and typed.has(part.option):
        return {"text": text, "flags": typed.without(part.option).text}
    if part.value is None and not option.is_flag:
        return {"text": text, "typing": flag_of(part.option)}
    return {"text": text, "flags": typed.adding(shlex.split(text), replaces=True).text}
