"""Makes the kinds of picture whose ends are hard to find, with random sizes, colours and noise."""

import math

import numpy as np
from maze_pictures import (
    COLOUR_PAIRS,
    PAPERS_AND_INKS,
    Made,
    Page,
    Style,
    make,
    paint_plainly,
    photographed,
    steps_between,
)
from PIL import Image, ImageColor

_WORDS = ("Start", "Finish"), ("IN", "OUT"), ("enter", "leave"), ("Begin", "The end")
_ARROW = np.array([(0, 0), (-0.5, 0.5), (-0.5, 0.22), (-1.1, 0.22), (-1.1, -0.22), (-0.5, -0.22), (-0.5, -0.5), (0, 0)])


def make_hard(kind: str, seed: int) -> Made:
    return KINDS[kind](np.random.default_rng([seed, list(KINDS).index(kind)]))


def _pick(random, choices):
    return choices[random.integers(len(choices))]


def _shade(random, colour, spread=15):
    return tuple(np.clip(ImageColor.getrgb(colour) + random.integers(-spread, spread + 1, 3), 0, 255).tolist())


def _style(random, photos=0.25, **changes):
    """A drawing, or with this chance a photo."""
    pitch = changes.get("pitch", random.uniform(14, 32))
    style = Style(
        rooms=int(random.integers(10, 22)),
        pitch=pitch,
        thickness=max(pitch * random.uniform(0.08, 0.2), 1.6),
        colours=_pick(random, PAPERS_AND_INKS[:5]),
        quality=_pick(random, (0, 0, 75, 90)),
        margin=4,
    )._replace(**changes)
    if random.random() >= photos:
        return style
    tilt, shadow, noise = random.uniform((-8, 0, 1), (8, 0.3, 4))
    return style._replace(tilt=tilt, shadow=shadow, noise=noise, blur=random.uniform(0.3, 0.7), quality=85)


def _made(random, style, paint):
    return make(style, int(random.integers(1 << 30)), paint)


def _at(end, points, unit):
    """From (inwards, sideways) at a door to the page."""
    return end.place + np.asarray(points) * unit @ [end.inwards, (-end.inwards[1], end.inwards[0])]


def _label(page, plan, distance=1.2):
    for end, word in zip(plan.ends, _pick(plan.random, _WORDS), strict=True):
        page.text(_at(end, (-distance, 0), plan.style.pitch), word, plan.style.colours[1], 0.8 * plan.style.pitch)


def _sealing_arrows(random):
    def paint(page, plan):
        paint_plainly(page, plan)
        (paper, ink), unit, size = plan.style.colours, plan.style.pitch, random.uniform(1.3, 2.2)
        fills, pen = _pick(random, [(paper, paper), ("#20c040", "#e82020")]), unit * random.uniform(0.07, 0.13)
        into = _ARROW * size + (random.uniform(0.42, 0.55), 0)
        out = _ARROW * (-size, size) - (1.1 * size + _pick(random, (0, 0.4)), 0)
        for end, shape, fill in zip(plan.ends, (into, out), fills, strict=True):
            page.polygon(_at(end, shape, unit), fill)
            page.line(_at(end, shape, unit), ink, pen)

    return _made(random, _style(random, colours=_pick(random, PAPERS_AND_INKS[:3])), paint)


def _caps(random):
    def paint(page, plan):
        paint_plainly(page, plan)
        style, turns = plan.style, np.linspace(0, math.pi, _pick(random, (4, 20)))
        colour, pen = _pick(random, (style.colours[1], "black")), style.thickness * random.uniform(0.5, 1)
        doors, has_dot = [end for end in plan.ends if end.inwards.any()], random.random() < 0.4
        half, depth = random.uniform(0.6, 0.9) + 0.2 * (style.outline == "round"), random.uniform(0.7, 1.1)
        for end in doors[: _pick(random, (1, 2, 2))]:
            arc = np.column_stack([0.05 - depth * np.sin(turns), half * np.cos(turns)])
            page.line(_at(end, arc, style.pitch), colour, max(pen, 1.3))
            if has_dot:
                page.disc(_at(end, (-depth, 0), style.pitch), 0.3 * style.pitch, colour)

    return _made(random, _style(random, **_pick(random, [{}, {}, {"outline": "round", "ends": "centre"}])), paint)


