#!/bin/sh
# Installs mazewalk and the test tools in .venv, and runs the tests. Arguments go to pytest.
set -eu
cd "$(dirname "$0")/.."
python3 -m venv .venv
.venv/bin/pip install --quiet ".[test]"
.venv/bin/mazewalk --version
.venv/bin/pytest -q -n auto "$@"
