"""Turns the shared flags into the library's arguments."""

import os
import sys
from contextlib import AbstractContextManager
from typing import Any

import click

from .._formats.loading import read_file
from .._formats.reading import Reading
from .._formats.registry import OPTIONS
from .._model.maze import Maze, parts_of
from .._model.moves import Moves
from .._model.terrain import terrain_of
from .._support.errors import MazeError, prefixing_errors
from .._support.wording import printable
from .console import showing_warnings
from .progress_bar import showing_progress

Flags = dict[str, Any]


def name_of(file: str) -> str:
    return "standard input" if file == "-" else printable(file)


def about(file: str) -> AbstractContextManager[None]:
    """Puts the file's name before any error."""
    return prefixing_errors(f"{name_of(file)}: ")


def open_maze(file: str, flags: Flags, output: str | None) -> Maze:
    """The file's maze, with the flags' radius and ends. Refuses an output that would overwrite it."""
    return _with_ends_and_radius(_read(file, flags, output), file, flags)


def open_land_and_water(file: str, flags: Flags, output: str | None) -> list[Maze]:
    """As `open_maze`, and then the water alone as a second maze, if the file has any."""
    land = _read(file, flags, output)
    readings = [land] if land.water is None else [land, land._replace(terrain=terrain_of(land.water))]
    return [_with_ends_and_radius(reading, file, flags) for reading in readings]


def _read(file: str, flags: Flags, output: str | None) -> Reading:
    protect_inputs(output, file)
    with showing_progress(f"Reading {name_of(file)}"), showing_warnings(f"{name_of(file)}: "):
        options = {name: flags[name] for name in OPTIONS}
        reading = read_file(sys.stdin.buffer if file == "-" else file, flags["format"], options)
    protect_inputs(output, *map(str, reading.other_files))
    return reading


def _with_ends_and_radius(reading: Reading, file: str, flags: Flags) -> Maze:
    maze = reading.as_maze()
    frame = parts_of(maze).frame
    has_radius = flags.get("radius") is not None or flags.get("radius_m") is not None
    with about(file):
        if frame.has_thin_walls and (has_radius or flags.get("moves") == "8"):
            raise MazeError(
                "A thin-walled maze has rooms, with no radius or diagonals. "
                "Leave that flag out, or first make it a grid with mazewalk convert."
            )
        ends = {
            name: frame.end_cells(name, flags.get(name, ()), flags.get(f"{name}_xy", ())) for name in ("start", "goal")
        }
        maze = maze.replace(**{name: cells for name, cells in ends.items() if cells})
        if not has_radius:
            return maze
        from .._search.inflate import inflate

        with showing_progress("Growing the walls"):
            return inflate(maze, flags["radius"], radius_m=flags["radius_m"])


def moves_of(flags: Flags) -> int | Moves:
    rules = {name: flags[name] for name in ("diagonal_cost", "cut_corners") if flags[name] is not None}
    if flags["moves"] == "8":
        return Moves(**rules)
    if rules:
        raise click.UsageError("--diagonal-cost and --cut-corners are about diagonals. Add --moves 8.")
    return 4


def protect_inputs(output: str | None, *inputs: str) -> None:
    if output is None or not os.path.isfile(output):
        return
    for file in inputs:
        try:
            same = os.path.samestat(os.fstat(sys.stdin.fileno()) if file == "-" else os.stat(file), os.stat(output))
        except (OSError, ValueError):
            continue
        if same:
            raise MazeError(f"{printable(output)} is the input, which is never overwritten. Choose another name.")
