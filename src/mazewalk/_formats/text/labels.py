"""Drops a data frame's index row and column."""

from ..._support.messages import Text, cure
from ..options import COSTS, WALL, Options
from .body import Body
from .fields import Codebook, split_fields
from .legend import matching
from .number_rows import Row
from .vocabulary import as_number

_MOST_LABELS_READ = 1000  # so many that count up are no coincidence


def without_labels(
    body: Body, rows: list[Row], book: Codebook, options: Options, doubts: list[Text]
) -> tuple[Body, list[Row]] | None:
    """None if the grid has no labels. A row of names, such as V1,V2, was skipped already as a title."""
    if min(len(row.codes) for row in rows) == 0:
        return None
    top = [book.names[code] for code in rows[0].codes[:_MOST_LABELS_READ].tolist()]
    side = [book.names[row.codes[0]] for row in rows[:_MOST_LABELS_READ]]
    shortfall = len(rows[1].codes) - len(rows[0].codes) if len(rows) > 1 else None

    def is_index(names: list[str]) -> bool:
        """Counting up to 2 cannot be walls and floor, but it could be costs or marks."""
        explained = options[COSTS] or any(matching(symbol, names[2:]) for symbol in options.named)
        return len(names) > 2 and not explained and _counts_up(names, (0, 1))

    # As to_csv writes it, with an empty corner; and as print shows it, with none.
    written = top[0] == "" and _counts_up(top[1:], (0, 1) if len(top) > 2 else (0,)) and len(set(side)) == len(side)
    printed = shortfall == 1 and all(_counts_up(names, (0, 1) if len(top) > 2 else (0,)) for names in (top, side[1:]))
    with_corner = shortfall == 0 and (
        (is_index(top) and is_index(side[1:]))
        or (not is_index(top) and is_index(top[1:]) and _counts_up(side[1:], (0, 1)))
    )
    if len(rows) > 1 and len(rows[1].codes) > 1 and (written or printed or with_corner):
        return body.without_first_row(), [row.without_first(1) for row in rows[1:]]

    def is_lone_index(names: list[str], which: str) -> bool:
        """With only one index, a short one may be a coincidence."""
        if not is_index(names) or (len(names) == 3 and options[WALL]):
            return False
        if len(names) == 3:
            doubts.append(
                f"The first {which} counts up, so it is read as an index. If not, name its {names[2]} "
                + cure("with {goal_mark}.")
            )
        return True

    if shortfall == 0 and is_lone_index(top, "row"):
        return body.without_first_row(), rows[1:]

    above = split_fields(body.before[-1].text) if body.before else []
    under_names = above[:1] == [""] and side[0] != "" and len(above) == len(rows[0].codes)
    if len(top) > 1 and (under_names or is_lone_index(side, "column")):
        return body, [row.without_first(1) for row in rows]
    return None


def _counts_up(names: list[str], firsts: tuple[int, ...]) -> bool:
    values = [as_number(name) for name in names]
    return any(values == list(range(first, first + len(values))) for first in firsts) and bool(values)
