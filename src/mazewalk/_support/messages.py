"""Messages whose cures are data, so that the library can word them as keywords and the command as flags."""

from collections.abc import Mapping
from typing import NamedTuple, Self


class Cure(NamedTuple):
    """An option that would help, and its value if that is known."""

    option: str
    value: object = None

    def __str__(self) -> str:
        return f"{self.option}={'' if self.value is None else repr(self.value)}"


class Advice(NamedTuple):
    """A remedy that is not the same option in the library and in the command."""

    library: str
    command: str

    def __str__(self) -> str:
        return self.library


class Retry(NamedTuple):
    """Options that were tried on the file, and work. The command shows them as a whole line to copy."""

    options: Mapping[str, object]

    def __str__(self) -> str:
        return ", ".join(str(Cure(*option)) for option in self.options.items())


NEW_LINE = Advice("\n", "\n")
Part = str | Cure | Advice | Retry


class Message(str):
    """Reads as the library's wording, and keeps its parts for the command's.

    Join it to other text with +. An f-string would lose the parts.
    """

    parts: tuple[Part, ...]

    def __new__(cls, *parts: Part) -> Self:
        message = super().__new__(cls, "".join(map(str, parts)))
        message.parts = tuple(piece for part in parts for piece in pieces_of(part))
        return message

    def __add__(self, other: str) -> "Message":
        return Message(self, other)

    def __radd__(self, other: str) -> "Message":
        return Message(other, self)


def pieces_of(part: Part) -> tuple[Part, ...]:
    return part.parts if isinstance(part, Message) else (part,)


def cure(template: str, **values: object) -> Message:
    """Each name in braces is an option. The template is never a user's text.

    >>> cure("Use {wall}, or name the {format}.", wall=0)
    'Use wall=0, or name the format=.'
    """
    pieces = template.replace("}", "{").split("{")
    return Message(*(Cure(piece, values.get(piece)) if at % 2 else piece for at, piece in enumerate(pieces)))
