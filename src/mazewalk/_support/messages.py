"""Messages whose cures are data, so that the library can word them as keywords and the command as flags."""

from collections.abc import Mapping
from typing import NamedTuple, NoReturn, TypeAlias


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


class Aside(NamedTuple):
    """A remedy that the viewer leaves out, since the page itself is that remedy."""

    message: "Message"

    def __str__(self) -> str:
        return str(self.message)


NEW_LINE = Advice("\n", "\n")
Part: TypeAlias = str | Cure | Advice | Retry | Aside


class Message:
    """Text in parts. `str` gives the library's wording. Join it to other text with +; an f-string raises."""

    __slots__ = ("parts",)

    def __init__(self, *parts: "Part | Message") -> None:
        self.parts: tuple[Part, ...] = tuple(piece for part in parts for piece in parts_in(part) if piece != "")

    def __str__(self) -> str:
        return "".join(map(str, self.parts))

    def __repr__(self) -> str:
        return f"Message{self.parts}"

    def __format__(self, _: str) -> NoReturn:
        raise TypeError("Formatting a Message would lose its cures. Join it with +.")

    def __add__(self, other: "Text") -> "Message":
        return Message(self, other)

    def __radd__(self, other: str) -> "Message":
        return Message(other, self)

    def __bool__(self) -> bool:
        return bool(self.parts)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and self.parts == other.parts

    def __hash__(self) -> int:
        return hash(str(self))


Text: TypeAlias = str | Message


def parts_in(text: Part | Message) -> tuple[Part, ...]:
    return text.parts if isinstance(text, Message) else (text,)


def cure(template: str, **values: object) -> Message:
    """Each name in braces is an option. The template is never a user's text.

    >>> str(cure("Use {wall}, or name the {format}.", wall=0))
    'Use wall=0, or name the format=.'
    """
    pieces = template.replace("}", "{").split("{")
    return Message(*(Cure(piece, values.get(piece)) if at % 2 else piece for at, piece in enumerate(pieces)))
