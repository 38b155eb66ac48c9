#!/usr/bin/env bash
# Uses the toolkit in an environment that pip has installed Foothill into, and nothing else of Foothill's.
# Usage: check_wheel.sh VENV PYTHON. If that Python has torch_npu, it runs a script too.
set -euo pipefail
# shellcheck source=tests/install/common.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/common.sh"
venv=$(realpath "$1") torch_python=$2
hidden=("$root"/{src,include,build/release,build/python}) # The environments are in the checkout too.
cd "$scratch"
cp -r "$here/consumer" "$here/check_tour.sh" "$root/python/tests/tour.py" "$root/examples/train_on_npu.py" .
cp "$root/examples/tour.cpp" consumer/
PATH=$venv/bin:$PATH

isolated python -I tour.py
require_self_contained "$(python -c 'import foothill; print(foothill.__path__[0])')"
[[ $(isolated npu-smi info) == *910B3* ]] || fail "npu-smi names no chip"
ignored() { env --default-signal "$@" grep SigIgn /proc/self/status; } # Whatever this script's caller ignores.
[[ $(ignored foothill run) == "$(ignored)" ]] ||
  fail "the program inherits the signals that Python ignores"

isolated foothill run -- cmake -S consumer -B consumer/build -G Ninja >/dev/null
isolated foothill run -- cmake --build consumer/build >/dev/null
isolated ./check_tour.sh foothill run --check -- consumer/build/tour

# shellcheck disable=SC2016  # The inner shell expands these.
isolated sh -ec 'eval "$(foothill env)"
  ${CXX:-c++} consumer/tour.cpp -o tour -I"$ASCEND_HOME_PATH/include" -L"$ASCEND_HOME_PATH/lib64" -lascendcl -lnnopbase -lopapi
  ./check_tour.sh ./tour'

if "$torch_python" -c 'import importlib.util as u; exit(not u.find_spec("torch_npu"))'; then
  isolated foothill run --summary "$torch_python" -B train_on_npu.py >training.txt 2>&1 || fail "$(cat training.txt)"
  grep -q aclnnAddmm training.txt || fail "the training ran no product on Foothill: $(cat training.txt)"
else
  echo "torch_npu was not tried: it needs micromamba or conda"
fi
