#!/usr/bin/env bash
# Builds the C library, and installs it with its headers, the hosts' glue, and files for pkg-config and CMake.
# It honours DESTDIR and cargo's own settings. CARGO_BUILD_TARGET chooses another machine.
# Where SDL's headers are installed, it adds a library to preload, unless RASTERBOB_SDL_PRELOAD is OFF.
set -euo pipefail
[[ $# == [12] && -n $1 && $1 != -* ]] || {
    echo "Usage: $0 PREFIX [CARGO_PROFILE]" >&2
    exit 2
}
prefix=$1
[[ $prefix == /* || $prefix == ?:/* ]] || prefix=$PWD/$prefix
root=${DESTDIR:-}$prefix
[[ -z ${DESTDIR:-} || $DESTDIR == /* ]] || root=$PWD/$root
cd "$(dirname "$0")/../.."

cargo=${CARGO:-cargo} profile=${2:-release} system_libraries=
case ${CARGO_BUILD_TARGET:-$("$cargo" -vV | sed -n 's/^host: //p')} in
*-none | *-none-*) profile=${2:-firmware} kinds=(--no-default-features --crate-type staticlib) ;;
*-linux-gnu*)
    # With nodelete, dlclose leaves the code that the pool's threads are running.
    kinds=(--crate-type staticlib,cdylib -- -C link-arg=-Wl,-soname,librasterbob.so.0,-z,nodelete)
    system_libraries=" -lpthread -ldl -lm"
    ;;
*) kinds=(--crate-type staticlib) ;;
esac

# Only cargo knows where its settings have put the files.
report=$("$cargo" rustc --locked --message-format json-render-diagnostics --profile "$profile" \
    --package rasterbob-c --lib "${kinds[@]}")
built() { sed -n "s|.*\"\([^\"]*/librasterbob_c\.$1\)\".*|\1|p" <<<"$report"; }
[[ $(built a) ]] || {
    echo "$0: cargo made no librasterbob_c.a. MSVC's targets are not supported." >&2
    exit 1
}

# Takes a mode, a file and its place. One that has not changed keeps its time, so nothing is linked again.
put() {
    mkdir -p "$(dirname "$root/$3")"
    install -C -m "$1" "$2" "$root/$3"
}

version=$(sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
cd crates/c
put 644 "$(built a)" lib/librasterbob.a
if [[ $(built so) ]]; then
    put 755 "$(built so)" lib/librasterbob.so.0
    ln -sf librasterbob.so.0 "$root/lib/librasterbob.so"
    [[ ${CARGO_BUILD_TARGET:-} || ${RASTERBOB_SDL_PRELOAD:-ON} == OFF ]] || sdl/build-preload.sh "$root/lib"
fi
for file in include/*.h include/*/*.h; do put 644 "$file" "$file"; done
for file in lvgl/*.[ch] lvgl/parts/* imgui/*; do put 644 "$file" "share/rasterbob/$file"; done
for file in rasterbob-config.cmake targets.cmake; do put 644 "cmake/$file" "lib/cmake/rasterbob/$file"; done

mkdir -p "$root/lib/pkgconfig"
sed "s/@VERSION@/$version/" cmake/version.cmake.in >"$root/lib/cmake/rasterbob/rasterbob-config-version.cmake"
cat >"$root/lib/pkgconfig/rasterbob.pc" <<END
prefix=\${pcfiledir}/../..
libdir=\${prefix}/lib
includedir=\${prefix}/include

Name: rasterbob
Description: A fast, exact 2D rasterizer for the CPU
Version: $version
Cflags: -I\${includedir}
Libs: -L\${libdir} -lrasterbob
Libs.private: -Wl,--gc-sections$system_libraries
END
