"""Draws the SVG on standard input. It runs as a process of its own, since resvg may abort or never finish.

It writes a line with the size, or with why there is none. Then comes the PNG, unless it has more pixels than the
argument allows.
"""

import faulthandler
import math
import os
import sys
from contextlib import suppress

_SMALLEST = 400  # pixels a side; a smaller one is drawn at a multiple of its size


def _limit(file_size: int, pixels: int) -> None:
    """Many times what a drawing of lines needs."""
    faulthandler.dump_traceback_later(5 + file_size / 200_000 + pixels / 2_000_000, exit=True)
    with suppress(ImportError, ValueError, OSError):  # not every system can limit memory
        import resource

        most = (1 << 29) + 200 * file_size + 40 * pixels
        resource.setrlimit(resource.RLIMIT_AS, (most, resource.getrlimit(resource.RLIMIT_AS)[1]))


def main(most_pixels: int) -> None:
    import resvg

    text, out = sys.stdin.buffer.read().decode(), sys.stdout.buffer
    _limit(len(text), 0)
    options = resvg.usvg.Options.default()
    options.resources_dir = os.devnull  # under which no file can lie
    try:
        tree = resvg.usvg.Tree.from_str(text, options)
    except BaseException as error:  # a panic in Rust is no Exception
        out.write(b"its size is not valid" if "size" in str(error).lower() else b"it is damaged")
        return
    scale = math.ceil(_SMALLEST / max(tree.int_size()))
    width, height = (side * scale for side in tree.int_size())
    out.write(f"{height}x{width}\n".encode())
    out.flush()
    if width * height <= most_pixels:
        _limit(len(text), width * height)
        out.write(bytes(resvg.render(tree, (scale, 0, 0, 0, scale, 0), bg_size=(width, height))))


if __name__ == "__main__":
    main(int(sys.argv[1]))
