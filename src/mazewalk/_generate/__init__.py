"""Random mazes."""
