"""NumPy's arrays and archives."""
