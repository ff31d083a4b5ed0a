"""The few views that a picture allows: dark or light walls, and each way to tell ink from paper."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from PIL import Image

from .._support.types import Array, Cell, Mask
from .cleaning import within_edge
from .contrast import inks_by_contrast
from .ends import CONVINCING
from .evidence import NO_OUTLINE, Evidence, weigh
from .ink import Kind, dark_ink, darker_of_two, histogram, ink_on_a_card, kind_of
from .masks import Box, area_of, closed, spread
from .settings import Settings
from .sheet import figures
from .view import View, views_of
from .widths import widths_of

LARGEST_STUDIED = 9_000_000  # pixels; a larger drawing is read by one grey level alone
AS_GOOD = 0.05  # evidence that is less by no more than this

_MOST_INK = 0.7  # of the picture; more is the paper, unless it is the usual reading
_SAME_INK = 0.004  # two inks differ by less, beyond the blur of their edges
# What a view gains or loses besides its evidence.
_DARK_WALLS, _DARK_BLOCKS, _USUAL_INK, _MISSED_INK = 0.4, 0.9, 0.3, 4
_LEAST_ATTACHED = 0.3  # of the walls; with less, the outer wall may be a window's frame
_LEAST_WHOLE_IF_SEALED = 0.4  # walls in more pieces are noise, which is not worth unsealing
_NARROWEST_ON_A_SHEET = 3  # pixels
_WIDEST_JOINT = 4  # pixels; narrower corridors may be the mortar or the specks in a textured wall
_LEAST_COVERED = 0.3  # of a figure, by the mazes that it is split into


class Candidate(NamedTuple):
    view: View
    evidence: Evidence
    ink: Mask  # as it was found, in the whole picture
    is_light: bool
    by_contrast: bool
    is_usual: bool  # for its kind of picture: one grey level for a drawing, and contrast for a photo
    missed: float = 0  # the share of another view's ink that this one lacks

    @property
    def score(self) -> float:
        for_dark = 0 if self.is_light else _DARK_BLOCKS if self.view.widths.are_alike else _DARK_WALLS
        return self.evidence.score + for_dark + _USUAL_INK * self.is_usual - _MISSED_INK * self.missed


class Study:
    """A picture, and the user's settings for it."""

    def __init__(self, pixels: Array, settings: Settings) -> None:
        self.pixels, self.settings = pixels, settings
        self.grey = pixels[..., 0] if pixels.shape[2] == 1 else np.asarray(Image.fromarray(pixels).convert("L"))
        self.levels = np.flatnonzero(histogram(self.grey))
        self.kind = kind_of(self.grey)
        self.is_photo = self.kind is Kind.PHOTO

    def candidates(self) -> list[Candidate]:
        """The best first. Light walls are not looked for if thin dark lines plainly make a maze."""
        settings = self.settings
        found = self._of_one_polarity(settings.light_walls, is_expected=True)
        is_plain = any(
            each.is_usual and each.evidence.convinces and each.evidence.is_clean and each.view.widths.are_thin
            for each in found
        )
        is_told = settings.light_walls or settings.threshold is not None
        if not is_told and not is_plain and not (self.grey.size > LARGEST_STUDIED and found[0].evidence.convinces):
            found += self._of_one_polarity(True, is_expected=False)
        if not self.is_photo:  # a drawing with no outline is a map, which is read as it stands
            found = [each for each in found if each is found[0] or each.evidence.walled > NO_OUTLINE]
        return sorted(found, key=lambda each: -each.score)

    def plain_sheet(self) -> list[Candidate]:
        """A drawing's figures, if they are several and each is plainly a maze. The whole then needs no study."""
        settings = self.settings
        if self.is_photo or settings.light_walls or settings.threshold is not None or settings.outside == "open":
            return []
        mazes, found = [], figures(ink := dark_ink(self.grey))
        for box, own in found if len(found) > 1 else ():
            view, evidence = self._best_view(self.pixels[box], own, (box[0].start, box[1].start))
            if not (evidence.convinces and view.has_corridors and view.widths.corridor >= _NARROWEST_ON_A_SHEET):
                return []
            mazes.append(Candidate(view, evidence, ink, is_light=False, by_contrast=False, is_usual=True))
        return mazes

    def figures_of(self, whole: Candidate, rival: Candidate) -> list[Candidate]:
        """The mazes among the picture's separate figures, unless they are only a corner of a rival that is one maze."""
        if whole.view.widths.corridor < _NARROWEST_ON_A_SHEET or self.settings.outside == "open":
            return []
        parts = [self._part(whole, box, ink) for box, ink in figures(whole.ink)]
        parts = [
            part for part in parts if part.evidence.is_a_maze and part.evidence.roomy == 1 and part.view.has_corridors
        ]
        sure = [part for part in parts if part.evidence.convinces]
        is_no_map = (
            not whole.evidence.is_a_maze and whole.evidence.ends < CONVINCING
        )  # of buildings, with its two ends marked
        mazes = parts if len(sure) > 1 or (len(parts) > 1 and is_no_map) else sure
        covered = sum(maze.evidence.cover**2 for maze in mazes)
        return mazes if not rival.evidence.is_a_maze or covered > _LEAST_COVERED * rival.evidence.cover**2 else []

    def _of_one_polarity(self, is_light: bool, *, is_expected: bool) -> list[Candidate]:
        found: list[Candidate] = []
        for inks, by_contrast in self._inks(is_light, found):
            for ink in inks:
                is_likely = (is_expected and not found and not by_contrast) or 0 < ink.mean() < _MOST_INK
                if is_likely and not any(_are_same(ink, other) for other in found):
                    found.append(self._candidate(ink, is_light, by_contrast))
        # Lines far thinner than the walls are the ruling of the paper, or the joints of a floor.
        walls = [each.view.widths.wall for each in found if each.evidence.convinces and each.is_usual]
        found = [each for each in found if each.view.widths.wall >= max(walls, default=0) / 2 or not each.by_contrast]
        return [each._replace(missed=_missed(each, found)) for each in found] if self.is_photo else found

    def _inks(self, is_light: bool, found: list[Candidate]) -> Iterator[tuple[list[Mask], bool]]:
        """Masks, and whether they were found by contrast. Some are tried only if nothing in `found` convinces yet."""

        def is_unsettled() -> bool:
            return not any(each.evidence.convinces for each in found)

        if (threshold := self.settings.threshold) is not None:
            yield [self.grey >= threshold if is_light else self.grey < threshold], False
            return
        pixels, grey = (~self.pixels, ~self.grey) if is_light else (self.pixels, self.grey)
        is_worth_more = len(self.levels) > 2 and grey.size <= LARGEST_STUDIED
        if not self.is_photo:
            yield [dark_ink(grey)], False
            if is_worth_more and found and is_unsettled() and found[-1].view.widths.corridor <= _WIDEST_JOINT:
                yield [closed(found[-1].ink, _WIDEST_JOINT // 2)], False
            if is_worth_more and is_unsettled() and (ink := darker_of_two(pixels)) is not None:
                yield [ink], False
        if is_worth_more and (self.kind is not Kind.FLAT or is_unsettled()):
            yield inks_by_contrast(pixels, grey), True
        if not is_light and is_worth_more and (self.is_photo or is_unsettled()):
            yield ink_on_a_card(grey), False
        if self.is_photo and is_unsettled():
            yield [dark_ink(grey)], False

    def _candidate(self, ink: Mask, is_light: bool, by_contrast: bool) -> Candidate:
        whole = Candidate(*self._best_view(self.pixels, ink), ink, is_light, by_contrast, by_contrast == self.is_photo)
        if whole.evidence.attached < _LEAST_ATTACHED and len(parts := self.figures_of(whole, whole)) == 1:
            return max(whole, *parts, key=lambda each: each.score)
        if whole.evidence.convinces or not (box := within_edge(ink, self.grey, widths_of(ink))):
            return whole
        inner = self._part(whole, box, ink[box])
        return inner if inner.evidence.ends > whole.evidence.ends and inner.evidence.is_a_maze else whole

    def _part(self, whole: Candidate, box: Box, ink: Mask) -> Candidate:
        view, evidence = self._best_view(self.pixels[box], ink, (box[0].start, box[1].start))
        return whole._replace(view=view, evidence=evidence)

    def _best_view(self, pixels: Array, ink: Mask, origin: Cell = (0, 0)) -> tuple[View, Evidence]:
        """Seals are cleared only if that gives the maze both its ends, and plainer ones than it had."""
        views = (view._replace(origin=origin) for view in views_of(pixels, ink, self.kind, self.settings))
        weighed = ((view, weigh(view, self.grey.size, self.settings.given_ends)) for view in views)
        _, old = plain = next(weighed)
        if old.roomy < 1 or old.whole < _LEAST_WHOLE_IF_SEALED:
            return plain
        better = (it for it in weighed if it[1].convinces and it[1].ends > old.ends and it[1].given >= old.given)
        return next(better, plain)


def _are_same(ink: Mask, other: Candidate) -> bool:
    """A few pixels matter if they may close joints, or some of too many doors."""
    if len(other.view.doors) > 2 or other.view.widths.corridor <= _WIDEST_JOINT:
        return np.array_equal(ink, other.ink)
    apart = area_of(ink & ~spread(other.ink, 1)) + area_of(other.ink & ~spread(ink, 1))
    return apart <= _SAME_INK * area_of(ink)


def _missed(candidate: Candidate, others: list[Candidate]) -> float:
    """Ink counts as missed if the view that has it is no more cut up."""
    shares, near = [0.0], spread(candidate.ink, 2)
    for view, evidence, *_ in (other for other in others if other.by_contrast and other is not candidate):
        is_as_good = evidence.is_as_good_as(candidate.evidence, 2 * AS_GOOD)
        if is_as_good and view.outline and view.ink.shape == near.shape:
            theirs = view.ink & ~view.outline.outside
            shares.append(area_of(theirs & ~near) / max(area_of(theirs), 1))
    return max(shares)
