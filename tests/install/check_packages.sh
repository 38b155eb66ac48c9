#!/usr/bin/env bash
# Packages a build, and uses what the archives hold from another folder. Usage: check_packages.sh BUILD
set -euo pipefail
# shellcheck source=tests/install/common.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/common.sh"
build=$(realpath "$1")
hidden=("$build" "$root")
cd "$scratch"

cpack --config "$build/CPackConfig.cmake" -G TGZ -B packages >/dev/null
mkdir unpacked
tar -xzf packages/*.tar.gz -C unpacked --strip-components=1
prefix=$scratch/unpacked
! grep -rIlF "$root" "$prefix" || fail "those files name the checkout"
! readelf --dynamic "$prefix"/lib64/*.so* "$prefix"/bin/{foothill,npu-smi} | grep -F "$root" || fail "a binary looks in the checkout"
require_self_contained "$prefix"

cp -r "$here/consumer" "$here/check_tour.sh" .
cp "$root/examples/tour.cpp" consumer/
isolated cmake -S consumer -B consumer/build -G Ninja -DCMAKE_PREFIX_PATH="$prefix" >/dev/null
isolated cmake --build consumer/build >/dev/null
[[ $(ldd consumer/build/tour) == *"$prefix/lib64/libfoothill"* ]] || fail "the CMake project loads another library"
[[ $(needed_by consumer/build/tour) != *foothill* ]] || fail "the CMake project could not go to a chip"
isolated ./check_tour.sh consumer/build/tour

read -ra flags < <(PKG_CONFIG_PATH=$prefix/lib64/pkgconfig pkg-config --cflags --libs foothill)
isolated "${CXX:-c++}" -std=c++17 consumer/tour.cpp "${flags[@]}" -o by_pkg_config
isolated ./check_tour.sh "$prefix/bin/foothill" run --check -- ./by_pkg_config

if command -v dpkg-shlibdeps >/dev/null; then
  cpack --config "$build/CPackConfig.cmake" -G DEB -B packages >/dev/null
  dpkg-deb --extract packages/*.deb deb
  diff -r --no-dereference deb/opt/foothill "$prefix" || fail "the two archives differ"
  depends=$(dpkg-deb --field packages/*.deb Depends)
  for package in libc6 libstdc++6; do
    [[ $depends == *"$package"* ]] || fail "the .deb does not depend on $package, only on: $depends"
  done
  [[ ! $depends =~ cuda|nvidia|fmt|hwy ]] || fail "the .deb depends on CUDA, or on what it carries: $depends"
fi
