#!/usr/bin/env bash
# ./dev gpu: builds, tests and times the CUDA back end on this machine's GPU. It installs nothing.
set -euo pipefail
root=$(cd -- "$(dirname -- "${BASH_SOURCE[0]}")/.." && pwd)
source "$root/scripts/setup.sh"
cd "$root"

archive=build/gpu-kit.tar.gz
build=$root/build/gpu

# Packs the dependencies from Debian's packages, as a prefix like /usr.
make_kit() {
  command -v dpkg-query >/dev/null || fail "the kit is made from Debian's or Ubuntu's packages"
  need_packages build
  need_packages test
  local stage=$root/build/gpu-kit-stage lib
  lib=lib/$("${CXX:-c++}" -print-multiarch)
  rm -rf "$stage"
  mkdir -p "$stage/$lib"
  dpkg-query --listfiles libhwy-dev libfmt-dev libgtest-dev librandom123-dev |
    sed -nE 's#^/usr/((include|lib)/.*)#\1#p' |
    tar -C /usr --no-recursion --files-from=- -c | tar -C "$stage" -x
  cp -a /usr/"$lib"/lib{hwy*,fmt}.so.* "$stage/$lib"
  cp -L "/usr/$lib/libopenblas.so.0" "$stage/$lib"
  ln -s libopenblas.so.0 "$stage/$lib/libopenblas.so"
  ldd "/usr/$lib/libopenblas.so.0" | awk '/libgfortran|libquadmath/ { print $3 }' | xargs -r cp -L -t "$stage/$lib"
  tar -C "$stage" -czf "$archive" .
  rm -rf "$stage"
  (($(stat -c %s "$archive") < 60 << 20)) || fail "$archive is over 60 MiB"
  say "made $archive ($(du -h "$archive" | cut -f1)). Copy it to the same place on the GPU's machine"
}

use_kit() {
  local kit=$root/build/gpu-kit
  if [[ ! $kit -nt $archive ]]; then
    rm -rf "$kit"
    mkdir "$kit"
    tar -C "$kit" -xzf "$archive"
    touch "$kit"
  fi
  local lib=("$kit"/lib/*-linux-*)
  options+=("-DCMAKE_PREFIX_PATH=$kit;${lib[0]}/cmake" "-DCMAKE_LIBRARY_PATH=${lib[0]}")
  export LD_LIBRARY_PATH=${lib[0]}${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
}

# Compiling for the first card alone saves time.
choose_architecture() {
  local capability
  capability=$(nvidia-smi --query-gpu=compute_cap --format=csv,noheader --id=0 2>/dev/null) || return 0
  if [[ $capability =~ ^[0-9]+\.[0-9]$ ]]; then export CUDAARCHS=${CUDAARCHS:-${capability/./}}; fi
}

compile() {
  quietly cmake -S . -B "$build" -DCMAKE_BUILD_TYPE=Release -DFOOTHILL_CUDA=ON -DFOOTHILL_SIMD_TARGETS=one \
    -DFOOTHILL_BUILD_EXAMPLES=OFF "${options[@]}" "$@"
  quietly cmake --build "$build" --parallel "$(nproc)" --target foothill_gpu_tests
}

# step NAME SECONDS COMMAND...: a step that fails or overruns does not stop the later ones.
step() {
  say "at $SECONDS s: $1"
  timeout --kill-after=5 "${@:2}" || failed+=("$1")
}

# sanitize TOOL FILTER
sanitize() {
  step "compute-sanitizer's $1" 180 compute-sanitizer --tool "$1" --error-exitcode 1 --report-api-errors no \
    "$build/tests/ops/conformance_test" --gtest_brief=1 --gtest_filter="$2"
}

if [[ ${1:-} == --kit ]]; then
  make_kit
  exit
fi

options=()
failed=()
[[ ! -f $archive ]] || use_kit
PATH=$PATH:${CUDA_HOME:-/usr/local/cuda}/bin
choose_architecture
say "building in build/gpu"
compile "$@"

export FOOTHILL_BACKEND=cuda FOOTHILL_TEST_REQUIRE_GPU=1 FOOTHILL_BENCH_BUILD=$build
# One at a time: processes take turns on a GPU, and then each of their small waits lasts milliseconds.
step "the tests" 400 ctest --test-dir "$build" --label-regex '^gpu$' --no-tests=error --output-on-failure --parallel 1
sanitize memcheck 'CudaRoutes.*:Range.LongOutputs:Exponential.KnownValues-*ByTheLibrary:*EveryAlignmentAndLength'
sanitize racecheck 'CudaRoutes.SortRowsThatJustFitEachBlockShape:CudaRoutes.SortGivesEach*:CudaRoutes.SvdInAThreadOr*'
step "the benchmark" 240 "${PYTHON:-python3}" -m bench.gpu

((${#failed[@]} == 0)) || fail "after $SECONDS s, these failed: $(printf '%s; ' "${failed[@]}" | sed 's/; $//')"
say "all passed, in $SECONDS s"
