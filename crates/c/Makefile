# Builds and runs the programs in tests/, against the library as install.sh installs it.
#
#   make check                   the header, the interface, the released programs, and each host's pictures
#   make PROFILE=release time    LVGL and Dear ImGui beside their rivals
#   make check-firmware          every call on an emulated Cortex-M0, and through CMake on an M4; needs rust-src
#   make header                  writes include/rasterbob.h again

PROFILE := dev
OUT := $(abspath ../../target/c/$(PROFILE))
CBINDGEN := cbindgen
JOBS := $(shell nproc)

OPTIMISE := $(if $(filter release,$(PROFILE)),-O3 -march=native,-O0)
SANITISE := $(if $(filter release,$(PROFILE)),,-g -O1 -fsanitize=address,undefined -fno-sanitize-recover=all)
WARN := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Werror
PKG_CONFIG := PKG_CONFIG_PATH=$(OUT)/lib/pkgconfig pkg-config
LIBRARY := $(OUT)/lib/librasterbob.a
SHARED := $$($(PKG_CONFIG) --cflags --libs rasterbob) -Wl,-rpath,$(OUT)/lib

.PHONY: check check-header check-example check-released check-interface check-resources
.PHONY: check-cmake check-cmake-firmware
.PHONY: check-firmware time header always
check: check-header check-example check-released check-interface check-resources
check: check-cmake

$(LIBRARY): always
	./install.sh $(OUT) $(PROFILE)

header:
	$(CBINDGEN) --quiet --config cbindgen.toml --output include/rasterbob.h src/lib.rs

check-header:
	$(CBINDGEN) --quiet --config cbindgen.toml src/lib.rs | diff include/rasterbob.h -
	$(CC) -std=c99 $(WARN) -fsyntax-only include/rasterbob.h
	$(CXX) -std=c++11 $(WARN) -fsyntax-only -x c++ include/rasterbob.h

# The example draws the same through the shared and the static library.
check-example: $(LIBRARY)
	$(CC) -std=c99 $(WARN) examples/first.c $(SHARED) -o $(OUT)/first-shared
	$(CC) examples/first.c $$($(PKG_CONFIG) --static --cflags --libs rasterbob | sed s/-lrasterbob/-l:librasterbob.a/) \
	    -o $(OUT)/first-static
	$(OUT)/first-shared >$(OUT)/first.ppm
	$(OUT)/first-static | cmp - $(OUT)/first.ppm

check-released: $(LIBRARY)
	$(CC) -std=c11 $(WARN) tests/released/header.c tests/released/embedding.c $(SHARED) -o $(OUT)/released-embedding
	$(OUT)/released-embedding
	$(CC) -std=c99 $(WARN) tests/released/first.c $(SHARED) -o $(OUT)/released-first
	$(OUT)/released-first >$(OUT)/released-first.ppm

check-resources: $(LIBRARY)
	$(CC) -std=c99 $(WARN) tests/resources/main.c $(SHARED) -ldl -o $(OUT)/resources
	$(OUT)/resources
	$(CC) -std=c99 $(WARN) -Iinclude tests/resources/unload.c -ldl -o $(OUT)/unload
	$(OUT)/unload $(OUT)/lib/librasterbob.so

# valgrind sees into the library, which a sanitiser in the C compiler does not.
check-interface: $(OUT)/interface
	$<
	valgrind --quiet --error-exitcode=1 $<

FIRMWARE := $(OUT)/firmware
DRAWS := -std=c99 -Os $(WARN) -DWITHOUT_EFFECTS -Iinclude tests/firmware/draws.c tests/interface/verbs.c
# The folder of a Rust that has other targets and rust-src, if it is not the usual one.
CROSS_RUST :=
FOR_CROSS := $(if $(CROSS_RUST),PATH='$(CROSS_RUST)/bin':"$$PATH") CARGO_TARGET_DIR=$(abspath ../../target/c/cross)
FOR_FIRMWARE := $(FOR_CROSS) RUSTC_BOOTSTRAP=1 CARGO_UNSTABLE_BUILD_STD=core

check-firmware: $(FIRMWARE)/expected check-cmake-firmware
	$(FOR_FIRMWARE) CARGO_BUILD_TARGET=thumbv6m-none-eabi ./install.sh $(FIRMWARE)/m0
	arm-none-eabi-gcc -mcpu=cortex-m0 -ffreestanding -nostdlib $(DRAWS) tests/firmware/cortex-m.c \
	    $(FIRMWARE)/m0/lib/librasterbob.a -lgcc \
	    -L tests/firmware -T microbit.ld -Wl,--gc-sections,-z,noexecstack,--no-enum-size-warning -o $(FIRMWARE)/microbit
	size -A $(FIRMWARE)/microbit | grep -E '^\.(text|rodata|data|bss)'
	timeout 60 qemu-system-arm -machine microbit -display none -semihosting-config enable=on,target=native \
	    -global nrf51-soc.flash-size=524288 -global nrf51-soc.sram-size=65536 -kernel $(FIRMWARE)/microbit >$(FIRMWARE)/strips
	cmp $(FIRMWARE)/expected $(FIRMWARE)/strips

$(FIRMWARE)/expected: $(LIBRARY) always
	mkdir -p $(FIRMWARE)
	$(CC) $(DRAWS) tests/firmware/host.c $(SHARED) -o $(FIRMWARE)/host
	$(FIRMWARE)/host >$@

check-cmake: $(FIRMWARE)/expected
	PROFILE=$(PROFILE) LVGL=$(LVGL) LVGL_LIBRARY=$(LVGL_OUT)/defaults.a tests/cmake/check.sh host $<

check-cmake-firmware: $(FIRMWARE)/expected
	$(FOR_FIRMWARE) tests/cmake/check.sh cortex-m4 $<

$(OUT)/interface: $(wildcard tests/interface/*) $(LIBRARY)
	$(CC) -std=c99 -g $(WARN) $(filter %.c,$^) $(SHARED) -lm -o $@

include tests/lvgl/lvgl.mk
include tests/sdl/sdl.mk
include tests/imgui/imgui.mk
