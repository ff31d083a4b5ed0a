"""Recognises each format by its content."""

import re
from typing import Literal

from .source import Source
from .text.header import as_header
from .text.lines import Line, sample
from .text.vocabulary import BOX, FLOORS, MARKS, WALLS, has_word, is_post_row

_PICTURE = rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|BM....\0\0\0\0|II[*+]\0|MM\0[*+]|RIFF....WEBP|P[1-6]\s+[#\d]"


def is_npy(source: Source) -> bool:
    return source.head.startswith(b"\x93NUMPY")


def is_picture(source: Source) -> bool:
    return re.match(_PICTURE, source.head, re.DOTALL) is not None


def is_maz(source: Source) -> bool:
    if source.size not in (256, 1024) or source.head.isspace():
        return False
    # Some tools keep flags in the high bits; then the rooms along the west side must show their wall.
    side = int(source.size**0.5)
    flagged = all(room & 8 for room in source.head[:side]) and any(0 < room < 9 for room in source.head)
    return max(source.head) < 16 or flagged


def _opening(source: Source, count: int) -> str:
    return "\n".join(line[:200] for line in source.raw_lines[:count])


def is_movingai(source: Source) -> bool:
    opening = _opening(source, 12).lower()
    return all(
        re.search(rf"(?m)^[ \t]*{key}", opening) for key in (r"(type|map)\b", r"(type octile|height\s+\d)")
    ) and ("octile" in opening or re.search(r"(?m)^[ \t]*map[ \t]*$", opening) is not None)


def is_ros(source: Source) -> bool:
    keys = re.findall(
        r"\b(image|resolution|origin|negate|occupied_thresh|free_thresh)[\"']?\s*:", _opening(source, 200)
    )
    return len(set(keys)) >= 3 or {"image", "resolution"} <= set(keys)


def is_thin(source: Source) -> bool:
    if not set(source.options.wall).isdisjoint("+-|o"):
        return False
    texts = [text.strip() for text in sample(source.lines)]
    # A row of bare o or . posts counts if some row, which the sample may miss, has walls between such posts.
    post = next((line.text.strip()[0] for line in source.lines if "-" in line.text and is_post_row(line.text)), "+")
    bare_posts = rf"({re.escape(post)} +)+{re.escape(post)}"

    def holds_posts(text: str) -> bool:
        return is_post_row(text) and (not set(text).isdisjoint("+-" + BOX) or bool(re.fullmatch(bare_posts, text)))

    post_rows = sum(map(holds_posts, texts))
    # A table of numbers has post rows too, and so may a banner above another kind of maze.
    rest = [text for text in texts if not holds_posts(text)]
    others = sum(_row_kind(text, set()) in ("numbers", "art") and text[0] not in "|" + BOX for text in rest)
    table_rows = sum(re.fullmatch(r"([|│] *\d+ *){2,}[|│]", text) is not None for text in texts)
    return post_rows >= 2 and others < post_rows and table_rows < post_rows - 1


def is_art(source: Source) -> bool:
    named = {symbol for symbol in source.options.named if not symbol[-1].isdigit()}
    texts = [text.strip() for text in sample(source.lines)]
    # In a sheet that holds only walls and marks, the empty cells are the floor.
    cells = [set(re.split("[,;]", text)) for text in texts if re.fullmatch(r"[^,;]?([,;][^,;]?)+", text)]
    if source.options.wall and cells and {""} <= set().union(*cells) <= {"", *source.options.named, *MARKS}:
        return True
    kinds = [_row_kind(text, named) for text in texts]
    if "numbers" not in kinds or ("mixed" in kinds and source.options.costs):
        return True
    first = kinds.index("numbers")
    if kinds.count("numbers") == 1 and as_header(Line(0, texts[first])):
        return not {"art", "mixed", "rule"}.isdisjoint(kinds[first + 1 :])
    return kinds.count("numbers") <= kinds.count("art") + kinds.count("mixed")


def _row_kind(text: str, named: set[str]) -> Literal["numbers", "art", "mixed", "rule", "other"]:
    values = re.sub(r"(?i)\b(true|false|inf)\b|(?<=\d)\.\d*(e[-+]?\d+)?(?=$|[\s,;])|(?<=\d) ?x ?(?=\d+$)", "0", text)
    values = re.sub(r"(?<=\d)\s+(#|//).*[^\W\d]{2}.*", "", values)
    bare = re.sub(r"[\s,;\"']", "", values)
    digits = sum(map(str.isdigit, bare))
    symbols = sum(char in WALLS or char in FLOORS or char in named for char in bare)
    is_prose = has_word(values) and 2 * (digits + symbols) <= len(bare) and not named.intersection(bare)
    if is_prose or (is_post_row(text) and not set(text).isdisjoint("+-")):
        return "other"
    if digits:
        return "mixed" if symbols and not re.search(r"\d[\s,;]+\d", values) else "numbers"
    if len(set(bare)) == 1 and symbols and " " not in text:
        return "rule"
    return "art" if symbols else "other"
