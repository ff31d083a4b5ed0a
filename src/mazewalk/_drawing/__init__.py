"""Mazes and searches for people to look at: text, pictures and the player."""
