#!/usr/bin/env bash
# Installs the Python package as a user would, and tests what was installed.
#   test_python.sh [PYTEST_OPTION...]   From a wheel, into build/venv-package.
#   test_python.sh --git                From this repository's last commit, by URL. Runs each operator once.
set -euo pipefail
root=$(cd -- "$(dirname -- "${BASH_SOURCE[0]}")/.." && pwd)
source "$root/scripts/setup.sh"
source "$root/scripts/torch.sh"
source "$root/scripts/wheel.sh"

need_wheel_tools
need_any_torch
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
unset PYTHONPATH LD_LIBRARY_PATH

# install_and_run VENV PIP_ARGUMENT...: the environment gets the package and NumPy, and not even pip.
install_and_run() {
  "$torch_python" -m venv --clear --without-pip "$1"
  quietly "$wheel_tools/python" -m pip --python "$1/bin/python" install --no-compile "${@:2}"
  "$root/tests/install/check_wheel.sh" "$1" "$torch_python"
}

if [[ ${1:-} == --git ]]; then
  say "installing the Python package from git+file://$root"
  TMPDIR=$work CCACHE_BASEDIR=$work install_and_run "$work/venv" "${wheel_settings[@]}" "git+file://$root"
  exit
fi

build_wheel "$work"
venv=$root/build/venv-package
install_and_run "$venv" "$work"/foothill-*.whl

borrow_packages "$venv" "$wheel_tools/python" "$torch_python"
TORCH_DEVICE_BACKEND_AUTOLOAD=0 "$venv/bin/python" -m pytest -q -p no:cacheprovider "$root/python/tests" "$@"
