#!/usr/bin/env bash
# Builds a library to preload for each SDL that pkg-config knows, beside the librasterbob.so in a folder.
# install.sh runs it.
set -euo pipefail
folder=$1
cd "$(dirname "$0")/.."

for major in 2 3; do
    library=$folder/librasterbob_sdl$major.so
    pkg-config --atleast-version=2.0.16 "sdl$major" 2>/dev/null || continue
    [[ ! -e $library || $(find sdl include -type f -newer "$library") ]] || continue
    read -ra sdl_flags < <(pkg-config --cflags "sdl$major")
    # shellcheck disable=SC2016
    "${CC:-cc}" -std=c99 -O2 -shared -fPIC -fvisibility=hidden -DRASTERBOB_SDL_MAJOR=$major -Iinclude "${sdl_flags[@]}" \
        sdl/preload.c -L"$folder" -lrasterbob -Wl,-rpath,'$ORIGIN',--no-undefined -lpthread -ldl -o "$library"
    echo "Built $library, to preload into programs that use SDL $major."
done