def _ringed_labels(random):
    def paint(page, plan):
        paint_plainly(page, plan)
        half, depth, pen = random.uniform((1.8, 1.6, 1), (2.4, 2.2, 1.6))
        ring = [(0, 0.5), (-0.3, half), (-depth, half), (-depth, -half), (-0.3, -half), (0, -0.5)]
        for end in plan.ends:
            page.line(_at(end, ring, plan.style.pitch), "black", pen * plan.style.thickness)
        _label(page, plan, depth / 2)

    return _made(random, _style(random, rooms=int(random.integers(16, 28)), pitch=random.uniform(12, 22)), paint)


def _strokes(random):
    def paint(page, plan):
        paint_plainly(page, plan)
        for end in plan.ends:
            for side in (-1, 1):
                stroke = [(0, side / 2), (-9, side * random.uniform(3, 12))]
                page.line(_at(end, stroke, plan.style.pitch), plan.style.colours[1], plan.style.thickness)
        _label(page, plan, 1.8)

    return _made(random, _style(random, photos=0, margin=random.uniform(2.4, 3)), paint)


def _notches(random):
    def paint(page, plan):
        paint_plainly(page, plan)
        if random.random() < 0.6:
            _label(page, plan)

    shape = {"outline": _pick(random, ("oval", "square")), "rooms": int(random.integers(16, 28))}
    return _made(random, _style(random, notches=int(random.integers(1, 4)), **shape), paint)


def _cropped(random):
    """The outer wall is the picture's edge, and its corners are round."""
    style = _style(random, photos=0, thickness=random.uniform(2, 4))
    return _made(random, style._replace(margin=style.thickness * random.uniform(0.4, 0.6) / style.pitch), None)


def _hedges(random):
    def paint(page, plan):
        style, sand, hedge = plan.style, _shade(random, "#e4d2ac"), _shade(random, "#70a058")
        for room in plan.rooms:
            page.polygon(room, sand)
        for end in plan.ends:
            page.polygon(_at(end, [(0, -0.3), (-9, -0.3), (-9, 0.3), (0, 0.3)], style.pitch), sand)
        for colour, less in (("#385828", 0), (hedge, 3)):
            for wall in plan.walls:
                page.stroke(wall, colour, style.thickness - less)
        for wall in plan.walls * 6:
            place = np.add(wall[0], np.subtract(wall[1], wall[0]) * random.random())
            place += random.uniform(-0.25, 0.25, 2) * style.thickness
            page.disc(place, random.uniform(1, 2.5), _pick(random, ("#406830", "#98c078")))

    pitch, colours = random.uniform(40, 60), (_shade(random, "#94b878", 10), "")
    sizes = {"rooms": int(random.integers(10, 15)), "pitch": pitch, "thickness": pitch * random.uniform(0.3, 0.42)}
    style = _style(random, photos=0, colours=colours, margin=random.uniform(0.35, 0.5), **sizes)
    file, start, goal, steps, moves = _made(random, style, paint)
    lane = round(style.margin * pitch) + 1  # the sand runs on to the picture's edge
    return Made(file, (start[0] - lane, start[1]), (goal[0] + lane, goal[1]), steps + 2 * lane, moves)


