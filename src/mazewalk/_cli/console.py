"""Standard output, standard error and exit statuses."""

import errno
import io
import os
import re
import sys
import threading
import warnings
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

import click

from .._support.atomic import remove_unfinished
from .._support.errors import MazeError, MazeWarning, message_of
from .._support.messages import Advice, Aside, Cure, Part, Retry, Text, parts_in
from .._support.wording import first_index, printable

if TYPE_CHECKING:
    from .._drawing.terminal import Screen

FOUND, NO_PATH, BAD_INPUT = 0, 1, 2
FAULTS = (MazeError, OSError, MemoryError)
# Keys in the context's `meta`: the command line, its maze files, and the one that is being read.
WORDS, FILES, FILE_IN_HAND = "mazewalk.words", "mazewalk.files", "mazewalk.file"
INDEX_IN_HAND = "mazewalk.index"  # of the maze in that file

_CURES = {
    FileNotFoundError: "Check the name and the folder.",
    IsADirectoryError: "Give the name of a file.",
    PermissionError: "Check its permissions, or choose another place.",
}


def tolerant_streams() -> None:
    """A character that the console lacks is spelled out, and a stream that is closed swallows its text."""
    for name in ("stdin", "stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, "r" if name == "stdin" else "w"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper) and name != "stdin":
            stream.reconfigure(errors="backslashreplace")


def say(lines: Iterable[str]) -> None:
    sys.stdout.writelines(line + "\n" for line in lines)


def complain(message: str) -> None:
    _to_standard_error(printable(message))


def complain_of(error: BaseException) -> None:
    _to_standard_error(f"Error: {explanation_of(error)}")


def _to_standard_error(text: str) -> None:
    with suppress(OSError):
        sys.stdout.flush()  # keeps the two streams in order
    with suppress(OSError):
        print(text, file=sys.stderr, flush=True)


def is_closed_pipe(error: BaseException) -> bool:
    if isinstance(error, BrokenPipeError):
        return True
    # Windows reports it as an invalid argument, as it does a bad file name.
    return (
        sys.platform == "win32" and isinstance(error, OSError) and (error.errno, error.filename) == (errno.EINVAL, None)
    )


@contextmanager
def leaving_no_temporary_file() -> Iterator[None]:
    """A request to terminate still ends the process, but first removes any half-written file."""
    import signal

    def terminate(number: int, _: object) -> None:
        remove_unfinished()
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)

    numbers = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]
    on_main_thread = threading.current_thread() is threading.main_thread()
    fatal = [number for number in numbers if on_main_thread and signal.getsignal(number) == signal.SIG_DFL]
    for number in fatal:
        signal.signal(number, terminate)
    try:
        yield
    finally:
        for number in fatal:
            signal.signal(number, signal.SIG_DFL)


def flag_of(option: str) -> str:
    return "--" + option.replace("_", "-")


def for_the_shell(words: Iterable[str]) -> str:
    import shlex

    return " ".join(map(_quoted_for_windows if sys.platform == "win32" else shlex.quote, words))


def _quoted_for_windows(word: str) -> str:
    """The Command Prompt knows no single quotes. A backslash is doubled only before a quote."""
    if re.search(r"\$[\w({]|`|%[a-zA-Z_]\w*%", word):  # which it, or PowerShell, would expand even in quotes
        return '"..."'
    return word if re.fullmatch(r"[\w+=:,./-]+", word) else '"' + re.sub(r'"|\\(?=\\*("|$))', r"\g<0>\g<0>", word) + '"'


def with_flags(message: Text) -> str:
    """The message, with its cures as they are typed in a shell. Only an `Advice` can begin a new line."""
    return "".join(map(_as_typed, parts_in(message)))


def _as_typed(part: Part) -> str:
    if isinstance(part, Cure):
        if part.value is False:
            return flag_of(f"no_{part.option}")
        has_value = part.value is not None and part.value is not True
        return flag_of(part.option) + (f" {printable(for_the_shell([str(part.value)]))}" if has_value else "")
    if isinstance(part, Aside):
        return with_flags(part.message)
    if isinstance(part, Retry):
        return printable(_command_line(part))
    return part.command if isinstance(part, Advice) else printable(part)


def _command_line(retry: Retry) -> str:
    """What the user typed, for the one file in hand, and the options that work."""
    context = click.get_current_context(silent=True)
    meta = context.meta if context else {}
    words, others = list(meta.get(WORDS, [])), set(meta.get(FILES, ())) - {meta.get(FILE_IN_HAND)}
    words = [word for word in words if word not in others]
    has_index = meta.get(INDEX_IN_HAND) is None or any(word.startswith("--index") for word in words)
    options = {**retry.options} if has_index else {"index": meta[INDEX_IN_HAND], **retry.options}
    place = words.index("--") if "--" in words else len(words)
    return for_the_shell(["mazewalk", *words[:place], *words_of(options), *words[place:]])


def words_of(options: Mapping[str, object]) -> list[str]:
    words = []
    for option, values in options.items():
        for value in values if isinstance(values, list) else [values]:
            text = ",".join(str(at + first_index()) for at in value) if isinstance(value, tuple) else str(value)
            words += [flag_of(option)] + [text] * (value is not True)
    return words


def explanation_of(error: BaseException) -> str:
    if isinstance(error, MazeError):
        return with_flags(message_of(error))
    if isinstance(error, OSError):
        name = f"{os.fsdecode(error.filename)}: " if isinstance(error.filename, str | bytes | os.PathLike) else ""
        cure = _CURES.get(type(error), "")
        if sys.platform == "win32" and isinstance(error, PermissionError):  # which has two more meanings there
            is_folder = name and os.path.isdir(error.filename)
            cure = _CURES[IsADirectoryError] if is_folder else f"Close any program that has it open. {cure}"
        return printable(f"{name}{error.strerror or error}. {cure}".rstrip())
    return "There is not enough memory for this maze. Work on a part of it, or on a larger machine."


@contextmanager
def showing_warnings(subject: str = "") -> Iterator[None]:
    def show(message: Warning | str, *_: object, **__: object) -> None:
        text = with_flags(message_of(message)) if isinstance(message, MazeWarning) else printable(str(message))
        _to_standard_error(f"Warning: {subject}{text}")

    with warnings.catch_warnings():
        warnings.simplefilter("always", UserWarning)
        warnings.showwarning = show
        yield


def screen() -> "Screen | None":
    """None unless standard output is a terminal."""
    if not sys.stdout.isatty():
        return None
    from rich.console import Console

    from .._drawing.terminal import Screen

    console = Console()
    has_colour = console.color_system not in (None, "windows") and not console.no_color
    return Screen(*console.size, has_colour, not console.options.ascii_only)
