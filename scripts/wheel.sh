# shellcheck shell=bash
# Builds the wheel. Sourced after setup.sh.

: "${root:?}"

wheel_tools=$root/build/venv-wheel/bin
wheel_settings=(--config-settings "cmake.define.FOOTHILL_WARNINGS_AS_ERRORS=${CI:-OFF}"
  --config-settings "cmake.define.FOOTHILL_SIMD_TARGETS=${FOOTHILL_SIMD_TARGETS:-all}")

need_wheel_tools() {
  need_packages build
  need_packages wheel
  need_python wheel
}

# build_wheel FOLDER: replaces the wheel there. auditwheel checks what it links, and names the oldest glibc it suits.
build_wheel() {
  need_wheel_tools
  say "building the wheel"
  rm -rf "$root/build/wheel" "$1"/foothill-*.whl
  # The compiler has the name that CMake gives it, so that ccache has the objects already.
  CXX=${CXX:-c++} quietly "$wheel_tools/python" -m pip wheel --no-build-isolation --no-deps "${wheel_settings[@]}" \
    --wheel-dir "$root/build/wheel" "$root"
  PATH=$wheel_tools:$PATH quietly auditwheel repair --wheel-dir "$1" "$root"/build/wheel/*.whl
}
