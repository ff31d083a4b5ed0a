"""Takes the best of a picture's views, checks it, and looks for a cure if it fails."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from .._support.messages import Text, cure
from .._support.types import Array, Mask
from .candidates import AS_GOOD, LARGEST_STUDIED, Candidate, Study
from .checking import NO_PATH, checked, has_path
from .doubts import Doubt
from .ends import CONVINCING
from .masks import area_of, components, sizes_of
from .settings import Search, Settings
from .view import View

LIGHT_WALLS = "light walls on a dark ground"

_RIVAL = 0.7  # a view whose score is this close is a second opinion
_SMALL_COVER, _SMALL_SHARE = 0.45, 0.25  # of the picture's side, and of its ink
_MARGIN = 2  # pixels
_TRIED_LEVELS = (0.5, 0.2, 0.85)  # from the darkest to the lightest


class Finding(NamedTuple):
    view: View
    doubts: list[Doubt]
    is_a_maze: bool
    is_a_grid: bool  # a drawing that runs to its edges, such as a map of obstacles, whose corners may be its ends
    cure: Text = ""  # names an option that was tried, and gave a maze with a path and no doubt


def find_mazes(pixels: Array, settings: Settings) -> list[Finding]:
    """At least one. `pixels` has a last axis of one or three colours."""
    study = Study(pixels, settings)
    if (sheet := study.plain_sheet()) and not _are_a_detail(sheet):
        return [_finding(each, [], study) for each in sheet]
    best, *others = study.candidates()
    chosen, rivals = [best], [other.view for other in others if _is_a_rival(other, best)]
    if not best.evidence.convinces:
        views = [best] if best.evidence.ends >= CONVINCING and best.view.outline is None else [best, *others]
        chosen, rivals = next(filter(None, (study.figures_of(each, best) for each in views)), chosen), []
    findings = [_finding(each, rivals, study) for each in chosen]
    if _are_a_detail(chosen):
        for finding in findings:
            finding.doubts.append(Doubt("Only a small part of what is drawn was read as a maze."))
    if len(findings) == 1 and _wants_a_cure(findings[0], settings) and best.ink.size <= LARGEST_STUDIED:
        return [findings[0]._replace(cure=_cure(study, best))]
    return findings


def _is_a_rival(other: Candidate, best: Candidate) -> bool:
    ours, theirs = best.evidence, other.evidence
    is_as_good = theirs.whole > ours.whole - AS_GOOD and theirs.is_as_good_as(ours, AS_GOOD)
    return theirs.convinces and is_as_good and other.score > best.score - _RIVAL


def _are_a_detail(mazes: list[Candidate]) -> bool:
    if sum(maze.evidence.cover**2 for maze in mazes) > _SMALL_COVER**2:
        return False
    inks = [maze.view.ink & ~maze.view.outline.outside for maze in mazes if maze.view.outline]
    return sum(map(area_of, inks)) < _SMALL_SHARE * area_of(mazes[0].ink)


def _finding(candidate: Candidate, rivals: list[View], study: Study) -> Finding:
    view, is_exact = candidate.view, not study.is_photo and not candidate.by_contrast
    if candidate.is_light and not study.settings.light_walls:
        view = view._replace(remarks=(LIGHT_WALLS, *view.remarks))
    may_mend = study.settings.threshold is None and not is_exact
    view, doubts = checked(view, candidate.evidence, rivals, study.settings.search, may_mend=may_mend)
    if not view.ink.any():
        doubts.append(Doubt("The picture has no dark walls."))
    elif view.outline is None and not is_exact:
        doubts.append(Doubt("No outer wall was found, so the path may go round the maze."))
    is_a_grid = view.outline is None and is_exact and not _has_margin(view.ink)
    if is_a_grid and not view.ends.settled and _has_no_way_across(view.ink, study.settings.search):
        doubts.append(NO_PATH)
    return Finding(view, doubts, candidate.evidence.is_a_maze and view.has_corridors, is_a_grid)


def _has_no_way_across(walls: Mask, search: Search) -> bool:
    last = walls.shape[0] - 1, walls.shape[1] - 1
    return not (walls[0, 0] or walls[last]) and search(walls, (0, 0), last) is None


def _has_margin(ink: Mask) -> bool:
    """On all sides; or a clear lane along the edges from the first corner to the last, round one large figure."""
    top, right, bottom, left = (not np.rot90(ink, turns)[:_MARGIN].any() for turns in range(4))
    if not ink.any() or not ((top and right) or (left and bottom)):
        return False
    spans = sizes_of(components(ink)[1]) > np.divide(ink.shape, 2)
    return (top and right and bottom and left) or bool(spans.all(axis=1).any())


def _wants_a_cure(finding: Finding, settings: Settings) -> bool:
    if finding.view.ends.settled < 2:
        return not finding.is_a_grid
    return bool(finding.doubts) and (finding.view.ends.doubt is not None or not has_path(finding.view, settings.search))


def _cure(study: Study, best: Candidate) -> Text:
    """Tries the options, and names the first that helps. A path is too weak a reason to apply it unasked."""
    for settings, advice in _options_to_try(study, best):
        other = Study(study.pixels, settings)
        candidate = other.candidates()[0]
        evidence = candidate.evidence
        if evidence.convinces and evidence.is_clean and evidence.roomy == 1 and not _are_a_detail([candidate]):
            finding = _finding(candidate, [], other)
            if not finding.doubts and has_path(finding.view, settings.search):
                return advice
    return ""


def _options_to_try(study: Study, best: Candidate) -> Iterator[tuple[Settings, Text]]:
    settings = study.settings
    if best.view.marks and len(best.view.doors) == 2:
        yield settings._replace(marks=False), cure("To go from door to door, use {marks}.", marks=False)
    if settings.threshold is None and not study.is_photo and len(study.levels) > 2:
        for level in (int(study.levels[0] + share * np.ptp(study.levels)) + 1 for share in _TRIED_LEVELS):
            trial = settings._replace(threshold=level, light_walls=best.is_light)
            also = " and {invert}" * (best.is_light and not settings.light_walls)
            yield trial, cure(f"It has a path with {{threshold}}{also}.", threshold=level, invert=True)
    if not best.is_light:
        advice = cure("It has a path if the light parts are the walls: use {invert}.", invert=True)
        yield settings._replace(light_walls=True), advice
