"""A phone's photo of a maze, beside the time that Pillow needs to decode it."""

import io
import json
import math
import tempfile
from argparse import Namespace
from pathlib import Path

from PIL import Image

import mazewalk as mw
from tools.maze_pictures import Style, make

from .measuring import check, ms, race, run_command, table, times

_PHOTO = Style(rooms=16, tilt=4, perspective=0.03, shadow=0.4, blur=2, noise=5, quality=90, caption=True)


def photos(options: Namespace) -> None:
    def row(ends: str, pitch: int, folder: Path) -> list[str]:
        made = make(_PHOTO._replace(ends=ends, pitch=pitch, thickness=pitch / 12), options.seed)
        (decoding, _), (ours, route) = race(
            lambda: Image.open(io.BytesIO(made.file)).load(), lambda: mw.solve(mw.load(io.BytesIO(made.file))), rounds=5
        )
        check(abs(route.steps - made.steps) < made.steps / 10, "the photo's steps")
        check(min(math.dist(route.cells[0], end) for end in (made.start, made.goal)) < pitch, "the photo's start")
        (file := folder / "photo.jpg").write_bytes(made.file)
        printed, peak = run_command("solve", file, "--json")
        pixels = math.prod(json.loads(printed)["shape"])
        return [f"{pixels / 1e6:.0f}", ends, ms(decoding), ms(ours), times(ours / decoding), f"{peak / 1e6:.0f}"]

    with tempfile.TemporaryDirectory() as folder:
        rows = (row(*each, Path(folder)) for each in (("arrows", 148), ("rings", 148), ("dots", 296)))
        table(
            "Photos, ms", ["Megapixels", "Ends", "Decoding", "load and solve", "Ratio", "The command's peak, MB"], rows
        )
