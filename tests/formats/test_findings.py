"""Inputs on which tools/fuzz.py once found another exception. A file's name begins with its format."""

from pathlib import Path

import pytest

import mazewalk as mw


@pytest.mark.parametrize("path", sorted(Path(__file__).with_name("findings").iterdir()), ids=lambda path: path.name)
def test_it_is_refused_in_words(path):
    with pytest.raises(mw.MazeError):
        mw.load(path, format=path.name.split("-")[0])
