"""Finds the compiled kernel, and honours MAZEWALK_ENGINE."""

import os
from importlib import import_module

HOW_TO_BUILD = "install a C++17 compiler and the Python headers, then reinstall mazewalk"

choice = os.environ.get("MAZEWALK_ENGINE", "").strip().lower()
if choice not in ("", "native", "python"):
    raise ImportError(f"MAZEWALK_ENGINE is {choice!r}. Set it to native or python, or unset it.")

in_use = False
if choice != "python":
    try:
        import_module("mazewalk._kernel")
        in_use = True
    except ImportError as error:
        if choice == "native":
            raise ImportError(
                f"MAZEWALK_ENGINE is native, but the kernel is not built. Unset it, or {HOW_TO_BUILD}."
            ) from error
