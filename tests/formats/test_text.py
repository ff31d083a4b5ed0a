import io
import json
import pprint
import types

import numpy as np
import pytest
from helpers import CASES

import mazewalk as mw

WALLS = np.array(json.loads((CASES / "array.json").read_text()))
RULE = "+---" * 7 + "+\n"


def rows(between=" ", before="", after="", values="01", joint="\n", walls=WALLS):
    return joint.join(before + between.join(values[cell] for cell in row) + after for row in walls)


def numbered(between, first=0, quote=""):
    return "\n".join(f"{quote}{at}{quote}{between}{line}" for at, line in enumerate(rows(between).split("\n"), first))


SPELLINGS = {
    "header with x": "5x7\n" + rows(),
    "header in a sheet": "5,7,,,,,\n" + rows(",") + "\n,,,,,,\n",
    "header with a comment": "5 7  # rows and columns\n" + rows(after="  # a row"),
    "header and packed rows": "5 7\n" + rows(""),
    "header and one packed line": "5 7\n" + rows("", joint=""),
    "header and one line": "5 7\n" + rows(joint=" "),
    "double spaced": rows(joint="\n\n"),
    "double spaced with header": "5 7\n\n" + rows(joint="\r\n\r\n"),
    "banner": "##########\n# Maze 3 #\n##########\n" + rows() + "\n==========\nmade 2024-01-05\n",
    "date as title": "2024-01-05\nMaze 5 7\n" + rows(),
    "title with brackets": "Level (5 x 7) [easy]\n" + rows(),
    "comment among rows": rows().replace("\n", "\n// next\n", 1),
    "comma and space": rows(", "),
    "quoted": rows(",", values=['"0"', '"1"']),
    "whole row quoted": rows(" ", '"', '"'),
    "truths": rows(";", values=["FALSE", "TRUE"]),
    "floats": rows("\t", values=["0.0", "1.0e+00"]),
    "decimal commas": "sep=;\n" + rows(";", values=["0,0", "1,0"]),
    "sheet from B2": ",,,,,,,\n" + rows(",", ","),
    "markdown": "| a | b | c | d | e | f | g |\n|---|---|---|---|---|---|---|\n" + rows(" | ", "| ", " |"),
    "full-width commas": rows("，", values="０１"),
    "no-break spaces": rows("\xa0"),
    "data frame without index": "0,1,2,3,4,5,6\n" + rows(","),
    "data frame without header": numbered(","),
    "printed data frame": "   0  1  2  3  4  5  6\n" + numbered("  ") + "\n\n[5 rows x 7 columns]",
    "data frame saved twice": "Unnamed: 0,0,1,2,3,4,5,6\n" + numbered(","),
    "R data frame": '"","V1","V2","V3","V4","V5","V6","V7"\n' + numbered(",", 1, '"'),
    "printed array": str(WALLS),
    "printed float array": str(WALLS * 1.0),
    "printed bool array": str(WALLS > 0),
    "array repr": repr(WALLS.astype(np.uint8)),
    "wrapped array": np.array2string(WALLS * 1.0, max_line_width=16),
    "list of NumPy scalars": repr([list(row) for row in WALLS]),
    "printed rows": rows(", ", "[", "]"),
    "tuples": pprint.pformat(tuple(map(tuple, WALLS.tolist()))),
    "indented JSON": json.dumps({"name": "a [b]", "size": [5, 7], "maze": WALLS.tolist()}, indent=2),
    "flat JSON": json.dumps({"width": 7, "height": 5, "data": WALLS.ravel().tolist()}),
    "Python with comments": "import numpy as np\nmaze = np.array([  # it's 5 (rows)\n"
    + rows(", ", "[", "],  # 1")
    + "\n])",
    "C": "#define N 5\n/* a {maze} */\nstatic const int maze[N][7] = {\n" + rows(", ", "{", "}, // row") + "\n};",
    "flat C": "int maze[5][7] = {" + rows(",", joint=",") + "};",
    "flat C in lines": "int maze[35] = {\n" + rows(",", after=",") + "\n};",
    "C with directions": "int d[4][2] = {{0,1},{1,0},{0,-1},{-1,0}};\nint m[][7] = {" + rows(",", "{", "},") + "};",
    "Go": "maze := [5][7]int{\n" + rows(", ", "\t{", "},") + "\n}",
    "C#": "int[][] m = new int[][] {\n" + rows(", ", "new int[7] {", "},") + "\n};",
    "Rust": "let m: Vec<Vec<u8>> = vec![\n" + rows(", ", "vec![", "],", ["0u8", "1u8"]) + "\n];",
    "Kotlin": "val m = arrayOf(\n" + rows(", ", "intArrayOf(", "),") + "\n)",
    "Python with a row commented out": "m = [\n# [1, 1, 1, 1, 1, 1, 1],\n" + rows(", ", "[", "],") + "\n]",
    "printed by R": "     [,1] [,2] [,3] [,4] [,5] [,6] [,7]\n"
    + "\n".join(f"[{at},]    {line}" for at, line in enumerate(rows("    ").split("\n"), 1)),
    "printed from 1": "  1 2 3 4 5 6 7\n" + numbered(" ", 1),
    "MATLAB without brackets": rows(joint="; "),
    "art in triple quotes": 'maze = """' + rows("", values=".#") + '"""',
    "art under an underlined title": "My maze\n_______\n" + rows("", values=".#"),
    "MATLAB": "maze = [" + rows(joint="; ") + "];",
    "list of digit strings": repr(rows("").split()),
    "list of art strings": "maze = [\n" + rows("", '    "', '",', " #") + "\n]",
    "list of characters": repr([[" #"[cell] for cell in row] for row in WALLS]),
    "printed characters": str(np.where(WALLS, "#", ".")),
    "art in a sheet": rows(",", values=".#"),
    "art in a sheet with blanks": rows(",", values=["", "X"]),
    "art with tabs": rows("\t", values=".#"),
    "art with size": "5 7\n" + rows("", values=".#"),
    "art with title": "TEST\n# my maze\n\n" + rows("", "    ", values="_@") + "\n-------\nby me.",
    "art with banner": "*********\n* Level *\n*********\n\n" + rows("", values="O%"),
    "art double spaced": rows("", values=".x", joint="\n\n"),
    "art spaced": rows(" ", after=" ", values=".#"),
    "art spaced, with space as floor": rows(" ", values=" #"),
    "a legend with a negative wall": "# -1: wall, 0: free\n" + rows(values=["0", "-1"]),
    "a legend in a program's comment": "/* 1 = open, 0 = blocked */\nint m[5][7] = {"
    + rows(",", "{", "},", "10")
    + "};",
    "odd art under brackets": "Maze (5, 7)\n" + rows("", values="-W"),
    "list of odd strings": repr(rows("", values="PW").split()),
    "art two characters wide": rows("", values=["  ", "##"]),
    "art in blocks": rows("", values=["  ", "██"]),
    "art under a row of numbers": "  0 1 2 3 4 5 6\n"
    + "\n".join(f"{at} {it}" for at, it in enumerate(rows(values=".#").split("\n"))),
    "art under a row of letters": "  A B C D E F G\n"
    + "\n".join(f"{at} {it}" for at, it in enumerate(rows(values=".X").split("\n"), 1)),
    "art in a ruled table": RULE + rows(" | ", "| ", " |\n" + RULE, " #", ""),
    "a legend in words": "Rat in a maze (1 = open, 0 = blocked)\n" + rows(values="10"),
    "a legend of odd symbols": rows("", values="#.") + "\n\nwall: .   floor: #",
    "art in emoji": rows("", values="⬜⬛"),
    "art full-width": rows("", values="．＃"),
}


