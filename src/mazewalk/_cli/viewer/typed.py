"""The viewer's flags as they are typed, so that the page can show the command that gives its answer."""

from __future__ import annotations

import shlex
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

import click

from ..._support.wording import printable, quoted
from .. import flags as shared
from .. import solve
from ..console import for_the_shell
from ..request import Flags

END_FLAGS = tuple(name + unit for name in ("start", "goal") for unit in ("", "_xy", "_lonlat"))
takes_flags = shared.together(shared.ends, shared.movement, shared.puzzle, shared.world, shared.body, shared.reading)


def _options_of(command: click.Command) -> dict[str, click.Option]:
    return {flag: it for it in command.params if isinstance(it, click.Option) for flag in it.opts}


OPTIONS = _options_of(takes_flags(click.Command("view")))
# These say how to walk, and no file holds them.
_OF_THE_WALKER = {it.name for it in OPTIONS.values() if getattr(it, "group", "") in (shared.MOVES, shared.PUZZLE)}


class Typed(NamedTuple):
    """Each flag's name, and its words."""

    flags: tuple[tuple[str, tuple[str, ...]], ...] = ()

    @staticmethod
    def on_command_line(words: Iterable[str], command: click.Command) -> Typed:
        return Typed(tuple(it for it in _grouped(words, _options_of(command)) if it[0] not in ("", "output")))

    @staticmethod
    def in_text(text: str) -> Typed:
        try:
            words = shlex.split(text)
        except ValueError:
            raise click.UsageError("A quotation mark is not closed.") from None
        return Typed().adding(words)

    def adding(self, words: Iterable[str], *, replaces: bool = False) -> Typed:
        """A flag that takes one value keeps its last. With `replaces`, so does one that may be repeated."""
        added = list(_grouped(words, OPTIONS))
        for name, (word, *_) in added:
            if not name:
                raise click.UsageError(f"{quoted(word)} is no flag of the viewer's. mazewalk view --help lists them.")
        flags = [*(self.without(*dict(added)) if replaces else self).flags, *added]
        repeated, last = {it.name for it in OPTIONS.values() if it.multiple}, dict(flags)
        return Typed(tuple((name, its) for name, its in flags if name in repeated or last[name] is its))

    def without(self, *names: str) -> Typed:
        return Typed(tuple(it for it in self.flags if it[0] not in names))

    def for_a_download(self) -> Typed:
        return Typed(tuple(it for it in self.flags if it[0] in {*_OF_THE_WALKER, "from_one"}))

    def has(self, *names: str) -> bool:
        return any(name in names for name, _ in self.flags)

    @property
    def words(self) -> list[str]:
        return [word for _, words in self.flags for word in words]

    @property
    def text(self) -> str:
        return shlex.join(self.words)

    def command(self, file: str) -> str:
        name = f"./{file}" if file.startswith("-") and file != "-" else file
        return printable(for_the_shell(["mazewalk", "solve", name, *self.words]))

    @contextmanager
    def in_force(self) -> Iterator[Flags]:
        """As `solve` reads them. Meanwhile --from-one holds."""
        with click.Context(solve.command) as context:
            solve.command.parse_args(context, ["-", *self.words])
            yield context.params


def _grouped(typed: Iterable[str], options: dict[str, click.Option]) -> Iterator[tuple[str, tuple[str, ...]]]:
    """A word that is no flag has no name."""
    words = iter(typed)
    while (word := next(words, "--")) != "--":
        flag = word.partition("=")[0] if word.startswith("--") else word[:2]
        if (option := options.get(flag)) is None:
            yield "", (word,)
        elif option.is_flag or word != flag:
            yield str(option.name), (word,)
        elif (value := next(words, None)) is None:
            raise click.UsageError(f"{flag} needs a value. {option.help}")
        else:
            yield str(option.name), (word, value)
