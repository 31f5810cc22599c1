#!/usr/bin/env bash
# Runs a program for aarch64 Linux, on one thread, with a clock that counts instructions:
# what it calls a microsecond is a thousand of them. It needs the qemu of Debian 12.
set -euo pipefail
here=$(dirname "$0")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

cc -O2 -Wall -Wextra -shared -fPIC "$here/counter.c" -o "$work/counter.so"
aarch64-linux-gnu-gcc -O2 -Wall -Wextra -shared -fPIC "$here/clock.c" -o "$work/clock.so"
truncate --size 8 "$work/count"
# A Cortex-A72 has NEON and no SVE, which the C library would use.
INSTRUCTION_COUNT=$work/count qemu-aarch64 -cpu cortex-a72 -L /usr/aarch64-linux-gnu -plugin "$work/counter.so" \
    -E LD_PRELOAD="$work/clock.so" "$@"
