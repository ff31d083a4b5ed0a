"""JSON objects that each stand for a room or a cell."""

import re
from typing import Any

_SIDES = (
    ("north", "east", "south", "west"),
    ("top", "right", "bottom", "left"),
    ("up", "right", "down", "left"),
    tuple("nesw"),
)
_FLAGS = {
    "S": ("isstart", "start"),
    "E": ("isfinish", "isend", "isgoal", "finish", "end", "goal"),
    "#": ("iswall", "wall", "blocked"),
}


def normal(key: str) -> str:
    """So that start_row, startRow and Start-Row are one."""
    return re.sub(r"[\W_]", "", key).lower()


def key_of(scope: dict[str, Any], names: tuple[str, ...]) -> str:
    """The first key with one of the names, or else an empty one."""
    keys = {normal(key): key for key in scope}
    return next((keys[name] for name in names if name in keys), "")


def rooms_in(rows: list[Any]) -> list[list[list[bool]]] | None:
    """North, east, south and west for each room. None unless every object has all four."""
    sides = [[_sides(room) for room in row] for row in rows]
    return [[room for room in row if room] for row in sides] if all(map(all, sides)) else None


def _sides(room: Any) -> list[bool]:
    if not isinstance(room, dict):
        return []
    if isinstance(walls := room.get("walls"), dict):
        room = walls
    elif isinstance(walls, list) and len(walls) == 4:  # clockwise from the top
        room = dict(zip(_SIDES[0], walls, strict=True))
    values = {re.sub("^has|walls?", "", normal(key)): value for key, value in room.items()}
    names = next((names for names in _SIDES if all(values.get(name) in (0, 1) for name in names)), ())
    return [bool(values[name]) for name in names]


def cell_objects(rows: list[Any]) -> list[str] | None:
    """As rows of character art. None unless every object says whether it is a wall."""
    if not all(
        isinstance(cell, dict) and cell.get(key_of(cell, _FLAGS["#"])) in (0, 1) for row in rows for cell in row
    ):
        return None
    return [
        "".join(next((it for it, names in _FLAGS.items() if cell.get(key_of(cell, names)) == 1), ".") for cell in row)
        for row in rows
    ]
