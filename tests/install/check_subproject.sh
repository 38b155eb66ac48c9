#!/usr/bin/env bash
# Configures a project that holds Foothill through FetchContent; with --build, builds and runs it too.
set -euo pipefail
here=$(cd -- "$(dirname -- "${BASH_SOURCE[0]}")" && pwd)
root=${here%/tests/install}
mkdir -p "$root/build"
build=$(mktemp -d "$root/build/parent.XXXXXX")
trap 'rm -rf "$build"' EXIT

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

cmake -S "$here/parent" -B "$build" -G Ninja -DFOOTHILL_CHECKOUT="$root" >/dev/null
[[ $(ctest --test-dir "$build" -N) == *"Total Tests: 0"* ]] || fail "the parent was given tests"
cmake --install "$build" --prefix "$build/installed" >/dev/null
[[ ! -e $build/installed ]] || fail "the parent installs Foothill's files"
flags=$(ninja -C "$build" -t commands tour | grep 'tour.cpp.o -c' | tr ' ' '\n' | grep -E '^-(W|f|O|std|D)' || true)
[[ -z $flags ]] || fail "the parent's program was given flags: $flags"

if [[ ${1:-} == --build ]]; then
  ninja -C "$build" tour >/dev/null
  "$here/check_tour.sh" "$build/tour"
fi
