#!/bin/sh
# Cross-compiles the kernel for 64-bit ARM, and tests it on Debian's ARM Python under QEMU. Arguments go to pytest.
# Needs Debian's cmake, ninja-build, g++-aarch64-linux-gnu and qemu-user. Delete build/arm to get new packages.
#   sh tools/test_arm.sh tests/search
#   sh tools/test_arm.sh quick    A fifth of the rules' combinations, on the sweeps
set -eu
cd "$(dirname "$0")/.."
work=$PWD/build/arm
root=$work/root python=$work/root/usr/bin/python packages=$work/packages

if [ ! -d "$packages" ]; then
  # Apt keeps this state apart, so the machine's own packages stay as they are.
  mkdir -p "$work/apt/lists/partial" "$work/apt/archives/partial"
  apt() {
    apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o APT::Sandbox::User="$(id -un)" \
      -o Dir::State="$work/apt" -o Dir::State::status=/dev/null -o Dir::Cache="$work/apt" "$@"
  }
  apt update
  apt install --download-only --no-install-recommends python3 libpython3-dev libstdc++6
  for deb in "$work"/apt/archives/*.deb; do dpkg-deb --extract "$deb" "$root"; done

  # With -0 this script is sys.executable, so the tests can start more interpreters.
  cat >"$python" <<EOF
#!/bin/sh
exec qemu-aarch64 -cpu cortex-a72 -L "$root" -0 "\$0" "$root/usr/bin/python3" "\$@"
EOF
  chmod +x "$python"
  "$python" -c "import tomllib
print(*tomllib.load(open('pyproject.toml', 'rb'))['project']['dependencies'], sep='\n')" >"$work/requirements.txt"
  python3 -m pip install --quiet --target "$packages" --only-binary :all: \
    --python-version "$("$python" -V | cut -d' ' -f2)" --platform manylinux_2_28_aarch64 --platform manylinux2014_aarch64 \
    -r "$work/requirements.txt" nanobind pytest hypothesis scikit-image
fi

# Debian's pyconfig.h includes that of the architecture.
CXX=aarch64-linux-gnu-g++ CXXFLAGS="-idirafter $root/usr/include" cmake -B "$work/kernel" -G Ninja --log-level=WARNING \
  -DCMAKE_BUILD_TYPE=Release -DMAZEWALK_WERROR=ON -DPython_EXECUTABLE="$python" -Dnanobind_ROOT="$packages/nanobind/cmake"
cmake --build "$work/kernel" -- --quiet
rm -rf "$packages/mazewalk"
cp -r src/mazewalk "$packages"
cmake --install "$work/kernel" --prefix "$packages"

# A fused multiply-add would round a cost differently from x86-64.
aarch64-linux-gnu-objdump -d "$packages"/mazewalk/_kernel*.so >"$work/kernel.s"
if grep -Ew 'fn?m(add|sub)|fml[as]' "$work/kernel.s"; then exit 1; fi

if [ "$*" = quick ]; then
  export MAZEWALK_TEST_STRIDE=5
  set -- tests/search/test_every_search.py -k "sweeps and vectors"
fi
PYTHONPATH=$packages MAZEWALK_ENGINE=native OPENBLAS_NUM_THREADS=1 "$python" -m pytest -q "$@"