@pytest.mark.parametrize("name", SPELLINGS)
def test_every_spelling_is_the_same_maze(name):
    assert mw.parse(SPELLINGS[name]) == mw.Maze(WALLS)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("name", ["banner", "art in blocks", "header with x"])
def test_encodings_and_line_ends(encoding, newline, name):
    assert mw.load(io.BytesIO(SPELLINGS[name].replace("\n", newline).encode(encoding))) == mw.Maze(WALLS)


@pytest.mark.parametrize(
    ("text", "encoding", "options"),
    [
        (SPELLINGS["art full-width"], "gbk", {}),
        (SPELLINGS["art full-width"], "shift_jis", {}),
        (SPELLINGS["art in blocks"], "gbk", {}),
        (SPELLINGS["full-width commas"], "gbk", {}),
        ("0，0，0，0，1\r\n" * 5, "gbk", {"wall": 1}),
        (" ■■ ■\n S ■ \n  ■  \n   E \n■    \n", "gbk", {}),
        ("S■ \n  ■\n  E\n", "gbk", {}),
        ("S · ·\nX X ·\nE · ·\n", "cp1252", {"wall": "X"}),
        ("S·\n··\n#E\n··\n", "cp1252", {}),
        ("S.#\n..E\n", "utf-16-le", {}),
    ],
)
def test_an_encoding_is_detected_or_asked_for(text, encoding, options):
    data, expected = text.encode(encoding), mw.parse(text, **options)
    assert mw.load(io.BytesIO(data), encoding=encoding, **options) == expected
    try:
        assert mw.load(io.BytesIO(data), **options) == expected
    except (mw.MazeError, mw.MazeWarning) as doubt:  # the tests raise warnings
        assert "encoding=" in str(doubt)


