#!/usr/bin/env bash
# Builds a project outside the checkout in each way that the manual gives. Every program must draw the same.
#
#   check.sh host REFERENCE         by add_subdirectory, and by find_package after `cmake --install`
#   check.sh cortex-m4 REFERENCE    the same with hard floats, after install.sh, under qemu
#
# On the host, $LVGL is LVGL's source and $LVGL_LIBRARY its archive.
set -euo pipefail
machine=$1 reference=$2
checkout=$(realpath "$(dirname "$0")/../../../..")
work=$(mktemp -d "${TMPDIR:-/tmp}/rasterbob user.XXXXXX")
trap 'rm -rf "$work"' EXIT
cd "$work"
mkdir project
cp -r "$checkout"/crates/c/tests/{cmake/CMakeLists.txt,lvgl/heap.c,firmware,interface} project

# Takes a source folder, a build folder and settings. It prints only if it fails.
build() {
    { cmake -S "$1" -B "$2" "${@:3}" && cmake --build "$2"; } >log 2>&1 || { cat log && return 1; }
}

cargo_dir=${CARGO_TARGET_DIR:-$checkout/target}
if [[ $machine == host ]]; then
    settings=(-DRASTERBOB_PROFILE="${PROFILE:-dev}" -DRASTERBOB_CARGO_DIR="$cargo_dir")
    build project within -DCHECKOUT="$checkout" "${settings[@]}"
    build "$checkout" library "${settings[@]}"
    DESTDIR=$work/root cmake --install library --prefix /opt/rasterbob >/dev/null
    rm -r library
    build project found -DCMAKE_PREFIX_PATH="$work/root/opt/rasterbob"
    for program in {within,found}/draws{,_shared}; do "$program" | cmp - "$reference"; done
    for program in {within,found}/widgets; do "$program" >/dev/null; done
else
    toolchain=(--toolchain "$checkout/crates/c/tests/cmake/cortex-m4.cmake")
    build project within -DCHECKOUT="$checkout" -DRASTERBOB_CARGO_DIR="$cargo_dir" "${toolchain[@]}"
    CARGO_BUILD_TARGET=thumbv7em-none-eabihf DESTDIR=root "$checkout/crates/c/install.sh" /opt/rasterbob
    build project found -Drasterbob_DIR="$work/root/opt/rasterbob/lib/cmake/rasterbob" "${toolchain[@]}"
    for program in {within,found}/draws; do
        timeout 60 qemu-system-arm -machine mps2-an386 -display none -semihosting-config enable=on,target=native \
            -kernel "$program" | cmp - "$reference"
    done

    # The compiler's own default is a CPU that Rust's targets do not have.
    if build project unknown -DCHECKOUT="$checkout" "${toolchain[@]}" -DCMAKE_C_FLAGS=-O1 >/dev/null; then exit 1; fi
    grep -q RASTERBOB_TARGET log
fi
echo "CMake, $machine: as a subdirectory, and installed"
