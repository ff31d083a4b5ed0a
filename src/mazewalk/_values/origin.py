"""What a maze remembers of where it came from."""

from typing import NamedTuple

from .._support.types import Cells
from .bitgrid import BitGrid
from .frame import Frame


class Origin(NamedTuple):
    """None of this takes part in equality."""

    name: str = ""
    image_file: str = ""  # a ROS map's, which is as much an input as the YAML file
    format: str = ""
    frame: Frame | None = None
    why_start: str = "given"
    why_goal: str = "given"
    has_default_ends: bool = True
    gaps: Cells | None = None  # in an outline that is not the grid's edge
    picture: bytes | None = None  # the file, to draw the path on
    light_walls: bool = False
    radius: float = 0  # in cells, that the walls were grown by
    before_radius: BitGrid | None = None


NOWHERE = Origin()