@pytest.mark.parametrize(("title", "encoding"), [("第一个迷宫", "gbk"), ("Größe des Labyrinths", "cp1252")])
def test_a_title_in_an_old_encoding_raises_no_doubt(title, encoding):
    assert mw.load(io.BytesIO(f"{title}\n{rows('', values='.#')}".encode(encoding))) == mw.Maze(WALLS)


@pytest.mark.parametrize("encoding", ["gbk", "big5", "shift_jis", "euc_kr"])
@pytest.mark.parametrize("symbols", ["□■", " ■", "．＃", "０１"])
def test_a_grid_in_an_east_asian_encoding(encoding, symbols):
    for seed in range(20):
        maze = mw.generate(9, 11, seed=seed)
        text = rows("", values=symbols, walls=maze.walls * 1)
        assert np.array_equal(mw.load(io.BytesIO(text.encode(encoding))).walls, maze.walls)


@pytest.mark.parametrize(("encoding", "symbols"), [("cp437", [" ", "█"]), ("cp437", ["  ", "██"]), ("cp437", "░▓"),
                                                   ("cp1252", "·#"), ("cp1252", ".×"), ("cp1252", "·X")])  # fmt: skip
def test_a_grid_in_a_western_code_page_is_right_or_asks_for_it(encoding, symbols):
    for seed in range(100):
        walls = np.pad(np.random.default_rng(seed).random((4, 6)) < 0.4, 1, constant_values=True)
        data = rows("", values=symbols, walls=walls * 1).encode(encoding)
        assert np.array_equal(mw.load(io.BytesIO(data), encoding=encoding, wall=symbols[1]).walls, walls)
        try:
            assert np.array_equal(mw.load(io.BytesIO(data)).walls, walls)
        except mw.MazeError as refusal:
            assert "encoding=" in str(refusal)


def test_the_whole_file_decides_its_encoding():
    text = "#####\n" * 50_000 + "#S·E#\n"
    assert mw.load(io.BytesIO(text.encode())) == mw.parse(text.replace("·", "."))


@pytest.mark.parametrize(
    "data", [b"S*E\r\n...\r\n\x1a", b"S*E\n...\n\0\0", b"0 1 0\n0 0 0\n\x1a\n", b"\x1b[1mMaze\x1b[0m\nS*E\n..."]
)
def test_control_characters_around_the_grid(data):
    assert mw.load(io.BytesIO(data)).shape == (2, 3)


def test_a_file_object_need_only_read():
    data = io.BytesIO(b"01\n00")
    bare = types.SimpleNamespace(read=data.read, seek=data.seek, tell=data.tell, seekable=data.seekable)
    assert mw.load(bare).shape == (2, 2)


