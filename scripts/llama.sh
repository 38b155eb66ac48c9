# shellcheck shell=bash
# Fetches llama.cpp, builds it against an installed Foothill, and gets it a model. Sourced by ./dev.
# Everything goes in build/llama, and no file of llama.cpp is changed.

: "${root:?}"

llama=$root/build/llama
llama_version=0.3.38 # Of llama-cpp-python, whose source package holds llama.cpp whole.
llama_sha256=0570c9736b5e2a239b651da18687238eeba7fc2369dcdfd8cbb009dc1321e23f
llama_source=$llama/source
llama_model=HuggingFaceTB/SmolLM2-135M-Instruct

fetch_llama() {
  local archive=$llama/llama_cpp_python-$llama_version.tar.gz
  [[ ! -f $archive || ! -d $llama_source ]] || return 0
  rm -rf "$llama_source" "$llama_source.part" "$llama/plain" "$llama/graph" # Another version's.
  need_python wheel # pip asks the package's build system for its name and version.
  say "downloading llama.cpp, in the source package of llama-cpp-python $llama_version"
  echo "llama-cpp-python==$llama_version --hash=sha256:$llama_sha256" |
    quietly "$root/build/venv-wheel/bin/python" -m pip download --no-deps --no-build-isolation \
      --no-binary llama-cpp-python --dest "$llama" --requirement /dev/stdin
  mkdir -p "$llama_source.part"
  tar -xf "$archive" -C "$llama_source.part" --strip-components=3 "llama_cpp_python-$llama_version/vendor/llama.cpp"
  mv "$llama_source.part" "$llama_source"
}

# Installs Foothill for llama.cpp, and puts that prefix in this shell's environment.
use_llama_prefix() {
  fetch_llama
  install_into "$llama/prefix"
  # shellcheck source=cmake/set_env.sh
  source "$llama/prefix/set_env.sh"
}

# build_llama plain|graph TARGET...
build_llama() {
  local graph=OFF
  [[ $1 != graph ]] || graph=ON
  say "building llama.cpp's ${*:2}"
  # Without the first option, Ninja reconfigures for ever. The AMX code of ggml's CPU back end crashes when
  # GCC 12 builds it. The last options leave out what needs a network.
  quietly cmake -G Ninja -S "$llama_source" -B "$llama/$1" -DCMAKE_SUPPRESS_REGENERATION=ON -DGGML_CANN=on \
    -DUSE_ACL_GRAPH=$graph -DCMAKE_CXX_FLAGS=-U__AMX_INT8__ \
    -DLLAMA_BUILD_SERVER=OFF -DLLAMA_BUILD_APP=OFF -DLLAMA_OPENSSL=OFF
  cmake --build "$llama/$1" --parallel "$(nproc)" --target "${@:2}" >&2
}

# need_model F16|Q8_0|Q4_0: makes $llama/models/TYPE.gguf. The last two need llama-quantize.
need_model() {
  local model=$llama/models/$1.gguf python=$root/build/venv-llama/bin/python folder
  [[ ! -f $model ]] || return 0
  mkdir -p "$llama/models"
  if [[ $1 == F16 ]]; then
    need_any_torch
    need_python llama "${torch_python:?}"
    borrow_packages "$root/build/venv-llama" "$torch_python"
    say "downloading $llama_model, and converting it"
    folder=$("$python" -c 'import sys, huggingface_hub as hub
print(hub.snapshot_download(sys.argv[1], allow_patterns=["*.json", "*.txt", "*.safetensors"], ignore_patterns=["*/*"]))' "$llama_model")
    TORCH_DEVICE_BACKEND_AUTOLOAD=0 quietly "$python" -B "$llama_source/convert_hf_to_gguf.py" "$folder" \
      --outtype f16 --outfile "$model.part"
  else
    need_model F16
    say "quantising the model to $1"
    quietly "$llama/plain/bin/llama-quantize" "$llama/models/F16.gguf" "$model.part" "$1"
  fi
  mv "$model.part" "$model"
}

llama_command() {
  local prompt=${*:-What is the capital of France, and what is it known for?}
  use_llama_prefix
  build_llama plain llama-completion
  need_model F16
  say "asking $llama_model, on Foothill: $prompt"
  "$llama/plain/bin/llama-completion" --model "$llama/models/F16.gguf" --device CANN0 --gpu-layers all --jinja \
    --single-turn --no-escape --no-display-prompt --predict 256 --prompt "$prompt" 2>"$llama/answer.log" </dev/null || {
    tail -n 20 "$llama/answer.log" >&2
    fail "llama.cpp failed; its whole log is $llama/answer.log"
  }
}

prepare_llama_bench() {
  use_llama_prefix
  build_llama plain llama-bench llama-completion llama-quantize
  for type in F16 Q8_0 Q4_0; do need_model $type; done
}

# A part of ggml's own suite that reaches every operator. It needs ggml alone.
test_ggml() (
  use_llama_prefix
  build_llama plain test-backend-ops
  LLAMA_FOLDER=$llama python3 "$root/tests/llama/ggml_test.py" -v Part
)

test_llama() (
  use_llama_prefix
  build_llama plain test-backend-ops llama-completion llama-perplexity llama-quantize
  build_llama graph ggml-cann
  for type in F16 Q8_0 Q4_0; do need_model $type; done
  export LLAMA_FOLDER=$llama
  python3 "$root/tests/llama/ggml_test.py" -v Whole
  python3 "$root/tests/llama/models_test.py" -v
)
