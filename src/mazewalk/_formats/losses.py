"""What a writer says when its format cannot hold all of a maze."""

from .._model.maze import Maze
from .._support.messages import cure


def lost_costs(maze: Maze) -> list[str]:
    return [] if maze.costs is None else ["This format cannot hold the costs. A .csv, .in or .npy file can."]


def costs_need_option(maze: Maze) -> list[str]:
    return [] if maze.costs is None else [cure("The file holds costs. Read it back with {costs}.", costs=True)]


def lost_ends(maze: Maze) -> list[str]:
    if not maze.starts and not maze.goals:
        return []
    return ["This format cannot hold these ends (the start and goal). A .png file holds any ends."]
