"""Ends that need no measuring."""

import json
import math

import pytest
from helpers import CASES
from PIL import Image

DOORS, DOTS, ARROWS = (
    CASES / "pictures" / name for name in ("light-walls.png", "black-dots.png", "outlined-arrows.png")
)


@pytest.mark.parametrize(
    ("file", "given", "pixel", "why"),
    [
        (DOORS, "top", (71, 106), "the door nearest top"),
        (DOORS, "Bottom", (333, 370), "the door nearest bottom"),
        (DOORS, "top-right", (80, 396), "the floor nearest top-right"),
        (DOORS, "center", (202, 238), "the floor nearest centre"),
        (DOORS, "50%,50%", (202, 238), "the floor nearest 50%,50%"),
        (DOORS, "15%,22%", (71, 106), "the door nearest 15%,22%"),
        (DOORS, "82,82", (82, 82), "given"),
        (DOORS, "60,106", (71, 106), "given as (60,106) and moved to the door"),
        (DOORS, "66,200", (72, 200), "given as (66,200) and moved to the nearest floor"),
        (DOTS, "130,106", (130, 106), "given"),
        (DOTS, "bottom-right", (274, 370), "the dot nearest bottom-right"),
        (ARROWS, "52,106", (71, 106), "given as (52,106) and moved to the door"),
    ],
)
def test_where_a_start_lands(run, file, given, pixel, why):
    words = file, "--start", given, "--goal", "322,82"
    assert math.dist(json.loads(run(*words, "--json").stdout)["start"], pixel) < 3
    assert f"), {why}\n" in run(*words).stdout


def test_a_pixel_on_a_mark_that_is_no_end(run):
    result = run(DOTS, "--no-marks", "--start", "130,106", "--goal", "274,370")
    assert result.exit_code == 0
    assert result.stdout.count("moved to the nearest floor") == 2


def test_starting_at_the_goal_turns_the_maze_round(run):
    assert json.loads(run(DOORS, "--start", "bottom", "--json").stdout)["goal"] == [71, 106]


def test_a_pixel_far_from_the_floor_is_refused(run):
    assert "(5,5) is on a wall" in run(DOORS, "--start", "5,5").stderr


@pytest.mark.parametrize("text", ["up", "101%,5%", "-5%,5%", "5%,5", "5%"])
def test_what_is_no_position(run, text):
    result = run(DOORS, "--start", text)
    assert result.exit_code == 2
    assert "top-left" in result.stderr


def test_places_in_text(run):
    answer = json.loads(run(CASES / "two-gaps.txt", "--start", "bottom", "--goal", "centre", "--json").stdout)
    assert (answer["start"], answer["goal"]) == ([6, 7], [3, 4])
    answer = json.loads(run(CASES / "thin-walls.txt", "--start", "0%,100%", "--goal", "100%,0%", "--json").stdout)
    assert (answer["start"], answer["goal"]) == ([0, 4], [4, 0])


def test_an_assumption_is_said(run):
    assert "\nRead as: light walls on a dark ground.\n" in run(DOORS).stdout
    assert run(DOORS, "--json").stderr == "Read as: light walls on a dark ground.\n"
    assert "Read as" not in run(DOORS, "--invert").output


@pytest.mark.parametrize("name", ["read.png", "read.svg", "read.gif"])
def test_a_refusal_draws_what_was_read(run, name):
    result = run(DOTS, "--no-marks", "-o", name)
    assert result.exit_code == 2
    assert f"{name} shows what was read" in result.stderr
    if name == "read.svg":
        with open(name, encoding="utf-8") as svg:
            assert ">450</text>" in svg.read()
    else:
        shown = Image.open(name).convert("RGB")
        floor, margin = (shown.getpixel((56 + x * 1000 // 476, 56 + 82 * 1000 // 476)) for x in (82, 30))
        assert (margin, floor[2] - floor[0] > 50) == ((255, 255, 255), True)


def test_a_place_on_the_goal_turns_a_text_maze_round(run):
    assert "4 steps" in run("-", "--start", "right", input="#######\n#S...E#\n#######").stdout
