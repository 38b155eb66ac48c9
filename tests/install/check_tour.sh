#!/usr/bin/env bash
# Runs a build of examples/tour.cpp, and checks one result of each operator. Usage: check_tour.sh COMMAND...
set -euo pipefail
printed=$("$@" | tr -s ' ')
for line in "out 0 0.25 0.5 0.75 1" "noise 0.4895 4.599 0.9203 3.211" "indices 1 3 2 0" "counts 2 1 0 3 1" "sigma 6.708 2.236"; do
  grep -Fxq " $line" <<<"$printed" || {
    printf 'FAILED: no line "%s" in:\n%s\n' "$line" "$printed" >&2
    exit 1
  }
done
