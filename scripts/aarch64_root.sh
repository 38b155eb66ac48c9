#!/usr/bin/env bash
# Unpacks Debian's arm64 builds of the dependencies into a folder. Installing them instead would give the
# whole system a second architecture. Usage: aarch64_root.sh FOLDER
set -euo pipefail
target=$1
[[ ! $target -nt $0 ]] || exit 0
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$work"/{lists/partial,cache/archives/partial,root}
touch "$work/status"

apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o APT::Sandbox::User="$(id -un)"
  -o Dir::State::Lists="$work/lists" -o Dir::State::status="$work/status" -o Dir::Cache="$work/cache" -o Debug::NoLocking=1)
"${apt[@]}" update
"${apt[@]}" install --download-only --no-install-recommends --yes \
  libdw-dev libhwy-dev libopenblas-pthread-dev libfmt-dev libgtest-dev librandom123-dev

# The cross compiler brings its own C and C++ libraries.
rm -f "$work"/cache/archives/{libc6,libc6-dev,libc-dev-bin,libgcc-s1,libstdc++6,linux-libc-dev}_*.deb
for package in "$work"/cache/archives/*.deb; do dpkg-deb --extract "$package" "$work/root"; done
touch "$work/root"
rm -rf "$target"
mkdir -p "$(dirname "$target")"
mv "$work/root" "$target"
