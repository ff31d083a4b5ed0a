"""One way to see a picture: from its ink to walls, doors and ends."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from .._support.types import Array, Cell, Cells, Mask
from .cleaning import without_grid_lines, without_pinholes
from .clues import gather_clues
from .colours import coloured_marks, with_its_rim
from .ends import Ends, Sign, choose_ends
from .ink import Kind
from .marks import Mark, lift_ink, restore_around
from .masks import area_of, bounds
from .outside import Outline, find_outline, outline_at_edge, outline_in_photo
from .widths import Widths, widths_of

# The pixels of a shortest path, given the walls and two ends.
Search: TypeAlias = Callable[[Mask, Cell, Cell], Array | None]

_FEWEST_ROOMS = 9


class Settings(NamedTuple):
    search: Search
    light_walls: bool = False  # as the user says; otherwise both are tried
    threshold: float | None = None
    outside: str = "auto"  # or "wall" or "open"
    marks: bool = True


class View(NamedTuple):
    ink: Mask  # the walls as drawn, without the marks that are ends
    outline: Outline | None
    widths: Widths
    marks: dict[Cell, Mark]
    signs: list[Sign]
    ends: Ends
    origin: Cell = (0, 0)  # of these masks in the picture
    remarks: tuple[str, ...] = ()  # what was assumed

    @property
    def walls(self) -> Mask:
        return self.ink if self.outline is None else self.ink | self.outline.outside

    @property
    def has_corridors(self) -> bool:
        """A letter or a box has an outline too."""
        return area_of(~self.walls) > _FEWEST_ROOMS * self.widths.corridor**2

    @property
    def doors(self) -> Cells:
        return self.outline.gaps if self.outline else ()


def view_of(pixels: Array, ink: Mask, kind: Kind, settings: Settings) -> View:
    def measurable(mask: Mask) -> Mask:
        return without_pinholes(mask) if kind is Kind.PHOTO else mask

    ink = ink.copy()
    remarks: tuple[str, ...] = ()
    paints = coloured_marks(pixels, ink, widths_of(measurable(ink)), kind) if settings.marks else []
    rimmed = [with_its_rim(mark, pixels) for mark in paints]
    for box, covered in rimmed:
        ink[box] &= ~covered
    if (joined := without_grid_lines(ink)) is not None:
        ink, remarks = joined, ("a grid of tiles, whose lines are no walls",)
    widths = widths_of(measurable(ink))
    for paint in rimmed:
        restore_around(ink, paint, widths)
    outline = (
        outline_in_photo(measurable(ink))
        if kind is Kind.PHOTO
        else find_outline(ink, insist=settings.outside == "wall")
    )
    outline = outline or outline_at_edge(ink)
    if outline and outline.captions is not None:
        ink &= ~outline.captions | outline.outside
    widths = _widths_within(measurable(ink), outline)
    clues = gather_clues(ink, paints, outline, widths, kind, marks=settings.marks)
    ends = choose_ends(clues)
    for mark in (*ends.start.marks, *ends.goal.marks):
        if not mark.colour:
            lift_ink(ink, mark.patch, widths)
    ink = measurable(ink)
    for cell in (*ends.start.cells, *ends.goal.cells):
        ink[cell] = False
    return View(ink, outline, widths, clues.inner, clues.signs, ends, remarks=remarks)


def _widths_within(ink: Mask, outline: Outline | None) -> Widths:
    own = ink if outline is None else (ink & ~outline.outside)[bounds(~outline.outside)]
    wall, corridor = widths_of(own)
    return Widths(wall, min(corridor, *own.shape))
