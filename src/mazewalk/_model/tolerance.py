"""The limits of arithmetic on costs."""

import sys

TOLERANCE = 1e-9  # costs this close, relatively, are equal
HIGHEST_COST = sys.float_info.max  # the engines stop adding here, since an infinite sum would read as a wall
