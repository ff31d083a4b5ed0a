"""What symbols usually mean."""

import re

WALLS = "#Xx*%@█▓■⬛"
FLOORS = " ._O·░□⬜"
GOALS_OF_S = "EGFT"
MARKS = "SAB" + GOALS_OF_S
BOX = "".join(map(chr, range(0x2500, 0x2580)))
DIGITS = "0123456789"
POSTS = "+o."

_TRUTHS = {"true": 1.0, "false": 0.0}


def as_number(token: str) -> float | None:
    """The value of a number in any language's spelling."""
    try:
        return None if "_" in token else float(token)
    except ValueError:
        typed = re.fullmatch(r"(?i)(-?\d+(?:\.\d*)?)(?:[uif]\d{1,2}|u?l{1,2}|[uf])|0x0*([01])|(?:np\.)?(inf)", token)
        return float(typed[typed.lastindex or 0]) if typed else _TRUTHS.get(token.lower())


def has_word(text: str) -> bool:
    """Whether there are letters in a row that art would not use."""
    return any(word.strip("XxOo" + MARKS) for word in re.findall(r"[^\W\d_]{2,}", text))


def is_post_row(text: str) -> bool:
    """Whether this could be a line of posts and level walls in a thin-walled drawing."""
    text = text.strip()
    if len(text) < 3:
        return False
    if text[0] in BOX:
        return text[0] not in "│┃║" and set(text) <= set(BOX + " " + MARKS)
    return text[0] in POSTS and text.count(text[0]) > 1 and set(text) <= set(text[0] + "-=| " + MARKS)
