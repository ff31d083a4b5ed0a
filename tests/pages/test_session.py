"""What the viewer's server answers, held against the command that it shows. No browser is needed."""

import base64
import io
import json
import shlex
import shutil
import zlib
from pathlib import Path

import numpy as np
import pytest
import random_worlds
from helpers import CASES, ROOT
from maze_pictures import Style, make
from PIL import Image

import mazewalk as mw
from mazewalk._cli.viewer.files import File
from mazewalk._cli.viewer.session import Session

EXAMPLES = ROOT / "examples"


def unpacked(text, dtype):
    return np.frombuffer(zlib.decompress(base64.b64decode(text)), dtype)


class Page:
    def __init__(self, run, file=None, flags=""):
        self.run, self.session = run, Session(file and File.named(str(file)))
        self.read(flags)

    def read(self, flags, ask="read", **more):
        self.opened = json.loads(json.dumps(self.session.reply({"ask": ask, "flags": flags, **more})))
        self.edits = {"placed": {}, "block": [], "unblock": [], "tag": "x"}
        return self.opened

    def open(self, files):
        return self.read("", "open", files=[[name, base64.b64encode(data).decode()] for name, data in files.items()])

    def ask(self, ask, **more):
        return json.loads(
            json.dumps(self.session.reply({"ask": ask, "flags": self.opened["flags"], **self.edits, **more}))
        )

    def said(self):
        parts = (part for note in self.opened["notes"] for part in note["parts"])
        return "".join(part if isinstance(part, str) else part["text"] for part in parts)

    def cures(self):
        return {it["text"]: it for note in self.opened["notes"] for it in note["parts"] if isinstance(it, dict)}

    def download(self, **wanted):
        reply = self.ask("download", **wanted)
        (file := Path(reply["name"])).write_bytes(base64.b64decode(reply["content"]))
        return file

    def checked(self):
        """The command's own answer, once it has been found to be the page's."""
        answer, maze = self.ask("answer"), self.opened["maze"]
        if answer["needs"]:
            plainest = next(it["name"] for it in self.opened["formats"] if it["isPlainest"])
            assert self.download(format=plainest).name == answer["needs"]
        words = shlex.split(answer["command"])[1:]
        record = json.loads(self.run(*words, "--json").stdout)
        if "error" in record:
            assert answer["result"] in (None, "There is no answer.")
            return record
        stride, shape = 2 if maze["unit"] == "room" else 1, record["shape"]
        cells = np.unravel_index(unpacked(answer["path"], "<i4")[::stride], [it * stride + stride - 1 for it in shape])
        assert (np.column_stack(cells) // stride + maze["first"]).tolist() == (record["path"] or [])
        assert answer["result"][1:] in self.run(*words).stdout
        return record


@pytest.mark.parametrize(
    ("file", "flags"),
    [
        (CASES / "classic-1.ini", "--from-one --goal=3,3"),
        (CASES / "thin-walls.txt", ""),
        (CASES / "no-path.in", ""),
        (CASES / "pacman.lay", "--moves 8 --cut-corners always"),
        (EXAMPLES / "terrain.csv", "--costs --turn-cost 3"),
        (EXAMPLES / "vault.txt", "--keys --collect"),
        (EXAMPLES / "hill.txt", "--heights --climb 1"),
        (EXAMPLES / "dungeon.tmx", ""),
        (EXAMPLES / "valley.tif", "--costs"),
        (EXAMPLES / "puzzle.png", "--start bottom"),
        (EXAMPLES / "photo.jpg", "--lattice"),
        (EXAMPLES / "office.yaml", "--start 63,20 --goal 63,100 --radius-m 0.2 --margin-m 0.1"),
        (EXAMPLES / "office.yaml", "--start 63,20 --goal 63,100 --size 2,3"),
    ],
    ids=lambda it: getattr(it, "name", it),
)
def test_it_answers_and_writes_as_the_command_does(run, file, flags):
    page, words = Page(run, file, flags), shlex.split(flags)
    assert page.checked() == json.loads(run("solve", file, *words, "--json").stdout)
    run("solve", file, *words, "-o", "drawn.svg")
    assert page.download(drawing=".svg").read_bytes() == Path("drawn.svg").read_bytes()
    path = unpacked(page.ask("answer")["path"], "<i4").tolist() or page.opened["maze"]["ends"]["start"] * 9
    page.edits["placed"] = {"start": [path[2]]}
    assert page.checked()["found"] == (file.name != "no-path.in")
    page.edits["block"] = [path[-4]] if len(set(path)) > 1 else [1]
    page.checked()


@pytest.mark.filterwarnings("ignore::mazewalk.MazeWarning")
@pytest.mark.parametrize("seed", range(40))
def test_any_world_with_any_edits(run, seed):
    random = np.random.default_rng(seed)
    maze, moves = random_worlds.random_world(random, (4, 6, 8))
    mw.save(maze, "world.npz")
    flags = ["--from-one", "--break-walls 1", "--radius 1", "--margin 2", "--size 2"]
    flags = [it for it in flags if random.random() < 0.2]
    flags += [f"--moves {8 if len(maze.shape) == 2 else 26}"] * (isinstance(moves, mw.Moves) and maze.grid != "floors")
    page = Page(run, "world.npz", " ".join(flags))
    if page.opened["isRefused"]:
        assert run("solve", "world.npz", *shlex.split(page.opened["flags"])).exit_code == 2
        return
    page.checked()
    kinds = unpacked(page.opened["maze"]["walls"], np.uint8)
    floor, walls = (random.permutation(np.flatnonzero(kinds == kind)).tolist() for kind in (0, 1))
    for edit in (
        {"placed": {"start": floor[:1], "goal": sorted(floor[1:3])}},
        {"block": floor[3:5], "unblock": walls[:2]},
    ):
        page.edits |= edit
        page.checked()


def test_every_format_is_what_convert_writes(run):
    page = Page(run, CASES / "thin-walls.txt", "--start 0,1 --goal 2,2")
    assert len(page.opened["formats"]) >= 10
    for name in (it["name"] for it in page.opened["formats"]):
        result = run("convert", CASES / "thin-walls.txt", "out", "--to", name, "--start", "0,1", "--goal", "2,2")
        reply = page.ask("download", format=name)
        assert ("error" in reply) == (result.exit_code == 2)
        if not result.exit_code:
            assert base64.b64decode(reply["content"]) == Path("out").read_bytes()
            assert len(reply["notes"]) == result.stderr.count("Warning")


def test_a_body_follows_the_mends(run):
    mw.save(walls := np.zeros((21, 25), bool), "yard.npy")
    page = Page(run, "yard.npy", "--radius 2.5 --start 10,4 --goal 10,20")
    walls[4:13, 12] = True
    page.edits["block"] = np.flatnonzero(walls).tolist()
    kinds = unpacked(page.ask("answer")["regrown"]["walls"], np.uint8)
    assert np.array_equal(kinds > 0, mw.inflate(walls, 2.5).walls.ravel())
    assert page.checked()["steps"] == 26
    page.edits["block"] = []
    assert not unpacked(page.ask("answer")["regrown"]["walls"], np.uint8).any()


def test_a_sheet(run):
    sheet = Image.new("RGB", (760, 380), "white")
    for at in range(2):
        sheet.paste(Image.open(io.BytesIO(make(Style(), at).file)), (380 * at, 0))
    sheet.save("sheet.png")
    page = Page(run, "sheet.png")
    assert (page.opened["flags"], [it["isChosen"] for it in page.opened["mazes"]]) == ("--index 0", [True, False])
    page.read(page.opened["mazes"][1]["flags"])
    page.edits["placed"] = {"start": [int(unpacked(page.ask("answer")["path"], "<i4")[99])]}
    assert page.checked()["start"][1] > 380
    page.read(next(it["flags"] for it in page.opened["switches"] if it["text"] == "Lattice"))
    assert (page.checked()["unit"], [it["isChosen"] for it in page.opened["mazes"]]) == ("room", [False, True])
    assert page.read("--index 2")["isRefused"] and page.cures()["--index 1"]["flags"] == "--index 1"


def test_light_walls_can_be_switched_either_way(run):
    page, steps = Page(run, CASES / "pictures" / "light-walls.png"), []
    for is_on in (True, False, True):
        switch = page.opened["switches"][0]
        assert (switch["text"], switch["isOn"]) == ("Light walls", is_on)
        steps.append(page.checked().get("steps"))
        page.read(switch["flags"])
    assert steps[0] == pytest.approx(steps[2], rel=0.02) and steps[0] != steps[1]


def test_cures(run):
    page = Page(run, EXAMPLES / "vault.txt", "--from-one")
    assert page.cures()["--wall"] == {"text": "--wall", "typing": "--wall"}
    assert page.read(page.cures()["--keys"]["flags"])["flags"] == "--from-one --keys"
    assert page.checked()["steps"] == 37
    page.read("--keys --invert")
    assert page.cures()["--invert"]["flags"] == "--keys"


def test_two_cures_that_need_each_other_are_one():
    from mazewalk._cli.viewer.notes import note
    from mazewalk._cli.viewer.typed import Typed
    from mazewalk._support.messages import cure

    parts = note(
        "doubt", cure("Try {threshold} and {invert}.", threshold=9, invert=True), Typed.in_text("--threshold 5")
    )
    assert parts["parts"][1] == {"text": "--threshold 9 --invert", "flags": "--threshold 9 --invert"}


def test_what_was_seen(run):
    page = Page(run)
    seen = page.open({"long.txt": b"0 1 0\n" * 500 + b"0 1\n" + b"0 1 0\n" * 500})["seen"]
    assert [(it["number"], it["text"]) for it in seen if it["isNamed"]] == [(501, "0 1")]
    assert "no text" in page.open({"x.bin": bytes(range(256)) * 4})["seen"][0]["text"]
    raster = page.open({"valley.tif": (ROOT / "examples" / "valley.tif").read_bytes()})
    assert (raster["isRefused"], raster["maze"], raster["switches"]) == (True, None, [])
    assert page.open({"empty.txt": b""})["isRefused"] and "empty" in page.said()
    page.open({"round.png": make(Style(outline="round", tilt=20), 1).file})
    refused = page.read("--crop 9999,0,99999,5")
    assert refused["isRefused"] and refused["maze"]["picture"] and refused["crop"]["without"] == ""


@pytest.mark.parametrize(
    "flags", ["-o stolen.png", "--output=stolen.png", "other.txt", "--help", "--wall", "'", "--moves x"]
)
def test_only_the_viewers_flags_are_taken(run, flags):
    assert Page(run, CASES / "classic-1.ini", flags).opened.keys() == {"error"}
    assert list(Path().iterdir()) == []


def test_an_upload_leads_to_nothing_on_the_disk(run, tmp_path):
    for name in ("office.pgm", "valley.tif"):
        shutil.copy(EXAMPLES / name, name)
    Path("valley.tif.aux.xml").write_text("<PAMDataset><GeoTransform>0,7,0,0,0,-7</GeoTransform></PAMDataset>")
    Path("start.tx").write_text('<template><object name="start" width="16" height="16"/></template>')
    level = (EXAMPLES / "dungeon.tmx").read_text().replace('name="start"', 'template="start.tx"')
    yaml, page = (EXAMPLES / "office.yaml").read_text(), Page(run)
    for image in ("office.pgm", tmp_path / "office.pgm", f"../{tmp_path.name}/office.pgm"):
        for name in ("office.yaml", str(tmp_path / "office.yaml")):
            assert page.open({name: yaml.replace("office.pgm", str(image)).encode()})["isRefused"]
            assert "is not there" in page.said() and "open them together" in page.said()
    page.open({"level.tmx": level.encode()})
    assert "'start.tx' cannot be read" in page.said()
    page.open({"valley.tif": Path("valley.tif").read_bytes()})
    page.read("--costs")
    assert "cells of 30 m" in page.said()

    page.open({name: Path(name).read_bytes() for name in ("valley.tif.aux.xml", "valley.tif")})
    page.read("--costs")
    assert "cells of 7 m" in page.said()
    together = page.open({"office.pgm": Path("office.pgm").read_bytes(), "office.yaml": yaml.encode()})
    assert (together["name"], together["maze"]["metres"]["scale"]) == ("office.yaml", 0.05)


def test_too_large_for_a_browser(run):
    mw.save(np.zeros((4100, 4100), bool), "huge.npy")
    assert "too large for a browser" in Page(run, "huge.npy", "--moves 8").said()


def test_a_crop_keeps_to_the_page_and_the_maze_in_view(run):
    pictures = [Image.open(io.BytesIO(make(Style(), at).file)).convert("RGB") for at in range(3)]
    sheet = Image.new("RGB", (1200, 380), "white")
    for at in range(2):
        sheet.paste(pictures[at + 1], (800 * at, 0))
    pictures[0].save("book.pdf", save_all=True, append_images=[sheet], resolution=200)
    page = Page(run, "book.pdf", "--index 2")
    near, steps, cols = page.opened["place"], page.checked()["steps"], page.opened["maze"]["cols"]
    for flags in ("--crop 0,60%,100%,100%", "--crop 0,0,100%,100%", ""):
        assert page.read(flags, near=near)["place"] == near
        assert page.checked()["steps"] == steps
    assert page.read("--crop 0,0,100%,35%", near=near)["place"]["number"] == 1
    refused = page.read("--crop 0,35%,100%,60%", near=near)
    assert (refused["isRefused"], refused["maze"]["cols"]) == (True, cols)


def test_files_that_were_not_read_are_named(run):
    (page := Page(run)).open({"one.txt": b"0 0\n1 0\n", "two.txt": b"0 1\n0 0\n"})
    assert "not read: 'two.txt'" in page.said()


def test_a_note_leaves_out_what_is_only_for_the_terminal():
    from mazewalk._cli.viewer.notes import note
    from mazewalk._support.messages import Aside, Message, cure

    message = "Odd. " + cure("Use {wall}.", wall=0) + Message(Aside(Message(" Look.")))
    assert "".join(note("doubt", message, None)["parts"]) == "Odd. Use --wall 0."
