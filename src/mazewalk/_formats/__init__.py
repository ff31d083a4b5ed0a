"""Files in and out: one module a format, and a table that detects and dispatches."""
