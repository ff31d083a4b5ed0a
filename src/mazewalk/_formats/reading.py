"""What a reader returns."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from .._model.bitgrid import BitGrid
from .._model.cell_sets import as_cell_set
from .._model.ends import NO_END, NO_HINTS, End, EndHints
from .._model.frames import CellFrame
from .._model.maze import Maze, Parts, maze_of
from .._model.terrain import Terrain
from .._model.world import LAYERED
from .._support.errors import MazeError
from .._support.messages import Text, cure
from .._support.types import Shape
from .._support.wording import count_text, quoted
from .options import GRID, INDEX, Options
from .source import Neighbour

if TYPE_CHECKING:
    from .._model.picture import Picture

# For a grid of numbers whose end is on a wall.
ONE_MAY_BE_OPEN = EndHints(cure=cure("If 1 means open in this file, use {wall}.", wall=0))


class Reading(NamedTuple):
    """One way to read a file. Making it has no side effects, so a reader may weigh several."""

    terrain: Terrain
    start: End = NO_END
    goal: End = NO_END
    frame: CellFrame | None = None  # plain cells, if None
    hints: EndHints = NO_HINTS
    doubts: Sequence[Text] = ()  # each becomes a warning
    picture: "Picture | None" = None
    other_files: Sequence[Neighbour] = ()  # that were read too, and must not be overwritten
    water: BitGrid | None = None  # walls that can be travelled on, though not entered from an open cell
    name: str = ""
    doubts_about_ends: Sequence[Text] = ()  # warnings too, unless the user gives both ends
    assumptions: Sequence[Text] = ()  # that a person might have made differently; the command prints them
    is_guess: bool = False  # whether the legend is, so that "no path" is a doubt
    index_in_file: int | None = None  # if it has several mazes

    def as_maze(self) -> Maze:
        frame = self.frame or CellFrame(self.terrain.shape)
        return maze_of(Parts(self.terrain, self.start, self.goal, frame, self.hints, self.name, self.picture))


def end_at(cells: object, shape: Shape, why: str) -> End:
    """`cells` may be None or empty, for no end."""
    return NO_END if cells is None else End(as_cell_set(cells, shape, "end"), why)


def past_the_last(count: int) -> MazeError:
    """For an index that is too high."""
    holds = f"The file holds {count_text(count, 'maze')}, and they count from 0. "
    return MazeError(holds + cure("The last is {index}.", index=count - 1))


def chosen_layer(count: int, options: Options, noun: str) -> int | None:
    """Of a file's pages or bands. None for them all, as layers."""
    if options[GRID] in LAYERED:
        return None
    if options[INDEX] is None and count > 1:
        choices = cure("Read them as layers with {grid}, or choose one with {index}, from 0.", grid="cube")
        raise MazeError(f"The file has {count:,} {noun}s. " + choices)
    if (index := options[INDEX] or 0) >= count:
        raise past_the_last(count)
    return index


def choose_an_array(names: Sequence[str]) -> Text:
    """For a container in which several could be the maze."""
    listed = ", ".join(f"{index} for {quoted(name)}" for index, name in enumerate(names[:10]))
    return f"{len(names)} arrays could be the maze. " + cure("Choose one with {index}") + f": {listed}."
