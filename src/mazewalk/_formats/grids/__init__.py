"""Text with one symbol or number a cell. Start reading at ranking.py."""
