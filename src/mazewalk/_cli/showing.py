"""Puts a scene on the terminal, or in a file."""

from collections.abc import Iterator

from .._drawing.drawing import save_scene
from .._drawing.scene import Scene
from .._drawing.terminal import Screen, render
from .._model.moves import Moves
from .console import leaving_no_temporary_file
from .progress_bar import showing_progress


def on_screen(scene: Scene, screen: Screen, advice: str) -> Iterator[str]:
    drawn = render(scene, screen)
    yield from drawn.lines
    if not drawn.lines:
        yield f"The maze is too large for this window. {advice}"
    elif not drawn.is_whole:
        scale = f", at {drawn.cells_a_dot} cells to a dot" if drawn.cells_a_dot > 1 else ""
        yield f"Scaled down to fit the window{scale}. {advice}"


def to_file(scene: Scene, moves: int | Moves, output: str) -> None:
    with showing_progress(f"Drawing {output}"), leaving_no_temporary_file():
        save_scene(scene, output, moves)
