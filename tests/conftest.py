import pytest
from hypothesis import HealthCheck, settings

import mazewalk as mw

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture
def kernel():
    if mw.engine() != "native":
        pytest.skip("the kernel is not in use")
    from mazewalk import _kernel

    return _kernel


@pytest.fixture(params=["vectors", "portable"])
def either_code_path(request, kernel):
    kernel.set_portable(request.param == "portable")
    assert request.param == "vectors" or not kernel.uses_vectors()
    yield
    kernel.set_portable(False)


@pytest.fixture
def every_plan_validated(monkeypatch):
    """Also those that a test makes only to draw them, or through the command."""
    from schedules import validate

    from mazewalk._search.together import Crowd

    begin, schedule = Crowd.__init__, Crowd.schedule

    def remembering(crowd, maze, starts, goals, moves, *rest):
        begin(crowd, maze, starts, goals, moves, *rest)
        crowd.given = maze if isinstance(maze, mw.Maze) else mw.Maze(maze), starts, goals, moves

    def validated(crowd):
        plan, (maze, starts, goals, moves) = schedule(crowd), crowd.given
        if len(starts):
            validate(maze, starts, goals, plan, moves and list(moves), checks_bound=False)
        return plan

    monkeypatch.setattr(Crowd, "__init__", remembering)
    monkeypatch.setattr(Crowd, "schedule", validated)


@pytest.fixture
def run(monkeypatch, tmp_path):
    """Runs the command in this process, in an empty folder."""
    from click.testing import CliRunner

    from mazewalk._cli import command

    monkeypatch.chdir(tmp_path)
    return lambda *words, **options: CliRunner().invoke(
        command, [str(word) for word in words], catch_exceptions=False, **options
    )
