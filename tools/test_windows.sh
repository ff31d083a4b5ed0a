#!/bin/sh
# Cross-compiles the kernel with MinGW, and tests it on conda-forge's Windows Python under Wine. Arguments go to pytest.
# Needs micromamba, and Debian's cmake, ninja-build, g++-mingw-w64-x86-64-posix, wine and wine64.
# Delete build/windows to get new packages.
#   sh tools/test_windows.sh tests/search tests/formats tests/command
set -eu
cd "$(dirname "$0")/.."
work=$PWD/build/windows
root=$work/python packages=$work/python/Lib/site-packages

# Not in the clone, where the build of an sdist would follow its link to the whole disk.
WINEPREFIX=$(mktemp -d)
trap 'wineserver --wait; rm -rf "$WINEPREFIX"' EXIT
# Wine's own C runtime lacks functions that NumPy calls. A crash is not to wait for a debugger.
export WINEPREFIX WINEDEBUG=-all WINEDLLOVERRIDES="ucrtbase=n,b;winedbg.exe="
wine winecfg -v win10

if [ ! -d "$packages/pytest" ]; then
  micromamba create --yes --quiet --platform win-64 --prefix "$root" --channel conda-forge python=3.11
  # Packages that are written in Rust import this, which Wine 8 lacks.
  echo "EXPORTS ProcessPrng = advapi32.SystemFunction036" >"$work/random.def"
  x86_64-w64-mingw32-g++-posix -shared "$work/random.def" -o "$root/bcryptprimitives.dll"
  python3 -c "import tomllib
project = tomllib.load(open('pyproject.toml', 'rb'))['project']
extras = project['optional-dependencies']
print(*project['dependencies'], *extras['documents'], *extras['gis'], sep='\n')" >"$work/requirements.txt"
  # Pip judges markers by this system, so it would leave out colorama.
  python3 -m pip install --quiet --target "$packages" --only-binary :all: --python-version 3.11 --platform win_amd64 \
    -r "$work/requirements.txt" colorama nanobind pytest hypothesis scikit-image
fi

cmake -B "$work/kernel" -G Ninja --log-level=WARNING -DCMAKE_BUILD_TYPE=Release -DMAZEWALK_WERROR=ON \
  -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_CXX_COMPILER=x86_64-w64-mingw32-g++-posix \
  -DCMAKE_CROSSCOMPILING_EMULATOR=wine -DPython_EXECUTABLE="$(command -v python3)" \
  -DPython_INCLUDE_DIR="$root/include" -DPython_LIBRARY="$root/libs/python311.lib" -Dnanobind_ROOT="$packages/nanobind/cmake"
cmake --build "$work/kernel" -- --quiet
rm -rf "$packages/mazewalk"
cp -r src/mazewalk "$packages"
cp "$work"/kernel/_kernel.*.so "$packages/mazewalk/_kernel.pyd" # CMake named it for this system's Python

MAZEWALK_ENGINE=native OPENBLAS_NUM_THREADS=1 wine "$root/python.exe" -m pytest -q "$@"
