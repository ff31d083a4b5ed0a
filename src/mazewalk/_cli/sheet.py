"""mazewalk sheet"""

from collections.abc import Callable, Sequence
from typing import Any, get_args

import click

from .._drawing.worksheet import MOST_A_PAGE, Paper, sheet_kind, worksheet
from .._model.maze import Maze
from . import flags as shared
from .console import leaving_no_temporary_file
from .progress_bar import showing_progress
from .request import Flags, open_mazes

LAYOUT = ("per_page", "paper", "answers", "title")


def layout_flags(function: Callable[..., None]) -> Callable[..., None]:
    flag = shared.in_group(shared.SHEET)
    return shared.together(
        flag("--per-page", type=click.IntRange(1, MOST_A_PAGE), default=1, show_default=True, help="Mazes on a page."),
        flag("--paper", type=click.Choice(get_args(Paper), False), default="a4", show_default=True, help="Its size."),
        flag("--answers/--no-answers", default=True, help="Add pages with the paths to a PDF, or do not."),
        flag("--title", help="For the top of each page."),
    )(function)


@click.command("sheet", cls=shared.Command)
@shared.files("files", "FILE...")
@click.option("-o", "--output", type=shared.FILE, metavar="FILE", required=True, help="A .pdf; or an .svg of one page.")
@layout_flags
@shared.ends
@shared.reading
def command(files: tuple[str, ...], output: str, **flags: Any) -> None:
    """Print every maze in the files as a worksheet.

    \b
    Example:
      mazewalk sheet a.in b.txt --per-page 2 --title "Week 3" -o mazes.pdf
    """
    sheet_kind(output)
    put_sheet([maze for file in files for maze in open_mazes(file, flags, output)], output, flags)


def put_sheet(mazes: Sequence[Maze], output: str, flags: Flags) -> None:
    with showing_progress(f"Writing {output}"), leaving_no_temporary_file():
        worksheet(mazes, **{name: flags[name] for name in LAYOUT}).save(output)
