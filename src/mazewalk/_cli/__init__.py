"""The command: options in, library calls, text out."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from typing import Any

import click

from .. import __version__
from .._support import native
from .._support.wording import printable
from .console import BAD_INPUT, FAULTS, WORDS, complain, complain_of, is_closed_pipe, showing_warnings, tolerant_streams

_COMMANDS = ("solve", "view", "steps", "explain", "check", "batch", "together", "convert", "generate", "sheet")
_INTERRUPTED, _PIPE_CLOSED = 130, 141


class _Commands(click.Group):
    """Imports a command only when it runs, and takes a bare file name to mean `solve`."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"{__name__}.{cmd_name}").command if cmd_name in _COMMANDS else None

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if args and args[0] not in (*_COMMANDS, "--help", "-h", "--version"):
            if not ctx.resilient_parsing and (meant := _command_meant(args[0])):
                ctx.fail(f"There is no command or file named {args[0]!r}. Did you mean {meant}?")
            args = ["solve", *args]
        ctx.meta[WORDS] = list(args)
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with showing_warnings():
                try:
                    return super().invoke(ctx)
                finally:
                    sys.stdout.flush()
        except click.UsageError as error:
            if error.message.isprintable():
                raise
            raise click.UsageError(printable(error.message), error.ctx) from None
        except KeyboardInterrupt:
            complain("Interrupted.")
            ctx.exit(_INTERRUPTED)
        except FAULTS as error:
            if is_closed_pipe(error):
                _drop_output()
                ctx.exit(_PIPE_CLOSED)
            complain_of(error)
            try:
                sys.stdout.flush()
            except OSError:
                _drop_output()
            ctx.exit(BAD_INPUT)


def _command_meant(word: str) -> str | None:
    if not word.isalpha() or os.path.exists(word):
        return None
    from difflib import get_close_matches

    return next(iter(get_close_matches(word, _COMMANDS, 1, 0.75)), None)


def _drop_output() -> None:
    """Python flushes once more as it exits, and would print that failure too."""
    with suppress(OSError, ValueError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _engine_text() -> str:
    if native.in_use:
        return "native engine"
    if native.choice:
        return "python engine, as MAZEWALK_ENGINE asks"
    return f"python engine: the kernel is not built. For the fast engine, {native.HOW_TO_BUILD}"


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(__version__, message=f"mazewalk %(version)s ({_engine_text()})")
@click.pass_obj
def command(once_imported: Callable[[], None] | None) -> None:
    """Find the shortest way through a grid maze or map.

    A file name alone means solve, and - is standard input. The exit status is 0 for a path, 1 for no
    path, and 2 for bad input.

    \b
    Example:
      mazewalk maze.in
    """
    if once_imported:
        once_imported()


def run(once_imported: Callable[[], None]) -> None:
    tolerant_streams()
    try:
        # On Windows, Click would turn the * of `--wall "*"` into file names.
        command(prog_name="mazewalk", windows_expand_args=False, obj=once_imported)
    except OSError as error:  # in writing --help or --version
        complain_of(error)
        _drop_output()
        sys.exit(BAD_INPUT)
