"""One way to see a picture: from its ink to walls, doors and ends."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from .._support.types import Array, Cell, Cells, Mask
from .cleaning import without_grid_lines, without_pinholes
from .clues import gather_clues
from .colours import coloured_marks, with_its_rim
from .ends import CONVINCING, Ends, Sign, choose_ends
from .ink import Kind
from .marks import Mark, lift_ink, restore_around
from .masks import area_of, bounds, components, patches
from .outside import Outline, find_outline, outline_at_edge, outline_in_photo, round_marks
from .seals import porches, thin_lines, things_in_doorways
from .settings import Settings
from .widths import Widths, widths_of

_FEWEST_ROOMS = 9
_USUAL_DOOR = 1.4  # its width is within this factor of a corridor's
_LARGEST_INSISTED = 4_000_000  # pixels; in so large a drawing with no outline, seals are not looked for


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


def views_of(pixels: Array, ink: Mask, kind: Kind, settings: Settings) -> Iterator[View]:
    """The ink as it is, and then without each kind of seal that it may have on its doors."""
    ink, widths = ink.copy(), widths_of(_measurable(ink, kind))
    remarks: tuple[str, ...] = ()
    paints = coloured_marks(pixels, ink, widths, kind) if settings.marks else []
    rimmed = [with_its_rim(mark, pixels) for mark in paints]
    for box, covered in rimmed:
        ink[box] &= ~covered
    if (joined := without_grid_lines(ink)) is not None:
        ink, remarks = joined, ("a grid of tiles, whose lines are no walls",)
    widths = widths_of(_measurable(ink, kind))
    for paint in rimmed:
        restore_around(ink, paint, widths)
    yield (plain := _view(ink, paints, kind, settings)._replace(remarks=remarks))
    outline = plain.outline
    if outline is None and plain.widths.are_thin and not plain.ends.settled and ink.size < _LARGEST_INSISTED:
        outline = find_outline(ink, insist=True)
    if outline and outline.outside.any() and plain.has_corridors:
        for find in _seals_to_look_for(plain):
            if (seals := find(plain.ink, outline, plain.widths)).any():
                said = (*remarks, "a door that a line or a shape seals is open")
                lifted = paints + [Mark(piece) for piece in patches(*components(seals))]
                yield _view(ink & ~seals, lifted, kind, settings)._replace(remarks=said)


def _seals_to_look_for(view: View) -> tuple[Callable[[Mask, Outline, Widths], Mask], ...]:
    """Doors of an odd width may be only cracks in a porch, or its far side."""
    if view.ends.strength < CONVINCING or view.outline is None:
        return things_in_doorways, thin_lines, porches
    if view.ends.start.marks or view.ends.goal.marks or len(view.doors) < 2:
        return ()
    width = view.outline.doorway / len(view.doors) / view.widths.corridor
    return () if 1 / _USUAL_DOOR < width < _USUAL_DOOR else (porches,)


def _view(ink: Mask, paints: list[Mark], kind: Kind, settings: Settings) -> View:
    if kind is Kind.PHOTO:
        outline = outline_in_photo(_measurable(ink, kind))
    else:
        outline = find_outline(ink, insist=settings.outside == "wall")
    if outline is None or (settings.outside == "auto" and _has_no_border(ink, outline, paints)):
        outline = outline_at_edge(ink)
    ink = ink & (~outline.captions | outline.outside) if outline and outline.captions is not None else ink.copy()
    widths = _widths_within(_measurable(ink, kind), outline)
    if outline and (dots := [mark.patch for mark in paints if mark.colour and mark.is_dot]):
        outline = round_marks(outline, dots, widths.corridor)
    clues = gather_clues(ink, paints, outline, widths, kind, settings)
    ends = choose_ends(clues)
    for mark in (*ends.start.marks, *ends.goal.marks):
        if not mark.colour:
            lift_ink(ink, mark.patch, widths)
    ink = _measurable(ink, kind)
    for cell in (*ends.start.cells, *ends.goal.cells):
        ink[cell] = False
    return View(ink, outline, widths, clues.inner, clues.signs, ends)


def _has_no_border(ink: Mask, outline: Outline, paints: list[Mark]) -> bool:
    """In a maze of blocks that run to the picture's edges, what seems a margin is a corridor if a mark stands in it."""
    reached_edges = sum(side.any() for side in (ink[0], ink[-1], ink[:, 0], ink[:, -1]))
    is_marked = any(mark.colour and mark.is_dot and outline.outside[mark.centre] for mark in paints)
    return bool(is_marked and reached_edges >= 2 and widths_of(ink).are_alike)


def _measurable(ink: Mask, kind: Kind) -> Mask:
    return without_pinholes(ink) if kind is Kind.PHOTO else ink


def _widths_within(ink: Mask, outline: Outline | None) -> Widths:
    own = ink if outline is None else (ink & ~outline.outside)[bounds(~outline.outside)]
    wall, corridor = widths_of(own)
    return Widths(wall, min(corridor, *own.shape))
