"""Pictures as people have them: marks, photos, sheets, and what cannot be read."""

import io
import math
import warnings

import numpy as np
import pytest
import score_pictures
from hard_pictures import KINDS
from helpers import CASES, PUBLIC, ROOT, needs_public
from maze_pictures import Style, make
from PIL import Image, ImageDraw, ImageOps

import mazewalk as mw

PICTURES, ENDS = CASES / "pictures", CASES / "ends"


def loaded(image, **options):
    image.save(data := io.BytesIO(), "PNG")
    return mw.load(io.BytesIO(data.getvalue()), **options)


def picture(seed=0, **style):
    made = make(Style(**style), seed)
    return Image.open(io.BytesIO(made.file)).convert("RGB"), made


def blocks(walls, cell=12):
    return Image.fromarray(~walls.repeat(cell, axis=0).repeat(cell, axis=1)).convert("RGB")


def is_right(maze, made):
    route = mw.solve(maze)
    return abs(route.steps - made.steps) <= made.steps / 10


@pytest.mark.parametrize("case", list(score_pictures.from_table(PICTURES / "expected.tsv")), ids=lambda case: case.name)
def test_the_samples(case):
    assert score_pictures.judge(case).verdict == "right"


@pytest.mark.parametrize("seed", [*range(24), 1245])
def test_made_pictures(seed):
    assert score_pictures.judge(score_pictures.made(seed))[:1] == ("right",)


@pytest.mark.parametrize("case", list(score_pictures.from_table(ENDS / "expected.tsv")), ids=lambda case: case.name)
def test_ends_that_are_hard_to_find(case):
    assert score_pictures.judge(case)[:1] == ("right",)


@pytest.mark.parametrize("kind", range(len(KINDS)), ids=list(KINDS))
def test_made_pictures_with_hard_ends(kind):
    assert score_pictures.judge(score_pictures.hard(kind))[:1] == ("right",)


def test_no_path_is_a_doubt_until_the_ends_are_given(run):
    guessed = run(ENDS / "truly-no-path.png")
    given = run(ENDS / "truly-no-path.png", "--start", "43,102", "--goal", "277,258")
    assert (guessed.exit_code, "guessed" in guessed.stderr) == (1, True)
    assert (given.exit_code, given.stderr) == (1, "")


@pytest.mark.parametrize("is_white_open", [True, False])
def test_given_ends_choose_the_view(run, is_white_open):
    """Blocks, whose walls are a maze too."""
    blocks(np.pad(mw.generate(15, 15, seed=1).walls, 1), 10).save("blocks.png")
    start, goal = ("25,25", "145,145") if is_white_open else ("15,15", "155,155")
    result = run("blocks.png", "--start", start, "--goal", goal)
    assert (result.exit_code, "light walls" in result.stdout, "moved" in result.stdout) == (0, not is_white_open, False)


def test_a_given_end_moves_by_a_corridor_at_most(run):
    result = run(PICTURES / "outlined-arrows.png", "--start", "42,106", "--goal", "322,82")
    assert (result.exit_code, "is on a wall" in result.stderr) == (2, True)


