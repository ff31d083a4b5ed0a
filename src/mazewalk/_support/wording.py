"""Values as they appear in messages."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar

_first_index = ContextVar("first_index", default=0)


def first_index() -> int:
    """What the user calls the first row and column. It is 0 everywhere but in a command with --from-one."""
    return _first_index.get()


@contextmanager
def counting_from(first: int) -> Iterator[None]:
    token = _first_index.set(first)
    try:
        yield
    finally:
        _first_index.reset(token)


def printable(text: str) -> str:
    """The text with its control characters spelled out, so that they cannot steer a terminal."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() or char == "\u3000" else ascii(char)[1:-1] for char in text)


def as_spreadsheet_text(field: str) -> str:
    """A spreadsheet would run a field that begins like a formula."""
    is_formula = field.lstrip().startswith(("=", "+", "-", "@")) and not field[1:].replace(".", "", 1).isdigit()
    return "'" * is_formula + printable(field)


def quoted(text: str, longest: int = 30) -> str:
    return "'" + printable(text if len(text) <= longest else text[: longest - 3] + "...") + "'"


def pair_text(pair: Sequence[object]) -> str:
    return f"({pair[0]},{pair[1]})" if len(pair) == 2 else f"({','.join(map(str, pair))})"


def cell_text(cell: Sequence[float]) -> str:
    first = first_index()
    return pair_text([at + first for at in cell] if first else cell)


def pairs_text(pairs: Iterable[Sequence[object]]) -> str:
    return " ".join(map(pair_text, pairs))


def shape_text(shape: Iterable[int]) -> str:
    return "x".join(map(str, shape))


def count_text(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + ("" if count == 1 else "s")


def number_text(value: float) -> str:
    """Whole numbers in full, and others to about six figures."""
    if value == int(value) and abs(value) < 1e16:
        return str(int(value))
    return f"{value:.2f}" if 1e4 <= abs(value) < 1e16 else f"{value:.6g}"


def either(words: Iterable[str]) -> str:
    *most, last = words
    return f"{', '.join(most)} or {last}" if most else last
