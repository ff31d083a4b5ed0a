"""mazewalk view"""

import os
import sys
import threading
import webbrowser
from pathlib import Path
from typing import Any

import click

from .._support.atomic import replacing
from .._support.wording import printable
from . import flags as shared
from .console import WORDS, leaving_no_temporary_file, say
from .progress_bar import showing_progress
from .request import about, read_one
from .viewer.typed import Typed, takes_flags


@click.command("view", cls=shared.Command)
@click.argument("file", type=shared.FILE, required=False)
@shared.output("Write one page (.html) that works offline, instead of serving it.")
@takes_flags
@click.pass_context
def command(context: click.Context, /, file: str | None, output: str | None, **flags: Any) -> None:
    """Open files in a browser, change how they are read, pick the ends, and mend walls.

    It serves the page to this machine alone, until you close the page or press Ctrl-C.

    \b
    Examples:
      mazewalk view
      mazewalk view photo.jpg
      mazewalk view office.yaml --moves 8 -o office.html
    """
    # --help imports every command, so Pillow, SciPy and Tornado wait until this one runs.
    typed = Typed.on_command_line(context.meta[WORDS], command)
    if output is None:
        from .viewer.files import File
        from .viewer.server import serve

        return serve(None if file is None else File.named(file), typed.text, _announce)
    if file is None or Path(output).suffix.lower() not in (".html", ".htm"):
        raise click.UsageError("-o writes a file's page. Name the file, and end the name after -o in .html.")
    from .viewer.viewed import Viewed

    viewed = Viewed(file, read_one(file, flags, output), typed, flags)
    with about(file), showing_progress("Making the page"):
        page = viewed.saved_page()
    with leaving_no_temporary_file(), replacing(output) as stream:
        stream.write(page.encode())
    say([f"Wrote {printable(output)}."])


def _announce(address: str) -> None:
    say(
        [
            f"The viewer is at {address}",
            "If no browser opens, open that address in one. To stop, close it or press Ctrl-C.",
        ]
    )
    sys.stdout.flush()
    # Without a screen, Python would start a text browser, which cannot show the page.
    if sys.platform in ("win32", "darwin") or any(map(os.getenv, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))):
        # It may wait for the browser to end.
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