def _card(random):
    """White, on a table as dark as its walls. It has tabs at its doors, or two dots."""

    def paint(page, plan):
        (width, height), unit = page.size, plan.style.pitch
        for left, top in [(-0.5, 1), (width / unit - 1.3, 1), (-0.5, height / unit - 3), (width / unit - 1.3, 5)]:
            corners = np.add((left, top), [(0, 0), (1.8, 0), (1.8, 2), (0, 2)])
            page.polygon(corners * unit, _shade(random, "#906028"))
        page.text((width / 2, height - 1.5 * unit), "BENCH 4", "#c0c0c0", 0.4 * unit)
        tabs = [_at(end, [(0.1, -0.45), (-0.4, -0.45), (-0.4, 0.45), (0.1, 0.45)], unit) for end in plan.ends]
        for polygon in [*plan.rooms, *tabs]:
            page.polygon(polygon, "#f0f0f0")
        paint_plainly(page, plan)

    colours, pitch = (_shade(random, "#202226", 5), _pick(random, ("#080808", "#202226"))), random.uniform(38, 55)
    sizes = {"rooms": int(random.integers(5, 8)), "pitch": pitch, "thickness": pitch * random.uniform(0.12, 0.24)}
    marks = {"ends": _pick(random, ("doors", "dots")), "mark_colours": ("#307850", "#d83020")}
    return _made(random, _style(random, photos=1, colours=colours, margin=2.5, **sizes, **marks), paint)


