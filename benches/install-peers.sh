#!/usr/bin/env bash
# Installs the C libraries that `cargo peers` compares with, on Debian or Ubuntu.
# SDL3 comes from conda-forge, through micromamba, into the folder `sdl3` beside this script.
set -euo pipefail
cd "$(dirname "$0")"

missing=()
for package in libpixman-1-0 liballegro4.4 libosmesa6; do
    dpkg-query --show --showformat '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' ||
        missing+=("$package")
done
if ((${#missing[@]})); then
    as_root=()
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update
    "${as_root[@]}" apt-get install --yes --no-install-recommends "${missing[@]}"
fi

if [[ ! -e sdl3/lib/libSDL3.so.0 ]]; then
    command -v micromamba >/dev/null || {
        echo "SDL3 is not installed: that needs micromamba on the PATH." >&2
        exit 1
    }
    micromamba create --yes --quiet --prefix "$PWD/sdl3" --override-channels --channel conda-forge sdl3
fi
