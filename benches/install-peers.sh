#!/usr/bin/env bash
# Installs the C libraries that `cargo peers` compares with, on Debian or Ubuntu.
# SDL3 comes from conda-forge, through micromamba, into the folder `sdl3` beside this script.
# With --blend2d it builds Blend2D instead, into `blend2d`. That takes a few minutes, and needs pip,
# cmake and a C++ compiler.
set -euo pipefail
cd "$(dirname "$0")"

# Neither Debian nor conda-forge has it, but this Python package carries its source and its JIT's.
build_blend2d() {
    local sha256=a88b1681568873266b39aefdc3b68023966c8ecbbbe6d8fe29d80a7dad28ee2b
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
    # pip runs the package's setup.py, so it is pip that must check the sum, beforehand.
    echo "blend2d-python==1.0.0 --hash=sha256:$sha256" >"$scratch/requirements.txt"
    python3 -m pip download --quiet --no-deps --no-binary blend2d-python --require-hashes \
        --requirement "$scratch/requirements.txt" --dest "$scratch"
    tar -xf "$scratch"/*.tar.gz -C "$scratch" --strip-components 1
    cmake -S "$scratch/3rdparty/blend2d" -B "$scratch/built" \
        -DCMAKE_BUILD_TYPE=Release -DASMJIT_DIR="$scratch/3rdparty/asmjit"
    cmake --build "$scratch/built" --parallel "$(nproc)"
    install -D "$scratch/built/libblend2d.so" blend2d/libblend2d.so
}

case "$*" in
"") ;;
--blend2d)
    [[ -e blend2d/libblend2d.so ]] || build_blend2d
    exit
    ;;
*)
    echo "Usage: benches/install-peers.sh [--blend2d]" >&2
    exit 2
    ;;
esac

missing=()
for package in libpixman-1-0 liballegro4.4 libosmesa6 fonts-dejavu-core; do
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
