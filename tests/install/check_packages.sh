#!/usr/bin/env bash
# Packages a build, and uses what the archives hold from another folder. Usage: check_packages.sh BUILD
set -euo pipefail
here=$(cd -- "$(dirname -- "${BASH_SOURCE[0]}")" && pwd)
root=${here%/tests/install}
scratch=$(realpath "$(mktemp -d)")
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

# Runs a command with the checkout and the build hidden, where the system allows a private mount namespace.
isolated() {
  if unshare --map-root-user --mount true 2>/dev/null; then
    # shellcheck disable=SC2016  # The inner shell expands these.
    unshare --map-root-user --mount sh -c 'mount -t tmpfs none "$1" && mount -t tmpfs none "$2" && shift 2 && exec "$@"' sh "$build" "$root" "$@"
  else
    "$@"
  fi
}

build=$(realpath "$1")
cpack --config "$build/CPackConfig.cmake" -G TGZ -B packages >/dev/null
mkdir unpacked
tar -xzf packages/*.tar.gz -C unpacked --strip-components=1
prefix=$scratch/unpacked
! grep -rIlF "$root" "$prefix" || fail "those files name the checkout"
! readelf --dynamic "$prefix"/lib64/libfoothill*.so "$prefix"/bin/* | grep -F "$root" || fail "a binary looks in the checkout"

cp -r "$here/consumer" "$here/check_tour.sh" .
cp "$root/examples/tour.cpp" consumer/
isolated cmake -S consumer -B consumer/build -G Ninja -DCMAKE_PREFIX_PATH="$prefix" >/dev/null
isolated cmake --build consumer/build >/dev/null
[[ $(ldd consumer/build/tour) == *"$prefix/lib64/libfoothill"* ]] || fail "the CMake project loads another library"
isolated ./check_tour.sh consumer/build/tour

read -ra flags < <(PKG_CONFIG_PATH=$prefix/lib64/pkgconfig pkg-config --cflags --libs foothill)
isolated "${CXX:-c++}" -std=c++17 consumer/tour.cpp "${flags[@]}" -o by_pkg_config
isolated ./check_tour.sh "$prefix/bin/foothill" run --check -- ./by_pkg_config

if command -v dpkg-shlibdeps >/dev/null; then
  cpack --config "$build/CPackConfig.cmake" -G DEB -B packages >/dev/null
  dpkg-deb --extract packages/*.deb deb
  diff -r --no-dereference deb/opt/foothill "$prefix" || fail "the two archives differ"
  depends=$(dpkg-deb --field packages/*.deb Depends)
  for package in libc6 libstdc++6 libfmt libhwy; do
    [[ $depends == *"$package"* ]] || fail "the .deb does not depend on $package, only on: $depends"
  done
  [[ $depends != *cuda* && $depends != *nvidia* ]] || fail "the .deb depends on CUDA: $depends"
fi
