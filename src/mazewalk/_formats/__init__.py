"""Files in and out. Each format is one module in its family's folder, and one line in `registry`."""
