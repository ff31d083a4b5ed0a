"""Makes pictures of mazes whose answers are known, from a seed. It uses nothing of mazewalk's."""

import io
import itertools
import math
from collections import defaultdict
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFilter
from scipy import ndimage, sparse
from scipy.cluster.hierarchy import DisjointSet
from scipy.sparse import csgraph

OUTLINES = ("square", "square", "square", "hexagons", "triangle", "round")
ENDS = ("doors", "doors", "arrows", "dots", "bars", "outlined", "black dots", "rings", "badges")
PAPERS_AND_INKS = (
    ("white", "black"),
    ("white", "black"),
    ("#f4ecd8", "#30302a"),
    ("white", "#2a50c8"),
    ("#fff8c0", "#a02020"),
    ("white", "#9a9a9a"),
    ("#1c2444", "#f0f0f0"),
    ("black", "#30d0e0"),
)
COLOUR_PAIRS = (("#00b000", "red"), ("red", "blue"), ("orange", "purple"), ("#00c000", "magenta"), ("red", "red"))
_FINE = 3  # drawn at so many times the size, for smooth edges


class Style(NamedTuple):
    outline: str = "square"
    ends: str = "doors"
    rooms: int = 10  # across
    pitch: float = 24  # pixels from wall to wall
    thickness: float = 3
    colours: tuple[str, str] = PAPERS_AND_INKS[0]
    mark_colours: tuple[str, str] = COLOUR_PAIRS[0]
    has_path: bool = True
    caption: bool = False
    tilt: float = 0  # degrees
    perspective: float = 0  # how far each corner moves, as a share of the side
    shadow: float = 0  # the share of the light that it takes
    blur: float = 0
    noise: float = 0
    quality: int = 0  # of the JPEG; 0 is a PNG
    margin: float = 2.5  # rooms
    notches: int = 0  # slots in the outline


class Made(NamedTuple):
    file: bytes
    start: tuple[int, int]
    goal: tuple[int, int]
    steps: int | None  # in pixels
    moves: int | None  # from room to room


def random_style(seed: int) -> Style:
    random = np.random.default_rng(seed)

    def pick(choices):
        return choices[random.integers(len(choices))]

    outline, colours, pitch = pick(OUTLINES), pick(PAPERS_AND_INKS), random.uniform(18, 48)
    ends = pick((*ENDS, "centre", "centre") if outline == "round" else ENDS)
    style = Style(outline, ends, int(random.integers(7, 18)), pitch, pitch * random.uniform(0.07, 0.18), colours)
    is_neutral = colours in PAPERS_AND_INKS[:3]
    style = style._replace(
        mark_colours=pick(COLOUR_PAIRS) if is_neutral else ("#00b000", "magenta"),
        has_path=random.random() > 0.15,
        caption=random.random() < 0.3,
    )
    if random.random() < 0.5:
        return style._replace(quality=pick((0, 0, 60, 85)), tilt=pick((0, 0, random.uniform(-4, 4))))
    return style._replace(
        tilt=random.uniform(-12, 12),
        perspective=random.uniform(0, 0.06),
        shadow=random.uniform(0, 0.55),
        blur=style.thickness * random.uniform(0.1, 0.3),
        noise=random.uniform(1, 6),
        quality=85,
    )


def make(style: Style, seed: int, paint=None) -> Made:
    """`paint` draws a `Plan` on a `Page`, in place of the plain walls and marks."""
    random = np.random.default_rng(seed)
    rooms = _notched(style, random) if style.notches else _rooms(style.outline, style.rooms)
    lowest = np.min([np.min(room, axis=0) for room in rooms], axis=0)
    margin = style.margin + 0.15 * style.rooms * (style.tilt != 0)
    rooms = [(np.array(room) - lowest + margin) * style.pitch for room in rooms]
    size = tuple(int(far + margin * style.pitch) for far in np.max([room.max(axis=0) for room in rooms], axis=0))
    walls, ends, moves = _carved(rooms, style, random)

    page, floor = Page(size, style.colours[0]), Page(size, "black")
    for room in rooms:
        floor.polygon(room, "white")
    for wall in walls:
        floor.stroke(wall, "black", style.thickness)
    (paint or paint_plainly)(page, Plan(style, rooms, walls, ends, random))

    warp = _warp(size, style, random)
    is_open = np.asarray(floor.warped(warp).convert("L")) > 127
    inwards = [end.place + end.inwards * 2 for end in ends]
    start, goal = (tuple(np.floor(_moved(np.linalg.inv(warp), place))[::-1].astype(int).tolist()) for place in inwards)
    steps = steps_between(is_open, start, goal)
    return Made(photographed(page.warped(warp), style, random), start, goal, steps, moves)


def paint_plainly(page, plan):
    style = plan.style
    for wall in plan.walls:
        page.stroke(wall, style.colours[1], style.thickness)
    for index, end in enumerate(plan.ends):
        _mark(page, style, end, index)
    if style.caption:
        place = page.size[0] / 2, page.size[1] - style.pitch * 0.7
        page.text(place, "Find the way!", style.colours[1], 0.7 * style.pitch)


