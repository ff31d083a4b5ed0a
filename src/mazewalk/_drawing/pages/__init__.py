"""The player and the viewer: each one page, with its style, script and maze inside."""
