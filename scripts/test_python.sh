#!/usr/bin/env bash
# Installs the Python package as a user would, and tests what was installed.
#   test_python.sh [PYTEST_OPTION...]   From a wheel, into build/venv-package.
#   test_python.sh --git                From this repository's last commit, by URL. Runs each operator once.
set -euo pipefail
root=$(cd -- "$(dirname -- "${BASH_SOURCE[0]}")/.." && pwd)
source "$root/scripts/setup.sh"

need_packages build
need_packages wheel
need_python wheel
tools=$root/build/venv-wheel
work=$(mktemp -d)
restore() {
  [[ ! -d $root/build/python.hidden ]] || mv "$root/build/python.hidden" "$root/build/python"
  rm -rf "$work"
}
trap restore EXIT
cd "$work"
unset PYTHONPATH LD_LIBRARY_PATH
settings=(--config-settings "cmake.define.FOOTHILL_WARNINGS_AS_ERRORS=${CI:-OFF}"
  --config-settings "cmake.define.FOOTHILL_SIMD_TARGETS=${FOOTHILL_SIMD_TARGETS:-all}")

# install_and_run VENV PIP_ARGUMENT...: the environment gets the package and NumPy, and not even pip.
install_and_run() {
  python3 -m venv --clear --without-pip "$1"
  quietly "$tools/bin/python" -m pip --python "$1/bin/python" install --no-compile "${@:2}"
  "$1/bin/python" -I "$root/python/tests/tour.py"
}

if [[ ${1:-} == --git ]]; then
  say "installing the Python package from git+file://$root"
  TMPDIR=$work CCACHE_BASEDIR=$work install_and_run "$work/venv" "${settings[@]}" "git+file://$root"
  exit
fi

say "building the wheel"
rm -rf "$root/build/wheel" "$root/build/python.hidden"
quietly "$tools/bin/python" -m pip wheel --no-build-isolation --no-deps "${settings[@]}" \
  --wheel-dir "$root/build/wheel" "$root"
mv "$root/build/python" "$root/build/python.hidden"
venv=$root/build/venv-package
install_and_run "$venv" "$root"/build/wheel/foothill-*.whl

borrow_packages "$venv" wheel bench
"$venv/bin/python" -m pytest -q -p no:cacheprovider "$root/python/tests" "$@"
