#!/usr/bin/env bash
# The formatters and linters. ./dev lint installs them, and makes the build that clang-tidy reads.
set -euo pipefail
cd "$(dirname -- "${BASH_SOURCE[0]}")/.."
tools=build/venv-lint/bin

# each PATTERN... -- COMMAND...: runs the command on the project's files that match.
each() {
  local patterns=()
  while [[ $1 != -- ]]; do
    patterns+=("$1")
    shift
  done
  git ls-files -z --cached --others --exclude-standard -- "${patterns[@]}" | xargs -0 --no-run-if-empty "${@:2}"
}

c_family=('*.h' '*.hpp' '*.c' '*.cpp' '*.cu' '*.cuh')

if [[ ${1:-} == --fix ]]; then
  each "${c_family[@]}" -- clang-format -i
  $tools/ruff check --silent --fix --exit-zero
  exec $tools/ruff format --quiet
fi

echo "lint: clang-format, shellcheck, ruff, mypy"
each "${c_family[@]}" -- clang-format --dry-run --Werror
each dev .ci/run '*.sh' '*.bash' -- shellcheck --external-sources --source-path=.
$tools/ruff format --check --quiet
$tools/ruff check --quiet
$tools/mypy

echo "lint: clang-tidy"
each '*.c' '*.cpp' -- $tools/python scripts/tidy.py
echo "lint: clean"