def _blocks(random):
    """Whole cells, with no outer wall on two sides or on any. Two cells are coloured."""
    rows, cols = (2 * random.integers(4, 9, 2) + 1).tolist()
    is_open, stack = np.zeros((rows + 1, cols + 1), bool), [(0, 0)]
    is_open[0, 0] = True
    while stack:
        row, col = stack[-1]
        around = [(row + down, col + across) for down, across in ((0, 2), (2, 0), (0, -2), (-2, 0))]
        if unseen := [it for it in around if 0 <= it[0] < rows and 0 <= it[1] < cols and not is_open[it]]:
            stack.append(room := _pick(random, unseen))
            is_open[room] = is_open[(row + room[0]) // 2, (col + room[1]) // 2] = True
        else:
            stack.pop()
    is_open = is_open[:-1, :-1] if random.random() < 0.4 else is_open
    cells = np.where(is_open[..., None], _shade(random, "#e8e8e8", 8), _shade(random, "#24242c", 8)).astype(np.uint8)
    ends, side = [(0, 0), (rows - 1, 2 * int(random.integers(1, cols // 2 + 1)))], int(random.integers(8, 30))
    for end, colour in zip(ends, _pick(random, COLOUR_PAIRS[:2]), strict=True):
        cells[end] = _shade(random, colour, 30)
    start, goal = ((row * side + side // 2, col * side + side // 2) for row, col in ends)
    file = photographed(Image.fromarray(cells.repeat(side, 0).repeat(side, 1)), _style(random, photos=0), random)
    return Made(file, start, goal, steps_between(is_open.repeat(side, 0).repeat(side, 1), start, goal), None)


def _balls(random):
    """A game's screen: bright walls with a lighter core, a white ball and a coloured one."""

    def paint(page, plan):
        wall, core = _pick(random, [("#2060f0", "#70a8ff"), ("#c020c0", "#f080f0"), ("#10a0b0", "#70e0e8")])
        for colour, share in ((wall, 1), (core, 0.3)):
            for each in plan.walls:
                page.stroke(each, colour, share * plan.style.thickness)
        for end, colour in zip(plan.ends, ("#e8e8e8", _pick(random, ("#30c030", "#f03020"))), strict=True):
            for share in np.linspace(1, 0.2, 6):
                shaded = tuple(int(it * (1.1 - 0.5 * share)) for it in ImageColor.getrgb(colour))
                page.disc(end.place, 0.26 * share * plan.style.pitch, shaded)

    pitch = random.uniform(30, 48)
    sizes = {"rooms": int(random.integers(8, 13)), "pitch": pitch, "thickness": pitch * random.uniform(0.18, 0.3)}
    return _made(random, _style(random, photos=0, colours=("#08080c", ""), ends="dots", margin=0.8, **sizes), paint)


def _open_corners(random):
    """The corner rooms that hold the two dots have no outer walls."""

    def paint(page, plan):
        corners = plan.rooms[0][0], plan.rooms[-1][2]
        walls = [wall for wall in plan.walls if min(math.dist(a, b) for a in wall for b in corners) > 1]
        paint_plainly(page, plan._replace(walls=walls))

    pitch = random.uniform(50, 100)
    sizes = {"rooms": int(random.integers(5, 8)), "pitch": pitch, "thickness": pitch * random.uniform(0.06, 0.12)}
    marks = {"ends": "corner dots", "mark_colours": (_pick(random, ("#185838", "#20a040")), "#d83820")}
    return _made(random, _style(random, 0.7, colours=PAPERS_AND_INKS[0], margin=0.3, **sizes, **marks), paint)


def _spiral(random):
    """One pen stroke, from a door to the centre."""
    turns, pitch = int(random.integers(3, 7)), random.uniform(24, 48)
    style, side = _style(random, photos=0.7, pitch=pitch)._replace(tilt=0), int((2 * turns + 3) * pitch)
    lengths = np.repeat(np.arange(1, 2 * turns + 1), 2) * 1j ** np.arange(4 * turns)
    corners = np.cumsum([0, *lengths, 2 * turns]) + random.normal(0, 0.04, (4 * turns + 2, 2)) @ (1, 1j)
    turn = 1j ** random.integers(4)

    def on_page(points):
        turned = np.asarray(points) * turn * pitch
        return np.column_stack([turned.real, turned.imag]) + side / 2

    page, floor = Page((side, side), style.colours[0]), Page((side, side), "black")
    floor.polygon(on_page([*corners[-5:], corners[-1] + 1j]), "white")
    for each, colour in ((page, style.colours[1]), (floor, "black")):
        each.line(on_page(corners), colour, style.thickness)
    is_open = np.asarray(floor.warped(np.eye(3)).convert("L")) > 127
    start, goal = (tuple(it[::-1].astype(int).tolist()) for it in on_page([corners[-1] - 0.3 + 0.5j, 0.5 + 0.5j]))
    file = photographed(page.warped(np.eye(3)), style, random)
    return Made(file, start, goal, steps_between(is_open, start, goal), None)


def _guide_line(random):
    """A marker follows a pencilled box, which is left across the doors."""

    def paint(page, plan):
        box = np.ptp(np.concatenate(plan.rooms), axis=0) * np.array([(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)])
        page.line(plan.rooms[0][0] + box, _shade(random, "#505060"), random.uniform(1, 2))
        paint_plainly(page, plan)

    pitch = random.uniform(36, 56)
    sizes = {"rooms": int(random.integers(6, 10)), "pitch": pitch, "thickness": pitch * random.uniform(0.16, 0.26)}
    return _made(random, _style(random, photos=0.8, margin=1.5, **sizes), paint)


def _pencil(random):
    """Thin, uneven strokes, of which the outer ones are the faintest."""

    def paint(page, plan):
        points = np.concatenate(plan.rooms)
        outer = np.array([points.min(axis=0), points.max(axis=0)])
        for wall in plan.walls:
            is_outer = np.isclose(np.mean(wall, axis=0), outer, atol=0.1).any()
            grey = int(random.uniform(130, 185) if is_outer else random.uniform(70, 150))
            page.stroke(wall + random.normal(0, 0.3, (2, 2)), (grey,) * 3, plan.style.thickness)
        _label(page, plan)

    sizes = {"pitch": random.uniform(14, 22), "thickness": random.uniform(1, 1.5)}
    return _made(random, _style(random, photos=0, colours=PAPERS_AND_INKS[0], **sizes), paint)


KINDS = {
    each.__name__.strip("_").replace("_", " "): each
    for each in (
        *(_sealing_arrows, _caps, _ringed_labels, _strokes, _notches, _cropped, _hedges),
        *(_card, _blocks, _balls, _open_corners, _spiral, _guide_line, _pencil),
    )
}
