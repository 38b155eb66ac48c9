#!/usr/bin/env bash
# Configures a project that holds Foothill through FetchContent; with --build, builds and runs it too.
set -euo pipefail
# shellcheck source=tests/install/common.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/common.sh"
mkdir -p "$root/build"
build=$(mktemp -d "$root/build/parent.XXXXXX")
trap 'rm -rf "$build" "$scratch"' EXIT

cmake -S "$here/parent" -B "$build" -G Ninja -DFOOTHILL_CHECKOUT="$root" >/dev/null
[[ $(ctest --test-dir "$build" -N) == *"Total Tests: 0"* ]] || fail "the parent was given tests"
cmake --install "$build" --prefix "$build/installed" >/dev/null
[[ ! -e $build/installed ]] || fail "the parent installs Foothill's files"
flags=$(ninja -C "$build" -t commands tour | grep 'tour.cpp.o -c' | tr ' ' '\n' | grep -E '^-(W|f|O|std|D)' || true)
[[ -z $flags ]] || fail "the parent's program was given flags: $flags"

for missing in fmt:libfmt-dev hwy:libhwy-dev; do
  said=$(cmake -S "$here/parent" -B "$scratch/${missing%:*}" -G Ninja -DFOOTHILL_CHECKOUT="$root" \
    "-DCMAKE_DISABLE_FIND_PACKAGE_${missing%:*}=ON" 2>&1) && fail "it was configured without ${missing%:*}"
  [[ $said == *"${missing#*:}"* ]] || fail "the message does not name ${missing#*:}: $said"
done

said=$(env -u CXX cmake -S "$root" -B "$scratch/no_compiler" -G Ninja -DCMAKE_MAKE_PROGRAM="$(command -v ninja)" \
  -DCMAKE_FIND_USE_{SYSTEM_ENVIRONMENT,CMAKE_SYSTEM,CMAKE_ENVIRONMENT}_PATH=OFF 2>&1) && fail "it found a compiler"
[[ $said == *"Install g++"* ]] || fail "the message does not name g++: $said"

if [[ ${1:-} == --build ]]; then
  ninja -C "$build" tour >/dev/null
  "$here/check_tour.sh" "$build/tour"
fi
