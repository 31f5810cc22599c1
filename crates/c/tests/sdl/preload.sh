#!/usr/bin/env bash
# Holds a program with the library preloaded equal to the same program built with the header.
# Takes the folder that they were built in, and SDL's version.
set -euo pipefail
built=$1/sdl$2 library=$1/lib/librasterbob_sdl$2.so other=$1/lib/librasterbob_sdl$((5 - $2)).so
trap 'echo "FAILED for SDL $2: $BASH_COMMAND" >&2' ERR

by_sdl=$("$built-unchanged")
by_header=$("$built-replaced")
test "$by_header" != "$by_sdl"
test "$(LD_PRELOAD=$library "$built-unchanged")" = "$by_header"
test "$(LD_PRELOAD=$library "$built-host" "$built-module.so")" = "$by_header"
test "$(LD_PRELOAD=$library LD_BIND_NOW=1 sh -c 'echo no SDL' 2>&1)" = "no SDL"
grep -q "is preloaded, but needs SDL" <(LD_PRELOAD=$other "$built-unchanged" 2>&1 || true)
echo "SDL $2: preloaded, it draws as through the header"
