#!/usr/bin/env bash
# A static that is made at its first use can hang the child of a fork, unless Once makes it, or a report does
# under its lock. Usage: check_statics.sh LIBRARY
set -euo pipefail
guards=$(nm --demangle "$1" | grep -o 'guard variable for .*')
grep -q OnceOf <<<"$guards"
if grep -vE 'for foothill::(OnceOf<|report::)' <<<"$guards"; then
  echo "FAILED: make these with Once, from runtime/once.h" >&2
  exit 1
fi
