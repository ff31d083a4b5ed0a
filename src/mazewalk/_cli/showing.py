"""Puts a scene on the terminal, or in a file."""

from collections.abc import Iterator
from pathlib import Path

from .._drawing.drawing import require_form, save_figure, save_scene
from .._drawing.scene import Scene
from .._drawing.terminal import Screen, render
from .._formats.reading import Reading
from .._model.maze import parts_of
from .._model.moves import MovesLike
from .._support.errors import MazeError
from .._support.messages import cure
from .console import complain, leaving_no_temporary_file
from .progress_bar import showing_progress


def on_screen(scene: Scene, screen: Screen, advice: str) -> Iterator[str]:
    drawn = render(scene, screen)
    yield from drawn.lines
    if not drawn.lines:
        yield f"The maze is too large for this window. {advice}"
    elif not drawn.is_whole:
        scale = f", at {drawn.cells_a_dot} cells to a dot" if drawn.cells_a_dot > 1 else ""
        yield f"Scaled down to fit the window{scale}. {advice}"


def to_file(scene: Scene, moves: MovesLike, output: str) -> None:
    with showing_progress(f"Drawing {output}"), leaving_no_temporary_file():
        save_scene(scene, output, moves)


def require_drawable(readings: list[Reading], output: str) -> None:
    require_form(parts_of(readings[0].as_maze()), kind := Path(output).suffix.lower())
    pages = {reading.picture and reading.picture.page.number for reading in readings}
    if len(readings) > 1 and (len(pages) > 1 or None in pages or kind == ".gif"):
        raise MazeError(
            f"-o draws one maze, and the file holds {len(readings):,}. " + cure("Choose one with {index}, from 0.")
        )


def sheet_to_file(scenes: list[Scene], output: str) -> None:
    from .._drawing.overlay import SheetOverlay

    with showing_progress(f"Drawing {output}"), leaving_no_temporary_file():
        sheet = SheetOverlay([(scene, scene.parts.picture) for scene in scenes if scene.parts.picture])
        save_figure(sheet, scenes[0].parts.name, output)


def as_read_to_file(reading: Reading, output: str) -> None:
    from .._drawing.inspection import Inspection

    assert reading.picture is not None
    with showing_progress(f"Drawing {output}"), leaving_no_temporary_file():
        save_figure(Inspection(parts_of(reading.as_maze()), reading.picture), reading.name, output)
    complain(f"{output} shows what was read, with rulers.")
