#!/usr/bin/env bash
# Counts the instructions of the rows that pixman can draw, with NEON, beside Debian's pixman for arm64.
# Give the starts of rows' names to run only those. It needs what `.ci/run setup` installs.
set -euo pipefail
cd "$(dirname "$0")/../.."

# apt gets lists of its own, so that the machine need not take on another architecture.
pixman=$PWD/target/cross/pixman
if [[ ! -d $pixman/usr ]]; then
    mkdir -p "$pixman/lists/partial"
    apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures::=arm64 -o Dir::State::Lists="$pixman/lists"
        -o Dir::Cache="$pixman" -o Dir::State::status=/dev/null)
    (cd "$pixman" && "${apt[@]}" update && "${apt[@]}" download libpixman-1-0 && dpkg-deb --extract ./*.deb .)
fi

tools=${RASTERBOB_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/rasterbob}
target=aarch64-unknown-linux-gnu
# The other peers are linked but do not run.
idle=({clap_builder,kurbo,svgtypes,tiny-skia,usvg,vello_common,vello_cpu}.opt-level=0)
PATH="$tools/cross/bin:$PATH" CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc \
    cargo build --locked --release --target-dir target/cross --target $target "${idle[@]/#/--config=profile.release.package.}" \
    --package rasterbob-benches --features peers --bin peers

(($#)) || set -- fill copy key-small-{16,32} key-large-{16,32} alpha half palette widen stretch rotate-{16,32,bilinear}
benches/neon/counted.sh -E LD_LIBRARY_PATH="$pixman/usr/lib/aarch64-linux-gnu" target/cross/$target/release/peers \
    --quick --peer pixman "$@" | sed 's/µs/k /g'