@pytest.mark.parametrize(
    ("text", "shape"),
    [("2\n0 1\n0 0", (2, 2)), ("2 0 1 0 0", (2, 2)), ("0 1 0 0", (1, 4)), ("0\n1\n0", (3, 1)), ("10\n00", (2, 2)),
     ("1 2\n0 0", (1, 2)), ("1 1\n0 0", (2, 2)), ("1 0 0 0 0 0\n0 0 0 0 0 0", (2, 6)), ("[0, 0, 1]", (1, 3)),
     ("[[0], [1]]", (2, 1)), ("S.E", (1, 3)), ("S E", (1, 3)), ("SEE\nS   E", (1, 5)), ("S #\n\n# E", (3, 3)),
     ("3 3\nS#E\n # \n\n", (3, 3)), ("S,#,,E\n,#,,#\n,,,\n", (2, 4)), ("S #\n\n# #\n  E", (4, 3))],
)  # fmt: skip
def test_small_shapes(text, shape):
    assert mw.parse(text).shape == shape


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Title\n\n0 0 0\n0 2 0", r"line 4, column 3: '2'.*start_mark=, goal_mark=, wall=.*costs="),
        ("0 O 0 0\n0 0 0 0", "line 1, column 3: 'O'"),
        ("0 0 oops 0\n0 0 0 0", "line 1, column 5: 'oops'"),
        ("#DIV/0!,0,0\n0,0,0", r"line 1, column 1: Cell \(0,0\) holds '#DIV/0!'"),
        ("about 0,0,0,0\n0,0,0,0\n0,0,0,0", "line 1: This row has 5"),
        ("0 0 0\n# 1 0\n0 0 0", "line 2, column 1: '#'"),
        ("0 0\n0 0\n# maze 2\n1 0\n0 0", "line 3: .*two mazes"),
        ("0 0\n0 0\n-----\n1 0\n0 0", "line 3: .*two mazes"),
        ("[[0, 0], [null, 0]]", r"Cell \(1,0\) holds 'null'"),
        ('{"grid": [[0, 0, 1], [0, null, 0]]}', r"Cell \(1,1\) holds 'null'"),
        ("[[0, 0, 0], null, [0, 1, 0]]", "'null' stands among the rows"),
        ('{"grid": [[0, 0, 0], null, [0, 1, 0]]}', r"Cell \(1,0\) holds 'null'"),
        ("m = [\n[0, 0, 0],\n[0, 1, 0],\nNone]", "line 4, column 1: 'None' stands among the rows"),
        ('["S..", null, "..E"]', "'null' stands among the rows"),
        ("0100\n000l", "line 2, column 4"),
        ("0000\n00?0", "line 2, column 3"),
        ("0,0,0\n0,,0", "line 2, column 3: An empty cell"),
        ("0 nan\n0 0", "line 1, column 3"),
        ("m = [[0, 0],\n     [0, 5]]", "line 2, column 10"),
        ("0 0 0\n0 0 0\n\n0 1 0\n0 0 0", "line 3: .*two mazes"),
        ("0 0 0\nLevel two\n0 1 0", "line 2: .*two mazes"),
        ("2 3\n0 0 0\n0 0 0\n2 3\n0 0 0\n0 0 0", "holds 2 mazes"),
        ("0 0 0\n0 0 0\n42", "line 3"),
        ("about 0\t0\t1\t0\t0\t0\t0\n" + rows("\t"), "line 1: This row has 8 values"),
        ("inf 0 1\n0 0 0\n1 1 0", "line 1, column 1: 'inf' is not"),
        ("4 3\n0 0 0\n0 0 0", "line 1: The header says 4x3, but the grid has 2x3"),
        ("3 3 0 0 0 0", "line 1: The header says 3x3.*4 values"),
        ("2 3 0 0 2 2\n0 0 0\n0 0 0", r"line 1: .*goal \(2,2\) is outside"),
        ("999999999 999999999\n0 0", "999999999.*max_cells="),
        ("[[0, 0, 1], [0, 0", "never closed"),
        ("a = [[0,0,0],[0,0,0]]\nb = [[0,1,0],[0,0,0]]", "more than one grid"),
        (str(np.zeros((99, 99), int)), "values left out"),
        ("[" * 100_000, "nested too deeply"),
        ("#####\n#S*E#\n#####", r"line 2, column 3: '\*'.*wall="),
        ("#####\n#S\x1bE#\n#####", r"line 2, column 3: '\\x1b'"),
        ("# # # #\n# S ? #\n# # # #", "line 2, column 5"),
        ("#####\n#SGE#\n#####", "goal_mark="),
        ("#####\n#S.E\n#####", "line 2: This row has 4 characters"),
        ("####\n#SE#\n####\n\n####\n#SE#\n####", "holds 2 mazes"),
        ("2 2\n###\n...\n###", "line 1: The header says"),
        ("+--+--+\n|  |  |\n+--+--", "line 3"),
        ("+--+--+\n|   | |\n+--+--+", "line 2, column 5"),
        ("+--+--+\n|S  ? |\n+--+--+", "line 2, column 5"),
        ("+--+--+\n|     |\n+--+--+\n\n+--+--+\n|     |\n+--+--+", "holds 2 mazes"),
        ("type octile\nheight 2\nwidth 2\nmap\n..\n.", "line 6"),
        ("type octile\nheight 3\nwidth 2\nmap\n..\n..", "height 3"),
        ("type octile\nheight 1\nwidth 2\nmap\n.?", "line 5, column 2"),
        ("type octile\nheight 99999\nwidth 99999\nmap\n..", "max_cells="),
        ("Dear diary,\nnothing here.", "line 1: No maze"),
        (" \n\n", "empty"),
        ("PK\3\4", "Unpack it"),
    ],
)
def test_faults_are_named_and_placed(text, words):
    with pytest.raises(mw.MazeError, match=words):
        mw.parse(text)


