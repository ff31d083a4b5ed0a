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
    **{"name": None, "maze": None, "crop": None, "isRefused": False},
    **{key: [] for key in ("notes", "seen", "switches", "mazes", "drawings", "formats")},
}
_ALONE = "Only this file was read. If others belong with it, as a map's image or a .prj file does, open them together."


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
            return self._read(typed)
        with typed.in_force() as flags:
            # The page may have turned a new reading down, to keep its mends.
            if self._answerer is None or self._answerer.viewed.typed != typed:
                self._answerer = Answerer(self._viewed(typed, flags))
            question = cast(Question, message)
            if message["ask"] == "answer":
                return self._answerer.answer(question)
            if "drawing" in message:
                return self._answerer.drawing(question, message["drawing"])
            return self._answerer.converted(question, message["format"])

    def _read(self, typed: Typed) -> Reply:
        with typed.in_force() as flags:
            if (file := self._file) is None:
                return _NOTHING | {"flags": typed.text}
            try:
                viewed = self._viewed(typed, flags)
                self._answerer, typed = Answerer(viewed), viewed.typed
                reply: Reply = _NOTHING | self._answerer.downloads()
                reply |= {"maze": viewed.data(), "notes": viewed.notes(typed), "switches": controls.diagonals(viewed)}
            except FAULTS as error:
                viewed, text = None, message_of(error) if isinstance(error, MazeError) else explanation_of(error)
                reply = _NOTHING | seen_in(file, flags["encoding"], str(text))
                reply |= {"isRefused": True, "notes": [note("error", text, typed)]}
            if viewed.maze.picture if viewed else reply["maze"]:
                reply["switches"] = (
                    controls.picture_switches(typed, viewed, reply["maze"]["picture"]) + reply["switches"]
                )
                reply["crop"] = controls.crop(typed, flags["crop"], reply["maze"])
            reply["mazes"] = controls.choice_of_mazes(self._sheet_for(typed), typed, flags["index"] or 0)
            reply["notes"] += [note("remark", _ALONE, None)] * file.lacks_neighbours
            return reply | {"name": name_of(file.name), "flags": typed.text}

    def _viewed(self, typed: Typed, flags: Flags) -> Viewed:
        """Of several mazes it takes the first, unless one is named."""
        if (file := self._file) is None:
            raise MazeError("No file is open. Open one first.")

        def read(index: int | None) -> list[Reading]:
            with file.open() as stream:
                return readings_in(stream, file.name, flags | {"index": index}, file.folder)

        index = flags["index"]
        # A first index may spare reading a long PDF. Once a file is known to hold several, all are read, to be offered.
        readings = self._sheet_for(typed) or read(None if self._sheet else index)
        if len(readings) > 1:
            self._sheet = typed.without("index"), readings
            index, typed = index or 0, typed.adding(["--index", str(index or 0)])
        if self._sheet and index is not None:
            readings = readings[index : index + 1] or read(index)  # which says what is wrong
        return Viewed(file.name, readings[0], typed, flags)

    def _sheet_for(self, typed: Typed) -> list[Reading]:
        return self._sheet[1] if self._sheet and self._sheet[0] == typed.without("index") else []
