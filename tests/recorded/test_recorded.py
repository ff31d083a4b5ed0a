"""Nothing that the command prints changes by accident."""

import pytest
from recorded.recording import beside_the_inputs, command_lines, outcome, recorded

RECORDED = recorded()


@pytest.fixture(scope="module")
def inputs():
    with beside_the_inputs():
        yield


# Among equally cheap paths the Python engine may choose another, so the record is the kernel's.
@pytest.mark.parametrize("line", command_lines())
def test_the_output_is_as_recorded(kernel, inputs, line):
    assert outcome(line) == RECORDED[line]