@pytest.mark.parametrize(
    ("text", "options", "art"),
    [
        ("2 1 0\n9 1 3", {"wall": [0, 9], "start_mark": 2, "goal_mark": "3"}, "S.#\n#.E"),
        ("0 1 2\n0 0 3", {"start_mark": 2, "goal_mark": 3}, ".#S\n..E"),
        ("1.0,0.0\n1.0,1.0", {"wall": 0}, ".#\n.."),
        (",1,\n,,1\n1,,", {"wall": 1}, ".#.\n..#\n#.."),
        ("0 0 X\nX X X\n0 0 0", {"wall": "X"}, "..#\n###\n..."),
        ("Level\n~~~~\n~ww~\nSw~E", {"wall": "w"}, "....\n.##.\nS#.E"),
        ("#@.*#\n#.X$#", {"wall": ["#", "X"], "start_mark": "@", "goal_mark": "$"}, "#S..#\n#.#E#"),
        ("%%%%%\n%PoG%\n%.1.%\n%%%%%", {}, "#####\n#S..#\n#E.E#\n#####"),
        ("####\n#se#\n####", {}, "####\n#SE#\n####"),
        ("██████████\n██S    G██\n██████████", {}, "#####\n#S.E#\n#####"),
        (" S #\n ## \n   E", {}, ".S.#\n.##.\n...E"),
        (",1,,\n,1,,1\n,,,\n", {"wall": 1}, "#..\n#.#"),
        (",,,,\n,#,#,#,\n,#,,#,\n,#,#,#,", {}, "###\n#.#\n###"),
        ("+++++\n+S E+\n+++++", {"wall": "+"}, "#####\n#S.E#\n#####"),
        ("0 NaN\n0 0", {"wall": "nan"}, ".#\n.."),
        ('desc = ["SFFF", "FHFH", "FFFH", "HFFG"]', {}, "S...\n.#.#\n...#\n#..E"),
        ("W,W,W,W,W\nStart,,W,,W\nW,,,,End\nW,W,W,W,W", {}, "#####\nS.#.#\n#...E\n#####"),
        ("S00\n10E", {}, "S..\n#.E"),
        ("type octile\nheight 2\nwidth 4\nmap\n.GS.\n@OTW", {}, "....\n####"),
    ],
)
def test_walls_and_marks(text, options, art):
    assert mw.parse(text, **options) == mw.parse(art)


@pytest.mark.parametrize(
    ("text", "options"),
    [("1 2.5 inf\n3 1 1e1", {}), ("1,2.5,0\n3,1,10", {"wall": 0}), ("[[1, 2.5, -1], [3, 1, 10]]", {"wall": -1})],
)
def test_costs(text, options):
    assert mw.parse(text, costs=True, **options).costs.tolist() == [[1, 2.5, np.inf], [3, 1, 10]]


def test_costs_in_art_and_packed_digits():
    assert mw.parse("S9#\n123\n.2E", costs=True).costs.tolist() == [[1, 9, np.inf], [1, 2, 3], [1, 2, 1]]
    assert mw.parse("123\n456", costs=True).costs.tolist() == [[1, 2, 3], [4, 5, 6]]
    with pytest.raises(mw.MazeError, match=r"line 2, column 3.*wall=.?0"):
        mw.parse("1 2 1\n1 0 1", costs=True)


