#!/bin/sh
# Runs the kernel's tests under GCC's sanitizers, on Linux. Run tools/test.sh first.
#   sh tools/sanitize.sh address    AddressSanitizer and UBSan, on the search tests
#   sh tools/sanitize.sh thread     ThreadSanitizer, on the threaded tests
set -eu
cd "$(dirname "$0")/.."
case "${1:-}" in
  address)
    # A float that is too large for its integer gives one value on x86-64, and another on ARM.
    sanitizers=address,undefined,float-cast-overflow runtime=libasan.so
    # To save time, test_every_search takes the portable path only for the sweeps, where that differs most.
    tests="not (endurance or too_large_for_memory or (test_every_search and portable and not sweeps))" ;;
  thread) sanitizers=thread runtime=libtsan.so tests="many_threads or improving_lowers" ;;
  *) echo "Usage: $0 address|thread" >&2; exit 2 ;;
esac

target=$(mktemp -d)
trap 'rm -rf "$target"' EXIT
CXX=g++ .venv/bin/pip install --quiet --no-deps --target "$target" . \
  --config-settings cmake.define.MAZEWALK_SANITIZE="$sanitizers" --config-settings cmake.build-type=RelWithDebInfo \
  --config-settings install.strip=false
ldd "$target"/mazewalk/_kernel*.so | grep -q "$runtime"

# glibc frees a finished thread's thread-local storage from another thread, under a lock that
# ThreadSanitizer cannot see.
echo "race:_dl_deallocate_tls" >"$target/suppressions"

# Python is not built with the sanitizer, so its runtime must load first, and with it the C++ library,
# whose exceptions it watches. Python frees little at exit, so leaks are left to the test of flat memory.
# GCC's runtimes cannot cope with the wider address randomisation of recent kernels.
setarch "$(uname -m)" -R env \
  LD_PRELOAD="$(g++ -print-file-name=$runtime) $(g++ -print-file-name=libstdc++.so)" \
  ASAN_OPTIONS=detect_leaks=0 TSAN_OPTIONS="halt_on_error=1 suppressions=$target/suppressions" OPENBLAS_NUM_THREADS=1 \
  PYTHONPATH="$target" MAZEWALK_ENGINE=native \
  .venv/bin/python -m pytest -q -n auto --capture=sys tests/search -k "$tests"
