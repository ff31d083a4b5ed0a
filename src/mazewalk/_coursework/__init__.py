"""Reads and marks students' answers."""