@pytest.mark.parametrize(
    "text",
    [
        "+-+-+-+\n|S|   |\n+ +-+ +\n|   |G|\n+-+-+-+",
        "Maze 1\n  o--o--o--o\n  |S |     |\n  o  o--o  o\n  |     | E|\n  o--o--o--o\nThe end.",
        "+---+---+---+\n| S |       |\n|   |       |\n+   +---+   +\n|       | G |\n|       |   |\n+---+---+---+",
        "┌───┬───────┐\n│ S │       │\n│   └───┐   │\n│       │ G │\n└───────┴───┘",
        "╔══╦═════╗\n║S ║     ║\n║  ╚══╗  ║\n║     ║G ║\n╚═════╩══╝",
        "+ +-+-+\n| |   |\n+ +-+ +\n|   |\n+-+-+-+",
        " S\n+ +-+-+\n| |   |\n+ +-+ +\n|   | |\n+ +-+ +\n     E",
        "╷ ┌───┐\n│ └─┐ ╵\n└───┴──",
    ],
)
def test_thin_walls(text):
    maze = mw.parse(text)
    assert maze.walls[1:-1, 1:-1].astype(int).tolist() == [[0, 1, 0, 0, 0], [0, 1, 1, 1, 0], [0, 0, 0, 1, 0]]
    assert (maze.frame.from_cells(maze.starts[0]), maze.frame.from_cells(maze.goals[0])) == ((0, 0), (1, 2))


@pytest.mark.parametrize("title", ["", "A hall\n"])
@pytest.mark.parametrize("post", "+o.")
def test_thin_walls_with_no_inner_wall(post, title):
    for side in range(2, 64):
        edge, posts, rooms = (
            (post + "---") * side + post,
            (post + "   ") * side + post,
            "|" + " " * (4 * side - 1) + "|",
        )
        maze = mw.parse(title + "\n".join([edge, *[rooms, posts] * (side - 1), rooms, edge]))
        assert (maze.shape, maze.walls[1:-1, 1:-1].sum()) == ((2 * side + 1,) * 2, (side - 1) ** 2)


def test_rooms_and_cells():
    frame = mw.load(CASES / "thin-walls.txt").frame
    assert frame.to_cells((1, 2)) == (3, 5)
    assert frame.from_cells([(1, 1), (1, 2), (1, 3)]).tolist() == [[0, 0], [0, 1]]
    with pytest.raises(mw.MazeError, match="outside the 5x5"):
        frame.to_cells((5, 0))


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"invert": True}, "invert= does not apply"),
        ({"start_mark": 7}, "No cell holds"),
        ({"format": "doc"}, "Choose"),
        ({"max_cells": 34}, "5x7 is over the limit"),
        ({"encoding": "klingon"}, "encoding 'klingon' is unknown"),
        ({"encoding": "hex"}, "encoding 'hex' is unknown"),
        ({"format": "maz"}, "256 bytes"),
    ],
)
def test_no_option_is_ignored(options, words):
    with pytest.raises(mw.MazeError, match=words):
        mw.parse(rows(), **options)


@pytest.mark.parametrize("text", [rows() + "\nstart: 4 0", json.dumps({"maze": WALLS.tolist(), "goal": [0, 6]})])
def test_ends_that_are_not_read_are_mentioned(text):
    with pytest.warns(UserWarning, match=r"start=\(4, 0\)|goal=\(0, 6\)"):
        assert mw.parse(text) == mw.Maze(WALLS)


def test_a_faulty_position_is_mentioned():
    with pytest.warns(UserWarning, match="not read"):
        mw.parse(json.dumps({"maze": WALLS.tolist(), "start": {"row": None, "col": 0}}))


def test_a_pair_may_say_its_order():
    assert mw.parse(rows() + "\nSource (row, col): 4, 0\nExit (row, col): 0, 6") == mw.Maze(WALLS, (4, 0), (0, 6))


def test_a_header_may_count_from_one():
    assert mw.parse("2 4 2 1 1 4\n0 0 0 0\n0 1 0 0") == mw.parse("0 0 0 E\nS 1 0 0")


@pytest.mark.parametrize(
    ("text", "words"), [("0,1,2\n0,1,0\n0,0,0", "read as an index"), ("######\n#S  #\n#   E#\n######", "Line 2 is one")]
)
def test_a_doubtful_reading_is_mentioned(text, words):
    with pytest.warns(UserWarning, match=words):
        mw.parse(text)


def test_a_missing_file_is_an_os_error():
    with pytest.raises(FileNotFoundError):
        mw.load(CASES / "absent.in")
