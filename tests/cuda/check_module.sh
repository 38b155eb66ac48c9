#!/usr/bin/env bash
# What the library and the CUDA module link and export, and how they fail on a machine without a GPU.
# Usage: check_module.sh CONFORMANCE_TEST RUNTIME_TEST LIBRARY [MODULE]
set -euo pipefail
conformance=$1 runtime=$2 library=$3 module=${4:-}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

# expect STATUS PATTERN [NAME=VALUE...] PROGRAM: runs it on CUDA, with a copy of the library and no visible GPU.
expect() {
  local status=0 output
  output=$(env -u FOOTHILL_TEST_REQUIRE_GPU FOOTHILL_BACKEND=cuda CUDA_VISIBLE_DEVICES= \
    LD_LIBRARY_PATH="$scratch${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}" "${@:3}" 2>&1) || status=$?
  [[ $status == "$1" && $output =~ $2 ]] || fail "${*:3} gave status $status, not $1 with '$2': $output"
}

links_cuda() { [[ $(readelf --dynamic "$1") =~ \[lib(cu|nv) ]]; }

! links_cuda "$library" || fail "the library links one of CUDA's"
cp "$library" "$scratch"
expect 77 '207004.*module .*libfoothill_cuda.so is missing' "$conformance"
expect 77 'is missing' "$runtime"
expect 1 'is missing' FOOTHILL_TEST_REQUIRE_GPU=1 "$conformance"
expect 1 'is missing' FOOTHILL_TEST_REQUIRE_GPU=1 "$runtime"
expect 1 'wrong library' FOOTHILL_TEST_REHEARSAL="$library" "$conformance"

echo 'not a library' >"$scratch/libfoothill_cuda.so"
expect 77 '207004.*module cannot be loaded' "$conformance"

[[ -n $module ]] || exit 0
! links_cuda "$module" || fail "the module cannot load without one of CUDA's libraries"
exported=$(nm --dynamic --defined-only --format=just-symbols "$module")
[[ $exported == FoothillCreateBackend ]] || fail "the module exports: $exported"

cp "$module" "$scratch/libfoothill_cuda.so"
missing='no NVIDIA driver is installed'
# Where there may be a driver, it finds no GPU, or is too old.
if [[ -e /dev/nvidiactl || $(PATH=$PATH:/sbin ldconfig -p) == *libcuda.so.1* ]]; then missing='NVIDIA driver'; fi
expect 77 "207004.*$missing" "$conformance"
expect 1 "$missing" FOOTHILL_TEST_REQUIRE_GPU=1 "$runtime"
