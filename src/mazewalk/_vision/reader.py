"""Forms the few views that a picture allows, weighs them, and takes the best."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from PIL import Image

from .._support.messages import cure
from .._support.types import Array, Mask
from .checking import checked, has_path
from .cleaning import within_edge
from .contrast import inks_by_contrast
from .doubts import Doubt
from .evidence import Evidence, weigh
from .ink import Kind, dark_ink, darker_of_two, kind_of
from .masks import Box, area_of, components, sizes_of, spread
from .sheet import figures
from .view import Settings, View, view_of
from .widths import widths_of

_MOST_INK = 0.7  # of the picture; more is the paper, unless the user or the usual rule says so
_SAME_INK = 0.004  # two inks differ by less, beyond the blur of their edges
_LARGEST_BY_CONTRAST = 9_000_000  # pixels
# What a view gains or loses besides its evidence.
_DARK_WALLS, _DARK_BLOCKS, _ONE_LEVEL, _MISSED_INK = 0.4, 0.9, 0.3, 4
_LEAST_ATTACHED = 0.3
_MARGIN = 2  # pixels
_TRIED_LEVELS = (0.5, 0.2, 0.85)  # from the darkest to the lightest
_RIVAL = 0.7  # a view whose score is this close is a second opinion
_AS_GOOD = 0.05  # evidence that is less by no more than this


class Candidate(NamedTuple):
    view: View
    evidence: Evidence
    ink: Mask  # as it was found, in the whole picture
    is_light: bool
    by_contrast: bool
    missed: float = 0  # the share of another view's ink that this one lacks

    @property
    def score(self) -> float:
        usual = (_DARK_BLOCKS if self.view.widths.are_alike else _DARK_WALLS) * (not self.is_light) + _ONE_LEVEL * (
            not self.by_contrast
        )
        return self.evidence.score + usual - _MISSED_INK * self.missed


class Finding(NamedTuple):
    view: View
    doubts: list[Doubt]
    is_a_maze: bool
    is_a_grid: bool  # a drawing that runs to its edges, such as a map of obstacles, whose corners may be its ends
    cure: str = ""  # names an option that gives a maze with a path and no doubt

    @property
    def is_sound(self) -> bool:
        return self.view.ends.settled == 2 and not self.doubts


class _Picture:
    def __init__(self, pixels: Array, settings: Settings) -> None:
        self.pixels, self.settings = pixels, settings
        self.grey = pixels[..., 0] if pixels.shape[2] == 1 else np.asarray(Image.fromarray(pixels).convert("L"))
        self.kind = kind_of(self.grey)
        self.is_photo = self.kind is Kind.PHOTO

    def candidates(self) -> Iterator[Candidate]:
        """Light walls are looked for only if dark ones make no maze."""
        settings = self.settings
        is_told = settings.light_walls or settings.threshold is not None
        for is_light in (settings.light_walls,) if is_told else (False, True):
            found = list(self._of_one_polarity(is_light, is_usual=is_told or not is_light))
            yield from found
            if any(each.evidence.convinces and each.view.widths.are_thin for each in found):
                return

    def _of_one_polarity(self, is_light: bool, *, is_usual: bool) -> Iterator[Candidate]:
        found: list[Candidate] = []
        for inks, by_contrast in self._inks(is_light, found):
            for ink in inks:
                is_likely = (is_usual and not found and not by_contrast) or 0 < ink.mean() < _MOST_INK
                if is_likely and not any(_are_same(ink, other.ink) for other in found):
                    found.append(self.candidate(ink, is_light, by_contrast))
        for each in found:
            fuller = [other for other in found if other.by_contrast and other.evidence.is_a_maze and self.is_photo]
            fuller = [other for other in fuller if other.evidence.joined > each.evidence.joined - _AS_GOOD]
            yield each._replace(missed=max((_missed(each.ink, other.view) for other in fuller), default=0))

    def _inks(self, is_light: bool, found: list[Candidate]) -> Iterator[tuple[list[Mask], bool]]:
        """The ways to tell ink from paper, as far as the candidates found so far leave room for them."""

        def is_open() -> bool:
            return not any(each.evidence.convinces for each in found)

        if (threshold := self.settings.threshold) is not None:
            yield [self.grey >= threshold if is_light else self.grey < threshold], False
            return
        pixels, grey = (~self.pixels, ~self.grey) if is_light else (self.pixels, self.grey)
        if not self.is_photo:
            yield [dark_ink(grey)], False
            if is_open() and (ink := darker_of_two(pixels)) is not None:
                yield [ink], False
        if grey.size <= _LARGEST_BY_CONTRAST and (self.kind is not Kind.FLAT or is_open()):
            yield inks_by_contrast(pixels, grey), True
        if self.is_photo and is_open():
            yield [dark_ink(grey)], False

    def candidate(self, ink: Mask, is_light: bool, by_contrast: bool) -> Candidate:
        view = view_of(self.pixels, ink, self.kind, self.settings)
        whole = Candidate(view, weigh(view, ink.size), ink, is_light, by_contrast)
        if whole.evidence.attached < _LEAST_ATTACHED and len(parts := self.figures_of(whole)) == 1:
            return max(whole, *parts, key=lambda each: each.score)  # its outer wall may be a window's frame
        if whole.evidence.convinces or not (box := within_edge(ink, self.grey, widths_of(ink))):
            return whole
        inner = self.part(whole, box, ink[box])
        return inner if inner.evidence.ends > whole.evidence.ends and inner.evidence.is_a_maze else whole

    def part(self, whole: Candidate, box: Box, ink: Mask) -> Candidate:
        view = view_of(self.pixels[box], ink, self.kind, self.settings)._replace(origin=(box[0].start, box[1].start))
        return whole._replace(view=view, evidence=weigh(view, self.grey.size))

    def figures_of(self, whole: Candidate) -> list[Candidate]:
        """The mazes among the picture's separate figures, if at least one of them convinces."""
        parts = [self.part(whole, box, ink) for box, ink in figures(whole.ink)]
        parts = [
            part for part in parts if part.evidence.is_a_maze and part.evidence.roomy == 1 and _has_corridors(part.view)
        ]
        sure = [part for part in parts if part.evidence.convinces]
        return parts if len(sure) > 1 or (len(parts) > 1 and not whole.evidence.is_a_maze) else sure


