"""Finds a maze in pixels. Arrays in, arrays out: it knows no files and no Maze.

Start at `reader.py`. The thresholds were set by trial, with `tools/score_pictures.py`.
"""
