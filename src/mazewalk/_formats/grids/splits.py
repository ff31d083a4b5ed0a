"""The ways in which a text's lines may split into cells, and how odd each is."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple

from ..._support.types import Array
from ..options import COSTS, WALL, Options
from ..text.fields import DELIMITERS, EMPTY, Codebook, single_digits, split_fields, tokens_in, without_comment
from ..text.lines import Line, sample
from ..text.vocabulary import as_number, is_cell_word, is_prose, is_table_rule, wallness
from . import oddness
from .header import as_header

HEAD = 100  # cells, by which a line is judged
_TRIPLE = '"""'
_LONGEST_CODE = 3  # digits; without costs, a longer number is a run of cells


class Row(NamedTuple):
    """A line, split. It may turn out to be a title."""

    line: Line
    width: int
    head: Sequence[str]  # its first cells, apart from any blank ones before them
    codes: Array | None = None  # if the cells are fields

    @property
    def is_blank(self) -> bool:
        return not self.head


class Split(NamedTuple):
    kind: Literal["fields", "tabs", "characters"]
    oddness: float

    @property
    def least_oddness(self) -> float:
        """Characters may turn out to be cells only in every other column."""
        return min(self.oddness, oddness.SECOND_SPLIT) if self.kind == "characters" else self.oddness

    def rows(self, lines: list[Line], book: Codebook) -> list[Row]:
        if self.kind == "characters":
            return [Row(line, len(line.text.rstrip()), line.text.strip()[:HEAD]) for line in map(_bare, lines)]
        if self.kind == "tabs":
            lines = [line._replace(text=line.text.replace("\t", ";")) for line in lines]
        return [_in_fields(part, book) for line in lines for part in _cut_at_semicolons(line, len(lines))]


def most_like_rows(texts: list[str]) -> list[int]:
    """The indices of those that are neither prose nor a size, if there are any such."""
    found = [at for at, text in enumerate(texts) if not is_prose(text[: 2 * HEAD])] or list(range(len(texts)))
    return found[len(found) > 1 and as_header(Line(1, texts[found[0]])) is not None :]


def splits_of(lines: list[Line], options: Options) -> list[Split]:
    """With the least odd first. Each line votes, by its length."""
    if " " in options[WALL]:
        return [Split("characters", 0)]
    texts = sample(lines)
    votes: Counter[str] = Counter()
    for text in map(texts.__getitem__, most_like_rows(texts)):
        votes[_look_of(text, options)] += len(text)
    total = max(votes["joined"] + votes["apart"], 1)
    apart, joined = (oddness.WRONG_SPLIT * votes[other] / total for other in ("joined", "apart"))
    joined += oddness.SECOND_SPLIT * (votes["joined"] == 0 < votes["digits"])
    splits = [Split("fields", apart), Split("characters", joined)]
    if any(re.search(r"(^|\t) *\t", text) for text in texts):
        splits.append(Split("tabs", apart + oddness.SECOND_SPLIT))
    return sorted(splits, key=lambda it: it.least_oddness)


def _look_of(text: str, options: Options) -> Literal["joined", "apart", "digits", "either"]:
    def is_value(token: str) -> bool:
        if token.isdecimal() and len(token) > 1:
            return token[0] != "0" and (options[COSTS] or (len(token) <= _LONGEST_CODE and token.strip("1") != ""))
        return len(token) == 1 or as_number(token) is not None or is_cell_word(token) or token in options.named

    tokens = [token for token in tokens_in(text) if token != EMPTY]
    gaps = set(re.findall(r"\s+", without_comment(text).strip()))
    has_delimiter = bool(re.search(r"[,;\t]|'.'|\".\"", text))
    if is_table_rule(text):
        return "either"
    if len(tokens) == 1 and tokens[0].isalnum() and re.search(r"\d", tokens[0]):
        return "digits"
    if not all(map(is_value, tokens[: len(tokens) - (len(text) > HEAD // 2 < len(tokens) * 25)])):
        are_alike = len(tokens) > 2 and (has_delimiter or (len(gaps) == 1 and len(set(map(len, tokens))) == 1))
        return "apart" if are_alike else "joined"
    has_floor = any(as_number(token) is not None or wallness(token) < 0 for token in tokens)
    if has_delimiter or any(len(token) > 1 for token in tokens):
        return "apart"
    if (
        len(tokens) > 1
        and len(gaps) <= 1
        and (has_floor or (len(tokens) > 2 and len(set(tokens)) > 1 and gaps == {" "}))
    ):
        return "apart" if has_floor or not set(DELIMITERS) & set(text) else "either"
    return "either"


def _in_fields(line: Line, book: Codebook) -> Row:
    if (codes := single_digits(line.text)) is not None:
        return Row(line, len(codes), codes[:HEAD].tobytes().decode(), codes)
    codes = book.encode([] if is_table_rule(line.text) else split_fields(line.text))
    head = [book.names[code] for code in codes[codes != ord(EMPTY)][:HEAD].tolist()]
    return Row(line, len(codes), head, codes)


def _cut_at_semicolons(line: Line, line_count: int) -> list[Line]:
    """MATLAB's rows, as in `0 1; 0 0`. They share a line, so such a file is short."""
    parts = [] if line.is_row or line_count > 9 else [it for it in re.finditer("[^;]+", line.text) if it[0].strip()]
    widths = {len(part[0].split()) for part in parts}
    if len(parts) < 2 or len(widths) > 1 or widths == {1} or is_prose(line.text):
        return [line]
    return [line.cut(*part.span())._replace(is_row=True) for part in parts]


def _bare(line: Line) -> Line:
    """A row of art, without the quotes or the comment that a program puts round it."""
    if _TRIPLE in line.text:
        before, _, after = line.text.partition(_TRIPLE)
        if before.strip() and "=" not in before:
            return line.cut(0, len(before))
        return line.cut(len(before) + len(_TRIPLE)) if after.strip("\\ );") else line._replace(text="")
    if not line.is_row and (quoted := re.fullmatch(r"""\s*(["'])([^"']{2,}?)(?:\\n)?\1[\s,;+]*""", line.text)):
        return line.cut(*quoted.span(2))
    comment = re.search(r"(?<=\S)\s+//", line.text) if "//" in line.text else None
    return line.cut(0, comment.start()) if comment and is_prose(line.text[comment.end() :]) else line
