#!/usr/bin/env bash
# Counts instructions on an emulated Cortex-M4, at opt-level 3 or, with --small, at "s".
# It needs what `.ci/run setup` installs.
set -euo pipefail
cd "$(dirname "$0")/../.."

case "$*" in
"") profile=release ;;
--small) profile=small ;;
*)
    echo "Usage: benches/cortex-m4/run.sh [--small]" >&2
    exit 2
    ;;
esac

tools=${RASTERBOB_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/rasterbob}
target=thumbv7em-none-eabihf
PATH="$tools/cross/bin:$PATH" RUSTC_BOOTSTRAP=1 cargo build --locked -Zbuild-std=core \
    --manifest-path benches/cortex-m4/Cargo.toml --target-dir target/cross --target $target --profile $profile
timeout 300 qemu-system-arm -machine mps2-an386 -icount shift=0 -display none \
    -semihosting-config enable=on,target=native -kernel target/cross/$target/$profile/rasterbob-cortex-m4
