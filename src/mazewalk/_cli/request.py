"""Turns the shared flags into the library's arguments."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click

from .._formats.loading import load
from .._formats.options import Options
from .._support.errors import MazeError
from .._support.wording import printable
from .._values.maze import Maze
from .._values.moves import Moves
from .console import showing_warnings
from .waiting import waiting

Flags = dict[str, Any]


def name_of(file: str) -> str:
    return "standard input" if file == "-" else printable(file)


@contextmanager
def about(file: str) -> Iterator[None]:
    """Puts the file's name before any complaint."""
    try:
        yield
    except MazeError as error:
        raise MazeError(f"{name_of(file)}: {error}") from None


def open_maze(file: str, flags: Flags, output: str | None) -> Maze:
    """The file's maze, with the flags' radius and ends. Refuses an output that would overwrite it."""
    protect_inputs(output, file)
    with waiting(f"Reading {name_of(file)}"), showing_warnings(f"{name_of(file)}: "):
        options = {name: flags[name] for name in ("format", *Options._fields)}
        maze = load(sys.stdin.buffer if file == "-" else file, **options)
        protect_inputs(output, maze._origin.image_file)
        with about(file):
            has_radius = flags.get("radius") is not None or flags.get("radius_m") is not None
            if maze.frame._unit == "room" and (has_radius or flags.get("moves") == "8"):
                raise MazeError(
                    "A thin-walled maze has rooms, with no radius or diagonals. "
                    "Leave that flag out, or first make it a grid with mazewalk convert."
                )
            maze = maze.replace(**{name: cells for name in ("start", "goal") if (cells := _end(maze, name, flags))})
            if has_radius:
                from .._search.inflation import inflate

                maze = inflate(maze, flags["radius"], radius_m=flags["radius_m"])
    return maze


def _end(maze: Maze, name: str, flags: Flags) -> list[tuple[float, float]]:
    points, metres = flags.get(name, ()), flags.get(f"{name}_xy", ())
    if metres and maze.frame._unit != "metre":
        raise MazeError(f"Only a ROS map has metres, for --{name}-xy. Give --{name} ROW,COL.")
    if maze.frame._unit == "metre" and any(part % 1 for point in points for part in point):
        raise MazeError(f"--{name} takes a whole row and column. For metres, use --{name}-xy X,Y.")
    if maze.frame._unit == "room":
        points = map(maze.frame.to_cells, points)
    return [*points, *map(maze.frame.to_cells, metres)]


def moves_of(flags: Flags) -> int | Moves:
    rules = {name: flags[name] for name in ("diagonal_cost", "cut_corners") if flags[name] is not None}
    if flags["moves"] == "8":
        return Moves(**rules)
    if rules:
        raise click.UsageError("--diagonal-cost and --cut-corners are about diagonals. Add --moves 8.")
    return 4


def protect_inputs(output: str | None, *inputs: str) -> None:
    if output is None or not os.path.exists(output):
        return
    for file in inputs:
        try:
            same = os.path.samestat(os.fstat(sys.stdin.fileno()) if file == "-" else os.stat(file), os.stat(output))
        except (OSError, ValueError):
            continue
        if same:
            raise MazeError(f"{printable(output)} is the input, which is never overwritten. Choose another name.")
