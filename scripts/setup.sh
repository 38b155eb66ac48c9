# shellcheck shell=bash
# Gets what ./dev needs onto this machine. Sourced, with $root set.

: "${root:?}"

say() { echo "dev: $*" >&2; }

fail() {
  say "$*"
  exit 2
}

# Shows a command's output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1) || {
    echo "$output" >&2
    return 1
  }
}

# Debian's names, by what they are for.
declare -A packages=(
  [build]="g++ cmake ninja-build ccache libhwy-dev libfmt-dev libdw-dev"
  [test]="libgtest-dev librandom123-dev libopenblas-dev pkgconf python3"
  [package]="dpkg-dev file"
  [aarch64]="g++-aarch64-linux-gnu qemu-user"
  [lint]="git clang-format clang-tidy-22 shellcheck python3-dev"
  [bench]="valgrind"
  [wheel]="git binutils python3-dev"
  [python]="python3 python3-venv"
)

# need_packages GROUP
need_packages() {
  local wanted missing=() package sudo=()
  read -ra wanted <<<"${packages[$1]}"
  if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    say "this is not Debian or Ubuntu, so install your system's equivalents of: ${wanted[*]}"
    return
  fi
  for package in "${wanted[@]}"; do
    [[ $(dpkg-query -W -f='${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  if ((EUID != 0)); then
    command -v sudo >/dev/null || fail "sudo is missing; as root, run: apt-get install ${missing[*]}"
    sudo=(sudo)
  fi
  say "installing${sudo[*]:+ with sudo}: ${missing[*]}"
  quietly "${sudo[@]}" apt-get update || say "apt-get update failed; trying with the package lists as they are"
  quietly "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "${missing[@]}"
}

# need_python NAME [PYTHON]: keeps build/venv-NAME in step with scripts/requirements-NAME.txt.
need_python() {
  local venv=$root/build/venv-$1 requirements=$root/scripts/requirements-$1.txt
  cmp -s "$requirements" "$venv/requirements.txt" && return
  python3 -c 'import ensurepip' 2>/dev/null || need_packages python
  say "installing into build/venv-$1: $(grep -v '^#' "$requirements" | xargs)"
  "${2:-python3}" -m venv --clear "$venv"
  quietly "$venv/bin/python" -m pip install --upgrade --no-compile -r "$requirements"
  cp "$requirements" "$venv/requirements.txt"
}

# borrow_packages VENV PYTHON...: lets VENV import what those have. PyTorch is gigabytes, so it is installed only once.
borrow_packages() {
  local python where='import sysconfig; print(sysconfig.get_path("platlib"))'
  for python in "${@:2}"; do "$python" -c "$where"; done >"$("$1/bin/python" -c "$where")/borrowed.pth"
}
