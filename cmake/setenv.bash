# shellcheck shell=bash
# The same as the prefix's set_env.sh, under the name that many build scripts source.
# shellcheck source=cmake/set_env.sh
source "$(dirname -- "${BASH_SOURCE:-$0}")/../set_env.sh"
