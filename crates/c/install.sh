#!/usr/bin/env bash
# Builds the C library on Linux, and installs it with its header and pkg-config file.
set -euo pipefail
[[ $# == [12] && $1 != -* ]] || {
    echo "Usage: $0 PREFIX [CARGO_PROFILE]" >&2
    exit 2
}
prefix=$(realpath --canonicalize-missing "$1") profile=${2:-release}
cd "$(dirname "$0")/../.."

# With nodelete, dlclose leaves the code that the pool's threads are running.
cargo rustc --locked --profile "$profile" --package rasterbob-c --lib --crate-type staticlib,cdylib \
    -- -C link-arg=-Wl,-soname,librasterbob.so.0,-z,nodelete
built=${CARGO_TARGET_DIR:-target}/$([[ $profile == dev ]] && echo debug || echo "$profile")

install -CDm644 crates/c/include/rasterbob.h "$prefix/include/rasterbob.h"
install -CDm644 "$built/librasterbob_c.a" "$prefix/lib/librasterbob.a"
install -CDm755 "$built/librasterbob_c.so" "$prefix/lib/librasterbob.so.0"
ln -sf librasterbob.so.0 "$prefix/lib/librasterbob.so"
mkdir -p "$prefix/lib/pkgconfig"
cat >"$prefix/lib/pkgconfig/rasterbob.pc" <<EOF
prefix=$prefix
libdir=\${prefix}/lib
includedir=\${prefix}/include

Name: rasterbob
Description: A fast, exact 2D rasterizer for the CPU
Version: $(sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
Cflags: -I\${includedir}
Libs: -L\${libdir} -lrasterbob
Libs.private: -Wl,--gc-sections -lpthread -ldl -lm
EOF
