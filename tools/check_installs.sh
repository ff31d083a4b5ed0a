#!/bin/sh
# Installs the committed mazewalk in each way named, outside the clone, and uses it.
#   sh tools/check_installs.sh wheel sdist git pipx no-compiler
set -eu
clone=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
unset MAZEWALK_ENGINE
python3 -m venv tools
tools/bin/pip install --quiet auditwheel build patchelf pipx

for way in "$@"; do
  bin="$work/$way/bin" engine="native engine"
  python3 -m venv "$way"
  case "$way" in
    wheel)
      tools/bin/python -m build --outdir dist "$clone" >build.log
      PATH="$work/tools/bin:$PATH" auditwheel repair dist/*.whl
      # With nothing on the PATH, there is no compiler.
      PATH="$bin" "$bin/pip" install --quiet wheelhouse/*.whl ;;
    sdist) tools/bin/python -m build --sdist --outdir dist "$clone" >build.log && "$bin/pip" install --quiet dist/*.tar.gz ;;
    git) "$bin/pip" install --quiet "git+file://$clone" ;;
    pipx) PIPX_HOME="$work/pipx-home" PIPX_BIN_DIR="$bin" tools/bin/pipx install --quiet "$clone" ;;
    no-compiler) CC=false CXX=false "$bin/pip" install --quiet "git+file://$clone"; engine="python engine.*compiler" ;;
    *) echo "There is no way named $way." >&2; exit 2 ;;
  esac
  "$bin/mazewalk" --version | grep "$engine"
  "$bin/mazewalk" "$clone/examples/classic.in" | grep "13 steps"
  "$bin/mazewalk" "$clone/examples/puzzle.png" -o "$way.png" >solved.log
  "$bin/mazewalk" explain "$clone/examples/classic.in" -o "$way.html" >explained.log
  head -c 4 "$way.png" | grep -q PNG
  grep -q "class Search" "$way.html"
  echo "$way: works"
done
