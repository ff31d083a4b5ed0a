"""Finds a maze in pixels. Arrays in, arrays out: it knows no files and no Maze."""