def find_mazes(pixels: Array, settings: Settings) -> list[Finding]:
    """At least one. `pixels` has a last axis of one or three colours."""
    picture = _Picture(pixels, settings)
    best, *others = sorted(picture.candidates(), key=lambda candidate: -candidate.score)
    rivals = [other.view for other in others if _is_a_rival(other, best)]
    chosen = [best]
    if not best.evidence.convinces:
        sheets = (picture.figures_of(each) for each in (best, *others))
        chosen, rivals = next(filter(None, sheets), chosen), []
    findings = [_finding(each, rivals, picture) for each in chosen]
    if len(findings) == 1 and _wants_a_cure(findings[0], settings) and best.ink.size <= _LARGEST_BY_CONTRAST:
        return [findings[0]._replace(cure=_cure(picture, best))]
    return findings


def _is_a_rival(other: Candidate, best: Candidate) -> bool:
    ours, theirs = best.evidence, other.evidence
    is_as_good = theirs.whole > ours.whole - _AS_GOOD and theirs.joined > ours.joined - _AS_GOOD
    return theirs.convinces and is_as_good and other.score > best.score - _RIVAL


def _wants_a_cure(finding: Finding, settings: Settings) -> bool:
    if finding.view.ends.settled < 2:
        return not (finding.is_a_grid and finding.view.outline is None)
    return bool(finding.doubts) and (finding.view.ends.doubt is not None or not has_path(finding.view, settings.search))


def _cure(picture: _Picture, best: Candidate) -> str:
    """Tries the options, and names the first that helps. A path is too weak a reason to apply it unasked."""
    settings = picture.settings
    trials = [
        (
            settings._replace(marks=False),
            cure("Without the marks, it has a path between two doors: use {marks}.", marks=False),
        )
    ] * bool(best.view.marks)
    if settings.threshold is None and not picture.is_photo:
        darkest, lightest = int(picture.grey.min()), int(picture.grey.max())
        for level in (darkest + round(share * (lightest - darkest)) for share in _TRIED_LEVELS):
            trials.append(
                (settings._replace(threshold=level), cure("It has a path with {threshold}.", threshold=level))
            )
    if not best.is_light:
        trials.append(
            (
                settings._replace(light_walls=True),
                cure("It has a path if the light parts are the walls: use {invert}.", invert=True),
            )
        )
    for trial, advice in trials:
        other = _Picture(picture.pixels, trial)
        candidate = max(other.candidates(), key=lambda candidate: candidate.score)
        if (
            candidate.evidence.convinces
            and (finding := _finding(candidate, [], other)).is_sound
            and has_path(finding.view, settings.search)
        ):
            return advice
    return ""


def _finding(candidate: Candidate, rivals: list[View], picture: _Picture) -> Finding:
    view = candidate.view
    if candidate.is_light and not picture.settings.light_walls:
        view = view._replace(remarks=("light walls on a dark ground", *view.remarks))
    may_mend = picture.settings.threshold is None and (picture.is_photo or candidate.by_contrast)
    view, doubts = checked(view, candidate.evidence, rivals, picture.settings.search, may_mend=may_mend)
    is_a_grid = not picture.is_photo and not candidate.by_contrast and not _has_margin(view.ink)
    if not view.ink.any():
        doubts.append(Doubt("The picture has no dark walls."))
    elif view.outline is None and picture.is_photo:
        doubts.append(Doubt("No outer wall was found, so the path may go round the maze."))
    return Finding(view, doubts, candidate.evidence.is_a_maze and _has_corridors(view), is_a_grid)


def _has_margin(ink: Mask) -> bool:
    """Whether a clear lane runs along the edges from the first corner to the last, round a large figure."""
    top, right, bottom, left = (not np.rot90(ink, turns)[:_MARGIN].any() for turns in range(4))
    if not ink.any() or not ((top and right) or (left and bottom)):
        return False
    spans = sizes_of(components(ink)[1]) > np.divide(ink.shape, 2)
    return (top and right and bottom and left) or bool(spans.all(axis=1).any())


def _are_same(first: Mask, second: Mask) -> bool:
    apart = area_of(first & ~spread(second, 1)) + area_of(second & ~spread(first, 1))
    return bool(apart <= _SAME_INK * area_of(first))


def _missed(ink: Mask, other: View) -> float:
    if other.outline is None or other.ink.shape != ink.shape:
        return 0
    theirs = other.ink & ~other.outline.outside
    return area_of(theirs & ~spread(ink, 2)) / max(area_of(theirs), 1)


def _has_corridors(view: View) -> bool:
    """A letter or a box has an outline too."""
    return bool(area_of(~view.walls) > 9 * view.widths.corridor**2)
