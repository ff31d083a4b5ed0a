"""From a reading in pixels to one in the maze's own rooms or cells."""

import numpy as np

from ..._model.bitgrid import BitGrid
from ..._model.cell_sets import listed
from ..._model.ends import End
from ..._model.frames import CellFrame, RoomFrame
from ..._model.terrain import terrain_of
from ..._support.errors import MazeError
from ..._support.messages import cure
from ..._support.types import Cell, Cells
from ..._vision.lattice import find_grid
from ..._vision.view import View
from ..reading import Reading


def on_lattice(reading: Reading, view: View, corner: Cell, factor: int) -> Reading:
    """`corner` and `factor` place the view in the picture."""
    grid = find_grid(view.ink, ~view.outline.outside if view.outline else np.ones_like(view.ink))
    if grid is None or reading.picture is None:
        raise MazeError(
            cure("No square lattice fits this maze. Leave out {lattice} to solve it in pixels.", lattice=True)
        )
    placing = np.array([[factor, 0, corner[0]], [0, factor, corner[1]], [0, 0, 1]])
    lattice, shape = grid.lattice._replace(warp=placing @ grid.lattice.warp), grid.walls.shape
    frame = RoomFrame(shape) if grid.has_rooms else CellFrame(shape)

    def cells_at(pixels: Cells) -> Cells:
        cells = lattice.cells_at(np.reshape(pixels, (-1, 2)))
        nearest = frame.cells_at((cells // frame.stride).clip(0, np.subtract(frame.shape, 1)))
        return tuple(sorted({(row, col) for row, col in nearest.tolist()}))

    def moved(end: End) -> End:
        return end._replace(cells=cells_at(listed(end.cells)))

    gaps = reading.hints.gaps
    hints = reading.hints._replace(gaps=cells_at(gaps) if gaps else None, inner=moved(reading.hints.inner))
    unclear = [
        f"The wall at {frame.wall_name((row, col))} is only partly drawn. Check it."
        for row, col in grid.unclear[:1].tolist()
    ]
    return reading._replace(
        terrain=terrain_of(BitGrid.from_walls(grid.walls)),
        start=moved(reading.start),
        goal=moved(reading.goal),
        frame=frame,
        hints=hints,
        doubts=[*reading.doubts, *unclear],
        picture=reading.picture._replace(lattice=lattice),
    )
