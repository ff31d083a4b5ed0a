"""The command's entry point."""

import gc
import os
import sys


def _collect_from_now_on() -> None:
    gc.freeze()
    gc.enable()


def main() -> None:
    # Starting threads for linear algebra is a good part of NumPy's import time, and no search needs them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.disable()  # importing makes many objects and no garbage
    try:
        from ._cli import run

        run(once_imported=_collect_from_now_on)
    except KeyboardInterrupt:
        sys.exit(130)
    except (ImportError, MemoryError) as error:
        print(f"Error: {error or 'There is not enough memory to start.'}", file=sys.stderr)
        sys.exit(2)
    except SystemExit:
        raise
    except BaseException as error:  # Python's own status would be 1, which means that there is no path
        sys.excepthook(type(error), error, error.__traceback__)
        print(
            "Error: mazewalk itself has failed, so there is no answer. Please report the lines above.", file=sys.stderr
        )
        sys.exit(2)


if __name__ == "__main__":
    main()
