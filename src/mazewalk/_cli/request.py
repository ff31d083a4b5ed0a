"""Turns the shared flags into the library's arguments."""

import os
import stat
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import fields
from itertools import chain
from typing import Any, BinaryIO, TextIO, cast

import click

from .._formats.loading import only, read_file
from .._formats.options import NO_LIMIT
from .._formats.reading import Reading
from .._formats.registry import OPTIONS
from .._formats.second_look import PATH_IF_ONE_IS_OPEN
from .._formats.source import Folder
from .._model.cell_sets import as_cell_set
from .._model.ends import End
from .._model.frames import CellFrame
from .._model.maze import Maze, Parts, maze_of, parts_of
from .._model.moves import Moves, MovesLike, as_space
from .._model.terrain import terrain_of
from .._model.walker import Walker
from .._model.world import PLAIN
from .._support.errors import MazeError, prefixing_errors, warn
from .._support.messages import Message, Text, cure
from .._support.types import Cells
from .._support.wording import either, printable
from .console import FILE_IN_HAND, INDEX_IN_HAND, complain, flag_of, showing_warnings, with_flags
from .progress_bar import showing_progress
from .values import Numbers, from_zero, require_axes

Flags = dict[str, Any]


def name_of(file: str, reading: Reading | None = None) -> str:
    index = "" if reading is None or reading.index_in_file is None else f", maze {reading.index_in_file}"
    return ("standard input" if file == "-" else printable(file)) + index


def about(file: str, reading: Reading | None = None) -> AbstractContextManager[None]:
    """Puts the file's name before any error."""
    return prefixing_errors(f"{name_of(file, reading)}: ")


def open_maze(file: str, flags: Flags, output: str | None) -> Maze:
    """The file's maze, with the flags' radius and ends. Refuses an output that would overwrite it."""
    return maze_for(read_one(file, flags, output), file, flags)


def open_mazes(file: str, flags: Flags, output: str | None) -> list[Maze]:
    """As `open_maze`, for every maze in the file."""
    readings = read_all(file, flags, output)
    _say_how_read(readings, file, flags)
    return [maze_for(reading, file, flags) for reading in readings]


def open_land_and_water(file: str, flags: Flags, output: str | None) -> list[Maze]:
    """As `open_maze`, and then the water alone as a second maze, if the file has any."""
    land = read_one(file, flags, output)
    readings = (
        [land]
        if land.water is None
        else [land, land._replace(terrain=terrain_of(land.water, world=land.terrain.world))]
    )
    return [maze_for(reading, file, flags) for reading in readings]


def read_all(file: str, flags: Flags, output: str | None) -> list[Reading]:
    protect_inputs(output, file)
    click.get_current_context().meta.update({FILE_IN_HAND: file, INDEX_IN_HAND: None})
    readings = readings_in(sys.stdin.buffer if file == "-" else file, file, flags)
    protect_inputs(output, *(str(it.path) for it in readings[0].other_files))
    return readings


def readings_in(content: str | BinaryIO, file: str, flags: Flags, folder: Folder | None = None) -> list[Reading]:
    with showing_progress(f"Reading {name_of(file)}"), showing_warnings(f"{name_of(file)}: "):
        options = {name: flags[name] for name in OPTIONS if name in flags}
        readings = read_file(content, flags["format"], options, given_pixels(flags), folder)
    return [each._replace(assumptions=[*each.assumptions, *_left_to_flags(each, flags)]) for each in readings]


def _left_to_flags(reading: Reading, flags: Flags) -> Iterator[Text]:
    if _implies_eight(flags, reading.frame):
        yield cure("eight moves, as in GIS tools (for four, give {moves})", moves=4)
    if reading.terrain.world.heights and flags.get("climb", 0) is flags.get("drop", 0) is None:
        yield cure("any slope can be walked (to limit that, give {climb} or {drop})")


def _implies_eight(flags: Flags, frame: CellFrame | None) -> bool:
    return frame is not None and frame.is_raster and flags.get("moves", "no such flag") is None


def given_pixels(flags: Flags) -> Cells:
    """The ends that were given as a row and a column."""
    points = (*flags.get("start", ()), *flags.get("goal", ()))
    pairs = (from_zero(point) for point in points if type(point) is tuple and len(point) == 2)
    return tuple((int(row), int(col)) for row, col in pairs if max(abs(row), abs(col)) < NO_LIMIT >> 2)


def read_one(file: str, flags: Flags, output: str | None) -> Reading:
    readings = read_all(file, flags, output)
    with about(file):
        reading = only(readings)
    _say_how_read([reading], file, flags)
    return reading


def _say_how_read(readings: list[Reading], file: str, flags: Flags) -> None:
    for line in dict.fromkeys(line for reading in readings for line in assumptions_of(reading)):
        complain(line)
    for reading in readings:
        show_doubts(reading, file, flags)


def read_as(reading: Reading) -> list[Message]:
    """One sentence, or none."""
    parts = [part for assumption in reading.assumptions for part in ("; ", assumption)]
    return [Message("Read as: ", *parts[1:], ".")] if parts else []


def assumptions_of(reading: Reading) -> list[str]:
    return [printable(with_flags(sentence)) for sentence in read_as(reading)]


def doubts_of(reading: Reading, flags: Flags) -> list[Text]:
    has_ends = all(flags.get(name, True) for name in ("start", "goal"))  # a command without the flag needs no such end
    doubts = [it for it in reading.doubts if not (flags.get("break_walls") and it == PATH_IF_ONE_IS_OPEN)]
    return [*doubts, *(() if has_ends else reading.doubts_about_ends)]


