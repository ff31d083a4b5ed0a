"""One page's talk with the library. web/types.d.ts names the fields of the replies."""

import base64
import traceback
from typing import Any, cast

import click

from ..._formats.reading import Reading
from ..._support.errors import MazeError, message_of
from ..._support.wording import printable
from ..console import FAULTS, explanation_of
from ..request import Flags, name_of, readings_in
from . import controls
from .answering import Answerer, Question
from .files import File, Upload, seen_in
from .notes import note
from .typed import Typed
from .viewed import Viewed

Reply = dict[str, Any]

_NOTHING: Reply = {
    **{"name": None, "maze": None, "crop": None, "place": None, "isRefused": False},
    **{key: [] for key in ("notes", "seen", "switches", "mazes", "drawings", "formats")},
}


class Session:
    def __init__(self, file: File | None) -> None:
        self._file = file
        self._answerer: Answerer | None = None
        self._sheet: tuple[Typed, list[Reading]] | None = None  # every maze of a file that has several

    def reply(self, message: dict[str, Any]) -> Reply:
        try:
            return self._reply(message, Typed.in_text(message["flags"]))
        except click.UsageError as error:
            return {"error": printable(error.format_message())}
        except FAULTS as error:
            return {"error": explanation_of(error)}
        except Exception:
            traceback.print_exc()
            return {"error": "mazewalk itself has failed. Please report the lines that it printed in the terminal."}

    def _reply(self, message: dict[str, Any], typed: Typed) -> Reply:
        if message["ask"] == "open":
            if self._file:  # the flags were about that one
                typed = Typed().adding(["--from-one"] * typed.has("from_one"))
            self._file = Upload({name: base64.b64decode(content) for name, content in message["files"]})
            self._answerer = self._sheet = None
        if message["ask"] in ("open", "read"):
            return self._read(typed, message.get("near"))
        with typed.in_force() as flags:
            # The page may have turned a new reading down, to keep its mends.
            if self._answerer is None or self._answerer.viewed.typed != typed:
                self._answerer = Answerer(self._viewed(typed, flags, None))
            question = cast(Question, message)
            if message["ask"] == "answer":
                return self._answerer.answer(question)
            if "drawing" in message:
                return self._answerer.drawing(question, message["drawing"])
            return self._answerer.converted(question, message["format"])

    def _read(self, typed: Typed, near: controls.Place | None) -> Reply:
        with typed.in_force() as flags:
            if (file := self._file) is None:
                return _NOTHING | {"flags": typed.text}
            try:
                viewed = self._viewed(typed, flags, near)
                self._answerer, typed = Answerer(viewed), viewed.typed
                reply: Reply = _NOTHING | self._answerer.downloads()
                reply |= {"maze": viewed.data(), "notes": viewed.notes(typed), "switches": controls.diagonals(viewed)}
                reply["place"] = controls.place_of(viewed.reading, (index := viewed.flags["index"] or 0))
            except FAULTS as error:
                viewed, text = None, message_of(error) if isinstance(error, MazeError) else explanation_of(error)
                index, page = flags["index"] or 0, near["number"] if near and near["box"] else 0
                reply = _NOTHING | seen_in(file, flags["encoding"], str(text), page)
                reply |= {"isRefused": True, "notes": [note("error", text, typed)]}
            if viewed.maze.picture if viewed else reply["maze"]:
                reply["switches"] = (
                    controls.picture_switches(typed, viewed, reply["maze"]["picture"]) + reply["switches"]
                )
                reply["crop"] = controls.crop(typed, flags["crop"], reply["maze"])
            reply["mazes"] = controls.choice_of_mazes(self._sheet_for(typed), typed, index)
            reply["notes"] += [note("remark", it, None) for it in file.remarks()]
            return reply | {"name": name_of(file.name), "flags": typed.text}

    def _viewed(self, typed: Typed, flags: Flags, near: controls.Place | None) -> Viewed:
        """Of several mazes it takes the one that is named, or that was in view, or the first."""
        if (file := self._file) is None:
            raise MazeError("No file is open. Open one first.")

        def read(index: int | None) -> list[Reading]:
            with file.open() as stream:
                return readings_in(stream, file.name, flags | {"index": index}, file.folder)

        index = flags["index"]
        # A first index may spare reading a long PDF. Once a file is known to hold several, all are read, to be offered.
        readings = self._sheet_for(typed) or read(None if self._sheet else index)
        chosen = controls.index_near(near, readings) if index is None else index
        if len(readings) > 1:
            self._sheet = typed.without("index"), readings
            index, typed = chosen, typed.adding(["--index", str(chosen)])
        if self._sheet and index is not None:
            readings = readings[index : index + 1] or read(index)  # which says what is wrong
        return Viewed(file.name, readings[0], typed, flags | {"index": index})

    def _sheet_for(self, typed: Typed) -> list[Reading]:
        return self._sheet[1] if self._sheet and self._sheet[0] == typed.without("index") else []
