"""Files in and out. Each format is one module here, listed in `registry`; `text` and `pictures` hold their helpers."""
