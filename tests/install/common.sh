# shellcheck shell=bash
# What the checks of installed files share. Sourcing it makes $scratch, an empty folder that goes at exit.
here=$(cd -- "$(dirname -- "${BASH_SOURCE[0]}")" && pwd)
root=${here%/tests/install}
scratch=$(realpath "$(mktemp -d)")
trap 'rm -rf "$scratch"' EXIT

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

# Runs a command with the folders in $hidden and the build dependencies out of reach, where the system allows a
# private mount namespace.
hidden=("$root")
isolated() {
  if unshare --map-root-user --mount true 2>/dev/null; then
    # shellcheck disable=SC2016  # The inner shell expands these.
    unshare --map-root-user --mount bash -ec '
      for path in "${@:1:$0}" /usr/include/{fmt,hwy} /usr/lib/*/lib{fmt,hwy}*.so*; do
        if [[ -d $path ]]; then mount -t tmpfs none "$path"; elif [[ -f $path ]]; then mount --bind /dev/null "$path"; fi
      done
      exec "${@:$0+1}"' "${#hidden[@]}" "${hidden[@]}" "$@"
  else
    "$@"
  fi
}

# require_self_contained FOLDER: its binaries load nothing from elsewhere but the C and C++ runtimes.
require_self_contained() {
  local loaded
  loaded=$(find "$1" -name '*.so*' -exec ldd {} + | grep -F '=>')
  grep -qF "=> $1" <<<"$loaded" || fail "nothing in $1 loads its own libraries"
  if grep -vF "=> $1" <<<"$loaded" | grep -vE '^\s*lib(c|m|dl|rt|pthread|gcc_s|stdc\+\+)\.so'; then
    fail "$1 needs those libraries"
  fi
  for notice in fmt highway Apache-2.0; do
    [[ -n $(find "$1" -path "*/notices/$notice.txt" -size +0) ]] || fail "$1 lacks the notice $notice.txt"
  done
}

# Those that a binary records, less the C and C++ runtimes, on one line.
needed_by() {
  readelf --dynamic "$1" | grep -oP 'NEEDED.*\[\Klib(?!(c|m|gcc_s|stdc\+\+)\.so)[^]]+' | xargs
}
