"""Puts a page's HTML, CSS, modules and data into one file."""

import json
import posixpath
import re
from collections.abc import Mapping
from html import escape
from importlib.resources import files
from string import Template

from ..._support.wording import printable
from .. import palette

_IMPORT = re.compile(r'^import \{[^}]*\} from "(.+)";\n', re.MULTILINE)
_COLOURS = {
    "paper": palette.PAPER,
    "ink": palette.INK,
    "path": palette.PATH,
    "start": palette.START,
    "goal": palette.GOAL,
    "cursor": palette.LINK,
    "mud": palette.MUD,
    "clearance": palette.CLEARANCE,
    "reached": palette.FLOOR_AS_READ,
    "read": palette.BAR,
    "outside": palette.GOAL,
    "door": palette.JOINED,
    "mark": palette.HIGHLIGHT,
}


def assembled(kind: str, module: str, name: str, data: Mapping[str, object], *, is_served: bool = False) -> str:
    """`kind` is a folder of web/, and `module` the one in it that runs."""
    title = escape(printable(name or "A maze"))
    pieces = {piece: _part(f"{piece}.html") for piece in ("history_and_zoom", "cursor_keys")}
    given = json.dumps({"colours": _COLOURS, module: data}, separators=(",", ":"))
    return Template(_part("frame.html")).substitute(
        title=title,
        connect="'self'" if is_served else "'none'",
        style=_part("shared.css") + _part(f"{kind}/{kind}.css"),
        body=Template(_part(f"{kind}/{kind}.html")).substitute(pieces, title=title),
        data=given.replace("<", "\\u003c"),  # or a name could end the script
        script=_with_imports(f"{kind}/{module}.js", set()),
    )


def _part(name: str) -> str:
    return files("mazewalk").joinpath(f"web/{name}").read_text("utf-8")


def _with_imports(module: str, done: set[str]) -> str:
    """As one script, since a file or a notebook can load no others. So no two modules may declare the same name."""
    if module in done:
        return ""
    done.add(module)
    text = _part(module)
    needed = (posixpath.normpath(posixpath.join(module, "..", name)) for name in _IMPORT.findall(text))
    return "".join(_with_imports(name, done) for name in needed) + _IMPORT.sub("", text)