def _notched(style, random):
    """Square rooms in an oval or a box, with slots cut into its outline."""
    cols, rows = style.rooms, style.rooms * 4 // 5
    down, across = np.mgrid[-1 : 1 : rows * 1j, -1 : 1 : cols * 1j]
    power = 2 if style.outline == "oval" else 6
    is_room = np.abs(down) ** power + np.abs(across) ** power < 1.15
    for col in random.permutation(range(3, cols - 3, 3))[: style.notches]:
        slot = is_room[:: random.choice([1, -1]), col]
        slot[: slot.argmax() + random.integers(1, 4)] = False
    return [[(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)] for y, x in np.argwhere(is_room).tolist()]


def _rooms(outline, across):
    """Polygons about one unit wide. Neighbours share whole edges."""
    if outline == "round":
        counts = [6 * 2 ** int(math.log2(ring)) for ring in range(1, across // 2 + 2)]

        def arc(radius, first, last):
            turns = np.arange(round(first * 192), round(last * 192) + 1) * math.tau / 192
            return list(zip(radius * np.cos(turns), radius * np.sin(turns), strict=True))

        return [arc(1, 0, 1)[:-1]] + [
            arc(ring, at / count, (at + 1) / count) + arc(ring + 1, at / count, (at + 1) / count)[::-1]
            for ring, count in enumerate(counts[:-1], 1)
            for at in range(count)
        ]
    if outline == "hexagons":
        corners = np.array([(math.sin(turn), math.cos(turn)) for turn in np.arange(6) * math.tau / 6]) * 1.2 / 3**0.5
        span = range(-(across // 2), across // 2 + 1)
        return [corners + 1.2 * np.array((q + r / 2, r * 3**0.5 / 2)) for r in span for q in span if q + r in span]
    cells = [(x, y) for y in range(across * 4 // 5) for x in range(across) if outline == "square" or x <= y + 1]
    return [[(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)] for x, y in cells]


class _End(NamedTuple):
    place: np.ndarray  # x, y
    inwards: np.ndarray  # a unit vector at a door, and zero in a room


class Plan(NamedTuple):
    style: Style
    rooms: list[np.ndarray]
    walls: list[tuple]
    ends: list[_End]
    random: np.random.Generator


def _carved(rooms, style, random):
    """The walls as line segments, the two ends, and the moves between their rooms."""
    owners = defaultdict(list)
    for index, room in enumerate(rooms):
        for edge in itertools.pairwise(map(tuple, np.vstack([room, room[:1]]).round(3))):
            owners[tuple(sorted(edge))].append(index)
    sides = defaultdict(list)
    for edge, indices in owners.items():
        sides[tuple(indices)].append(edge)
    joined, passages = DisjointSet(range(len(rooms))), []
    for pair in random.permutation([pair for pair in sides if len(pair) == 2]).tolist():
        if joined.merge(*pair):
            passages.append(tuple(pair))

    centres = np.array([room.mean(axis=0) for room in rooms])
    has_doors = [style.ends in ("doors", "arrows", "centre"), style.ends in ("doors", "arrows")]
    rim = [key[0] for key in sides if len(key) == 1]
    if style.notches:  # no door lies in a slot
        rim = [room for room in rim if centres[room, 1] in (centres[:, 1].min(), centres[:, 1].max())]
    chosen, ends = [], []
    for has_door, sign in zip(has_doors, (1, -1), strict=True):
        candidates = sorted(rim if has_door else range(len(rooms)), key=lambda room: sign * centres[room, 1])
        room = (
            0 if style.ends == "centre" and not has_door else random.choice(candidates[: max(len(candidates) // 5, 1)])
        )
        room = (0, len(rooms) - 1)[sign < 0] if style.ends == "corner dots" else room
        chosen.append(room)
        if not has_door:
            ends.append(_End(centres[room], np.zeros(2)))
            continue
        edges = sorted(sides[room,], key=lambda edge: sign * (edge[0][1] + edge[1][1]))
        door = edges if style.outline == "round" else edges[:1]
        sides[room,] = edges[len(door) :]
        place = np.mean(sorted(door)[len(door) // 2], axis=0)
        ends.append(_End(place, (centres[room] - place) / math.dist(centres[room], place)))

    tree = sparse.coo_matrix((np.ones(len(passages)), np.transpose(passages)), (len(rooms),) * 2)
    _, parents = csgraph.breadth_first_order(tree, chosen[0], directed=False)
    way = [chosen[1]]
    while way[-1] != chosen[0]:
        way.append(parents[way[-1]])
    if not style.has_path:
        passages.remove(tuple(sorted(way[len(way) // 2 - 1 :][:2])))
    walls = [edge for key in sorted(sides.keys() - set(passages)) for edge in sides[key]]
    return walls, ends, len(way) - 1 if style.has_path else None


class Page:
    def __init__(self, size, colour):
        self.size, self.colour = size, colour
        self.fine = _FINE if max(size) < 2000 else 1
        self.image = Image.new("RGB", (size[0] * self.fine, size[1] * self.fine), colour)
        self.pen = ImageDraw.Draw(self.image)

    def polygon(self, points, colour):
        self.pen.polygon((np.asarray(points) * self.fine).ravel().tolist(), colour)

    def disc(self, centre, radius, colour):
        self.pen.ellipse((np.add(centre, [[-radius], [radius]]) * self.fine).ravel().tolist(), colour)

    def stroke(self, ends, colour, width):
        self.pen.line((np.asarray(ends) * self.fine).ravel().tolist(), colour, round(width * self.fine))
        for end in ends:
            self.disc(end, width / 2, colour)

    def line(self, points, colour, width):
        for ends in itertools.pairwise(points):
            self.stroke(ends, colour, width)

    def text(self, centre, text, colour, size):
        self.pen.text(tuple(np.multiply(centre, self.fine)), text, colour, anchor="mm", font_size=size * self.fine)

    def warped(self, warp):
        terms = (np.diag([self.fine, self.fine, 1]) @ warp).ravel() / warp[2, 2]
        terms = (terms.reshape(3, 3) @ np.diag([1 / self.fine, 1 / self.fine, 1])).ravel()[:8]
        method = Image.Transform.PERSPECTIVE
        return self.image.transform(self.image.size, method, terms.tolist(), fillcolor=self.colour).reduce(self.fine)


def _mark(page, style, end, index):
    (paper, ink), colour, unit = style.colours, style.mark_colours[index], style.pitch
    if style.ends == "arrows":
        along = end.inwards * (1, -1)[index]
        shape = np.array([(-6, -1), (1, -1), (1, -4), (6, 0), (1, 4), (1, 1), (-6, 1)]) * unit / 12
        page.polygon(end.place - end.inwards * unit + shape @ [along, (-along[1], along[0])], ink)
    elif style.ends == "bars":
        page.stroke(end.place + np.array([(-0.22, 0), (0.22, 0)]) * unit, colour, 0.12 * unit)
    elif style.ends == "outlined":
        for radius, fill in ((0.36, ink), (0.24, colour)):
            page.polygon(end.place + np.array([(-1, 0), (0, 1), (1, 0), (0, -1)]) * radius * unit, fill)
    elif style.ends == "corner dots":
        page.disc(end.place, 0.22 * unit, colour)
    elif style.ends in ("dots", "black dots", "rings", "badges"):
        page.disc(end.place, (0.36 if style.ends == "badges" else 0.26) * unit, colour if style.ends == "dots" else ink)
        if style.ends == "rings":
            page.disc(end.place, 0.26 * unit - min(style.thickness, 0.1 * unit), paper)
        elif style.ends == "badges":
            page.text(end.place, "SG"[index], paper, 0.5 * unit)


def _warp(size, style, random):
    """From a position in the picture to one on the flat page."""
    cos, sin = math.cos(math.radians(style.tilt)), math.sin(math.radians(style.tilt))
    lean = random.uniform(-4, 4, 2) * style.perspective / max(size)
    to_centre = np.array([[1, 0, -size[0] / 2], [0, 1, -size[1] / 2], [0, 0, 1]])
    return np.linalg.inv(to_centre) @ np.array([[cos, -sin, 0], [sin, cos, 0], [*lean, 1]]) @ to_centre


def _moved(warp, place):
    x, y, scale = warp @ [*place, 1]
    return np.array([x, y]) / scale


def photographed(image, style, random):
    if style.noise:
        pixels = np.asarray(image.filter(ImageFilter.GaussianBlur(style.blur)), np.float32)
        down, across = (axis / max(image.size) - 0.5 for axis in np.ogrid[: image.height, : image.width])
        turn, softness = random.uniform(0, math.tau), random.uniform(0.01, 0.2)
        shade = 0.5 + 0.5 * np.tanh((down * math.sin(turn) + across * math.cos(turn)) / softness)
        light = ((1 - style.shadow * shade) * (0.92 - 0.4 * (down**2 + across**2))).astype(np.float32)
        grain = random.standard_normal(pixels.shape, np.float32) * style.noise
        image = Image.fromarray(((25 + 0.9 * pixels) * light[..., None] + grain).clip(0, 255).astype(np.uint8))
    image.save(file := io.BytesIO(), *(["JPEG"] if style.quality else ["PNG"]), quality=style.quality)
    return file.getvalue()


def steps_between(is_open, start, goal):
    regions, _ = ndimage.label(is_open)
    assert regions[start] and regions[goal]
    if regions[start] != regions[goal]:
        return None
    unseen, width = np.pad(is_open, 1).ravel(), is_open.shape[1] + 2
    wave, last = np.array([(start[0] + 1) * width + start[1] + 1]), (goal[0] + 1) * width + goal[1] + 1
    for steps in itertools.count():
        unseen[wave] = False
        if not unseen[last]:
            return steps
        wave = (wave[:, None] + (-width, -1, 1, width)).ravel()
        wave = np.unique(wave[unseen[wave]])