def test_an_ornament_on_the_outer_wall_is_no_door():
    image, made = picture(ends="centre", outline="round")
    top = np.flatnonzero(np.asarray(image)[:, image.width // 2, 0] < 128)[-1]
    ImageDraw.Draw(image).ellipse((image.width // 2 - 20, top - 1, image.width // 2 + 20, top + 39), "black")
    assert is_right(loaded(image), made)


def test_the_path_leaves_the_marks_visible():
    image, _ = picture(ends="dots", pitch=40)
    maze = loaded(image)
    drawn = np.asarray(Image.open(io.BytesIO(mw.draw(maze, mw.solve(maze))._repr_png_())).convert("RGB"))
    is_mark = (np.asarray(image) == (255, 0, 0)).all(axis=2) | (np.asarray(image) == (0, 176, 0)).all(axis=2)
    assert (drawn == np.asarray(image)).all(axis=2)[is_mark].mean() > 0.9


@needs_public
def test_public_pictures():
    verdicts = [score_pictures.judge(case).verdict for case in score_pictures.from_table(PUBLIC / "drawn/expected.tsv")]
    assert verdicts.count("right") >= 11
    assert "silently wrong" not in verdicts
    assert [bool(mw.solve(maze)) for maze in mw.load_all(PUBLIC / "drawn/razimantv-sheet-of-six.png")] == [True] * 6


def test_the_score_tells_wrong_from_right():
    case = score_pictures.made(1)
    assert score_pictures.judge(case._replace(steps=str(2 * int(case.steps)))).verdict == "silently wrong"
    assert score_pictures.judge(case._replace(steps="none")).verdict == "silently wrong"
    assert score_pictures.judge(case._replace(start=(0, 0))).verdict == "silently wrong"
    assert score_pictures.judge(case._replace(file=b"\x89PNG")).verdict == "refused"


@pytest.mark.parametrize("turn", [0, 90, 180, 270])
def test_arrows_give_the_direction(turn):
    image, made = picture(ends="arrows")
    start = Image.new("1", image.size)
    start.putpixel(made.start[::-1], 1)
    (expected,) = np.argwhere(start.rotate(turn, expand=True))
    assert math.dist(loaded(image.rotate(turn, expand=True)).starts[0], expected) < 6


def test_a_letter_is_no_arrow():
    image, made = picture()
    ImageDraw.Draw(image).text((made.goal[1], made.goal[0] + 20), "AAAAA", "black", anchor="mm", font_size=18)
    assert math.dist(loaded(image).starts[0], made.start) < 6


def test_a_round_maze_leads_to_its_centre_and_back():
    image, made = picture(outline="round", ends="centre")
    maze = loaded(image)
    route = mw.solve(maze)
    assert math.dist(route.cells[-1], made.goal) < 6
    assert math.dist(mw.solve(maze, start=made.goal).cells[-1], made.start) < 8


def test_a_square_maze_with_one_door_has_no_centre():
    image, made = picture()
    ImageDraw.Draw(image).line((40, made.goal[0] + 2, 300, made.goal[0] + 2), "black", 3)
    with pytest.raises(mw.MazeError, match="1 gap"):
        mw.solve(loaded(image))


@pytest.mark.parametrize("colour", ["red", "black"])
def test_a_dot_over_a_wall_does_not_open_it(colour):
    pen = ImageDraw.Draw(image := Image.new("RGB", (260, 200), "white"))
    pen.rectangle((30, 30, 230, 170), outline="black", width=3)
    for y, left in ((65, 30), (100, 65), (135, 30)):
        pen.line((left, y, left + 165, y), "black", 3)
    pen.ellipse((70, 45, 94, 69), colour)
    pen.ellipse((70, 143, 90, 163), "blue" if colour == "red" else colour)
    assert mw.solve(loaded(image)).steps > 550  # through the wall, it would be under 400


@pytest.mark.parametrize("lines", ["black", "white"])
def test_the_lines_between_tiles_are_no_walls(lines):
    maze = mw.generate(11, 15, seed=2)
    pen = ImageDraw.Draw(image := blocks(maze.walls, 20))
    for (row, col), colour in ((maze.starts[0], "green"), (maze.goals[0], "red")):
        pen.rectangle((20 * col, 20 * row, 20 * col + 19, 20 * row + 19), colour)
    for at in range(20, 300, 20):
        pen.line((at, 0, at, 220), lines)
        pen.line((0, at, 300, at), lines)
    assert loaded(image, lattice=True) == maze


def test_a_charts_axes_do_not_seal_the_doors():
    walls = mw.generate(15, 15, seed=1).walls.copy()
    walls[0, 1] = walls[-1, -2] = False
    image = ImageOps.expand(ImageOps.expand(blocks(walls), 1, "black"), 30, "white")
    assert mw.solve(loaded(image, lattice=True)).steps == mw.solve(walls).steps


def test_an_outer_wall_is_no_edge_to_peel():
    with pytest.raises(mw.MazeError, match="gaps"):
        mw.solve(mw.load(ROOT / "examples/puzzle.png", crop="0,0,50%,50%"))


def test_pale_lines_on_nothing():
    image, made = picture()
    pale = Image.new("RGBA", image.size, "white")
    pale.putalpha(ImageOps.invert(image.convert("L")))
    assert is_right(loaded(pale), made)


def test_a_photo_on_a_table_under_a_finger():
    image, made = picture(pitch=44, ends="rings", noise=3, blur=0.7)
    page = np.asarray(ImageOps.expand(image, 50, "#503018"), float)
    rows, cols = np.indices(page.shape[:2])
    page *= (1 - 0.5 * np.exp(-(((cols - 380) / 16) ** 4)) * (rows > 250))[..., None]
    assert is_right(loaded(Image.fromarray(page.astype(np.uint8))), made)


def test_a_large_photo_is_answered_in_its_own_pixels():
    image, made = picture(pitch=130, thickness=9, ends="dots", noise=4, blur=1, shadow=0.3, quality=85)
    maze = mw.load(io.BytesIO(made.file))
    assert maze.shape == image.size[::-1]
    assert math.dist(maze.starts[0], made.start) < 4
    assert is_right(maze, made)


def cracked():
    """A maze with no path, but for a hairline gap in one wall."""
    image, _ = picture(pitch=40, has_path=False)
    with pytest.warns(mw.MazeWarning, match="no path between the ends that were guessed"):
        maze = loaded(image)
    for row, col in mw.diagnose(maze).walls_to_remove.tolist():
        ImageDraw.Draw(image).rectangle((col - 1, row - 1, col + 1, row + 1), "white")
    return image


def test_a_path_through_a_crack_is_doubted():
    with pytest.warns(mw.MazeWarning, match="squeezes through a gap"):
        loaded(cracked())


def test_doors_between_wide_rooms_are_no_cracks():
    maze = mw.generate(70, 90, kind="rooms", seed=1)
    assert mw.solve(loaded(blocks(np.pad(maze.walls, 1, constant_values=True), 1))).steps == mw.solve(maze).steps


def test_marks_and_doors_together_are_doubted_and_the_cure_works():
    image, made = picture()
    for x in (120, 240):
        ImageDraw.Draw(image).ellipse((x - 6, 138, x + 6, 150), "red")
    with pytest.warns(mw.MazeWarning, match="2 marks and 2 doors.*marks=False"):
        loaded(image)
    assert math.dist(loaded(image, marks=False).starts[0], made.start) < 6


def test_corners_are_no_ends_on_a_page_with_a_margin():
    walls = np.pad(np.random.default_rng(0).random((30, 30)) < 0.2, 5)
    with pytest.raises(mw.MazeError, match="No outer wall"):
        mw.solve(loaded(blocks(walls, 4)))
    assert mw.solve(loaded(blocks(walls, 4)), (0, 0), (0, 9)).steps == 9


def test_invert_is_not_offered_where_it_does_not_help():
    with pytest.raises(mw.MazeError) as refusal:
        mw.solve(mw.load(PICTURES / "black-dots.png", marks=False))
    assert "invert" not in str(refusal.value)


@pytest.fixture(scope="module")
def sheet():
    page, parts = Image.new("RGB", (800, 760), "white"), []
    for seed, outline in enumerate(("square", "round", "hexagons", "triangle")):
        image, made = picture(seed, outline=outline, rooms=8, has_path=seed != 2)
        page.paste(image, (seed % 2 * 400, seed // 2 * 370))
        parts.append(made)
    page.save(data := io.BytesIO(), "PNG")
    return data.getvalue(), parts


@pytest.mark.filterwarnings("ignore:Maze 2. There is no path")
def test_a_sheet_is_several_mazes(sheet):
    file, parts = sheet
    mazes = mw.load_all(io.BytesIO(file))
    assert [mw.solve(maze) is None or is_right(maze, made) for maze, made in zip(mazes, parts, strict=True)] == [1] * 4
    assert [mw.solve(maze) is None for maze in mazes] == [False, False, True, False]
    assert mw.load(io.BytesIO(file), index=3) == mazes[3]
    with pytest.raises(mw.MazeError, match=r"4 mazes.*index=.*load_all"):
        mw.load(io.BytesIO(file))
    with pytest.raises(mw.MazeError, match="The last is index=3"):
        mw.load(io.BytesIO(file), index=4)


@pytest.mark.parametrize("crop", [(0, 400, 370, 800), "0,50%,49%,100%"])
def test_a_crop_keeps_the_pictures_coordinates(sheet, crop):
    maze = mw.load(io.BytesIO(sheet[0]), crop=crop)
    assert maze.shape == (760, 800)
    assert math.dist(maze.starts[0], np.add(sheet[1][1].start, (0, 400))) < 8


@pytest.mark.parametrize("crop", [(1, 2, 3), "a,b,c,d", (5, 5, 5, 9), (-1, 0, 9, 9), (900, 0, 999, 9), 7])
def test_a_bad_crop(sheet, crop):
    with pytest.raises(mw.MazeError, match="top, left, bottom and right"):
        mw.load(io.BytesIO(sheet[0]), crop=crop)


def test_the_command_answers_and_draws_a_whole_sheet(run, sheet):
    result = run("-", "--json", "-o", "all.png", input=sheet[0])
    assert (result.exit_code, result.stdout.count('"index"')) == (1, 4)
    is_path = (np.asarray(Image.open("all.png")) == (230, 97, 1)).all(axis=2)
    assert [part.any() for half in np.split(is_path, [370]) for part in np.hsplit(half, 2)] == [1, 1, 0, 1]
    alone = run("-", "--json", "--start", "{},{}".format(*sheet[1][0].start), input=sheet[0])
    assert (alone.exit_code, alone.stdout.count('"index"')) == (0, 1)
    assert "--index" in run("steps", "-", input=sheet[0]).stderr


@pytest.mark.parametrize("seed", range(18))
def test_any_small_picture_gives_a_maze_or_an_error(seed):
    random = np.random.default_rng(seed)
    shape = (*random.choice([1, 2, 3, 7, 30, 90], 2), 3)
    pixels = random.choice([[0, 255], [0, 128, 255], np.arange(256)][seed % 3], shape).astype(np.uint8)
    image = Image.fromarray(pixels).resize(np.multiply(shape[:2], random.choice([1, 5])).tolist(), seed % 4)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", mw.MazeWarning)
        try:
            maze = loaded(image, lattice=seed % 5 == 0)
            assert mw.draw(maze, mw.solve(maze))._repr_png_().startswith(b"\x89PNG")
        except mw.MazeError as error:
            assert str(error).endswith(".")


def test_a_huge_plain_maze_with_a_margin_is_read_without_weighing(monkeypatch):
    walls = mw.generate(61, 61, seed=3).walls.copy()
    walls[0, 1] = walls[-1, -2] = False
    Image.fromarray(~np.pad(walls.repeat(50, 0).repeat(50, 1), 40)).save(file := io.BytesIO(), "PNG")
    monkeypatch.delattr("mazewalk._formats.pictures.seeing.mazes_in")
    maze = mw.load(io.BytesIO(file.getvalue()))
    assert (maze.starts, maze.goals) == (((40, 114),), ((3089, 3014),))
    assert maze.walls[:40].all()
    assert mw.solve(maze)
