"""Mazes of rooms with thin walls between them."""
