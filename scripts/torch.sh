# shellcheck shell=bash
# Installs PyTorch and its Ascend plugin, and runs them on an installed Foothill. Sourced by ./dev.
# Everything goes in build/torch, and no file of either is changed.

: "${root:?}"

torch=$root/build/torch
torch_version=2.13.0 # The plugin's must be PyTorch's.
torch_python_version=3.11

find_conda() { command -v micromamba || command -v mamba || command -v conda; }

# The plugin aborts beside a CUDA build of PyTorch, which is what pip would choose.
need_torch() {
  local requirements=$root/scripts/requirements-torch.txt wanted conda
  wanted=$(echo "$torch_version" | cat - "$requirements")
  [[ ! -f $torch/env/installed.txt || $(<"$torch/env/installed.txt") != "$wanted" ]] || return 0
  conda=$(find_conda) ||
    fail "PyTorch's CPU build comes from conda-forge: install micromamba or conda, and put it on PATH"
  say "installing PyTorch and torch-npu $torch_version into build/torch/env (1.5 GB)"
  rm -rf "$torch/env"
  quietly "$conda" create --yes --prefix "$torch/env" --override-channels --channel conda-forge \
    "python=$torch_python_version" "pytorch=$torch_version=cpu_generic*" numpy pyyaml pip
  quietly "$torch/env/bin/python" -m pip install --no-deps "torch-npu==$torch_version"
  quietly "$torch/env/bin/python" -m pip install --requirement "$requirements"
  echo "$wanted" >"$torch/env/installed.txt"
}

# Sets $torch_python to a Python of python3's version that has PyTorch. conda's CPU build is a quarter the size of
# pip's, which holds CUDA.
# shellcheck disable=SC2034  # Its callers read it.
need_any_torch() {
  if find_conda >/dev/null && [[ $(python3 --version) == "Python $torch_python_version."* ]]; then
    need_torch
    torch_python=$torch/env/bin/python
  else
    need_python bench
    torch_python=$root/build/venv-bench/bin/python
  fi
}

use_torch() {
  need_torch
  install_into "$torch/prefix"
}

torch_command() {
  (($# > 0)) || set -- "$root/examples/train_on_npu.py"
  use_torch
  exec "$torch/prefix/bin/foothill" run "$torch/env/bin/python" "$@"
}

# run_torch_tests [PYTEST OPTION...]. The jobs run under the checker and a chip's profile, so a false alarm fails them.
run_torch_tests() {
  local pytest=("$torch/env/bin/python" -B -m pytest -q -p no:cacheprovider "$@")
  use_torch
  "$torch/prefix/bin/foothill" run "${pytest[@]}" "$root"/tests/torch/{op_db,launch}_test.py
  FOOTHILL_DEVICES=2 "$torch/prefix/bin/foothill" run --check --soc Ascend910B3 "${pytest[@]}" \
    "$root"/tests/torch/{basics,models}_test.py
}

test_torch() { run_torch_tests; }
test_plugin() { run_torch_tests -k 'not pretrained'; }
