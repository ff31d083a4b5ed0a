"""Finds a maze in pixels. Arrays in, arrays out: it knows no files and no Maze.

Its thresholds were set by trial, on the pictures that the tests draw.
"""