def show_doubts(reading: Reading, file: str, flags: Flags) -> None:
    click.get_current_context().meta[INDEX_IN_HAND] = reading.index_in_file
    with showing_warnings(f"{name_of(file, reading)}: "):
        for doubt in doubts_of(reading, flags):
            warn(doubt)


def maze_for(reading: Reading, file: str, flags: Flags) -> Maze:
    maze = reading.as_maze()
    body = {
        name: flags[name]
        for name in ("radius", "radius_m", "size", "margin", "margin_m")
        if flags.get(name) is not None
    }
    with about(file, reading):
        maze = _in_world(maze, flags)
        require_suitable(
            parts_of(maze),
            flags.get("moves"),
            needs_cells=[*body, *["waypoints"] * bool(flags.get("smooth")), *map(flag_of, _puzzle_of(flags))],
        )
        maze = with_ends(_for_collecting(parts_of(maze)) if flags.get("collect") else parts_of(maze), flags)
        if not body:
            return maze
        from .._search.inflate import inflate

        with showing_progress("Growing the walls"):
            return inflate(maze, **body)


def require_suitable(maze: Parts, moves: object, *, needs_cells: Sequence[str] = ()) -> None:
    """`moves` is the flag's value."""
    if maze.frame.has_thin_walls and (needs_cells or moves not in (None, "4") or maze.terrain.world is not PLAIN):
        lacks = either(
            maze.terrain.world.keywords()
            or (needs_cells if {*needs_cells} - {"radius", "radius_m"} else ["radius", "diagonals"])
        )
        raise MazeError(
            f"A thin-walled maze has rooms, with no {lacks}. "
            "Leave that flag out, or first make it a grid with mazewalk convert."
        )
    if isinstance(moves, tuple):
        require_axes(maze, "moves", moves)
    if moves is not None:
        as_space(int(moves) if isinstance(moves, str) else cast(MovesLike, moves), maze.terrain, or_puzzle=True)


def _in_world(maze: Maze, flags: Flags) -> Maze:
    """Each flag replaces what the file has for that keyword."""
    barred: dict[str, list[Numbers]] = defaultdict(list)
    for direction, points in flags.get("barred", ()):
        barred[direction] += map(from_zero, points)
    for name, cells in (("link", [link[0] for link in flags.get("link", ())]), ("barred", [*chain(*barred.values())])):
        require_axes(parts_of(maze), name, cells)
    keywords: dict[str, Any] = {
        "wrap": flags.get("wrap"),
        "links": [(from_zero(tail), from_zero(head), *cost) for tail, head, *cost in flags.get("link", ())],
        "barred": barred,
        "charge": flags.get("charge"),
    }
    return maze.replace(**{name: value for name, value in keywords.items() if value})


def _for_collecting(maze: Parts) -> Parts:
    if not (keys := maze.terrain.world.keys):
        raise MazeError("--collect is about keys, and the maze has none. To read letters as keys, add --keys.")
    if maze.goal.cells or not maze.hints.why_no_default:
        return maze
    cells = as_cell_set([cell for _, cells in keys for cell in cells], maze.terrain.shape, "goal")
    return maze._replace(goal=End(cells, "wherever the last key lies"))


def with_ends(maze: Parts, flags: Flags) -> Maze:
    given = {name: (flags.get(name, ()), _positions(maze.frame, name, flags)) for name in ("start", "goal")}
    if not any(points or metres for points, metres in given.values()):
        return maze_of(maze)
    from .places import given_end, with_given_ends

    start = given_end(maze, "start", *given["start"], snaps=True)
    goal = given_end(maze, "goal", *given["goal"], snaps=not flags.get("nearest"))
    return maze_of(with_given_ends(maze, start, goal))


def _positions(frame: CellFrame, name: str, flags: Flags) -> list[Numbers]:
    """An end's, in the map's own coordinates."""
    positions = list(flags.get(f"{name}_xy", ()))
    for lonlat in flags.get(f"{name}_lonlat", ()):
        from .._model.metres import MetreFrame

        if not (isinstance(frame, MetreFrame) and frame.crs):
            other = f"--{name}-xy" if isinstance(frame, MetreFrame) else f"--{name}"
            raise MazeError(f"This map was read with no coordinate system, which --{name}-lonlat needs. Give {other}.")
        positions.append(frame.at_lonlat(lonlat))
    return positions


def moves_of(flags: Flags, maze: Maze) -> MovesLike:
    moves = "8" if _implies_eight(flags, parts_of(maze).frame) else flags["moves"]
    rules = {name: flags[name] for name in ("diagonal_cost", "cut_corners") if flags[name] is not None}
    if rules and moves not in ("8", "26"):
        raise click.UsageError("--diagonal-cost and --cut-corners are about diagonals. Add --moves 8, or in a cube 26.")
    plain = Moves(**rules) if rules else int(moves) if isinstance(moves, str) else moves
    puzzle = _puzzle_of(flags)
    return Walker(plain, **puzzle) if puzzle else plain


def _puzzle_of(flags: Flags) -> Flags:
    given = {it.name: flags.get(it.name) for it in fields(Walker) if it.name != "moves"}
    return {name: value for name, value in given.items() if value is not None and value is not False}


def protect_inputs(output: str | TextIO | None, *inputs: str) -> None:
    if output is None:
        return
    for file in inputs:
        try:
            written = os.stat(output if isinstance(output, str) else output.fileno())
            same = os.path.samestat(os.stat(sys.stdin.fileno() if file == "-" else file), written)
        except (OSError, ValueError):
            continue
        if same and stat.S_ISREG(written.st_mode):
            name = printable(output) if isinstance(output, str) else "Standard output"
            raise MazeError(f"{name} is the input, which is never overwritten. Choose another name.")
