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
LVGL_CRATE := lightvgl-sys-9.5.5

OPTIMISE := $(if $(filter release,$(PROFILE)),-O3 -march=native,-O0)
SANITISE := $(if $(filter release,$(PROFILE)),,-g -O1 -fsanitize=address,undefined -fno-sanitize-recover=all)
WARN := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Werror
PKG_CONFIG := PKG_CONFIG_PATH=$(OUT)/lib/pkgconfig pkg-config
LIBRARY := $(OUT)/lib/librasterbob.a
SHARED := $$($(PKG_CONFIG) --cflags --libs rasterbob) -Wl,-rpath,$(OUT)/lib

.PHONY: check check-header check-example check-released check-interface check-resources
.PHONY: check-cmake check-cmake-firmware
.PHONY: check-lvgl check-lvgl-defaults check-firmware time header always
check: check-header check-example check-released check-interface check-resources check-lvgl check-lvgl-defaults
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

check-lvgl: check-%: $(OUT)/%
	mkdir -p $(OUT)/pictures
	$< check $(OUT)/pictures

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
	PROFILE=$(PROFILE) tests/cmake/check.sh host $<

check-cmake-firmware: $(FIRMWARE)/expected
	$(FOR_FIRMWARE) tests/cmake/check.sh cortex-m4 $<

time: $(OUT)/lvgl
	$(OUT)/lvgl time

$(OUT)/interface: $(wildcard tests/interface/*) $(LIBRARY)
	$(CC) -std=c99 -g $(WARN) $(filter %.c,$^) $(SHARED) -lm -o $@

LVGL := $(OUT)/lvgl-source
LVGL_FLAGS := $(OPTIMISE) -DLV_CONF_INCLUDE_SIMPLE -I$(CURDIR)/tests/lvgl -I$(CURDIR)/lvgl -isystem $(LVGL)

$(OUT)/lvgl: $(wildcard lvgl/* tests/lvgl/* tests/*.h) $(OUT)/liblvgl.a $(LIBRARY)
	$(CC) -std=c99 $(LVGL_FLAGS) $(SANITISE) $(WARN) $(filter %.c,$^) $(OUT)/liblvgl.a $(SHARED) -lm -o $@

LVGL_DEFAULTS := -DLV_CONF_SKIP -I$(CURDIR)/lvgl -isystem $(LVGL)

check-lvgl-defaults: $(OUT)/liblvgl-defaults.a $(LIBRARY)
	$(CC) -std=c99 $(LVGL_DEFAULTS) $(WARN) lvgl/lv_rasterbob.c tests/lvgl-defaults/main.c $< $(SHARED) -lm \
	    -o $(OUT)/lvgl-defaults
	$(OUT)/lvgl-defaults

# `cargo info` unpacks a crate without building it.
$(LVGL):
	cargo info --quiet $(subst sys-,sys@,$(LVGL_CRATE)) >/dev/null
	mkdir -p $(OUT)
	set -- $${CARGO_HOME:-$$HOME/.cargo}/registry/src/*/$(LVGL_CRATE) && ln -sfn $$1/vendor/lvgl $@

# Takes the folders and the flags. Drivers, decoders and GPUs are left out.
define build_lvgl
	rm -rf $@ $@-objects && mkdir -p $@-objects
	cd $@-objects && find $(addprefix $(LVGL)/,$(1)) -name '*.c' \
	    | grep -E '/demos/(lv_|render|widgets)|/bin_decoder/|/draw/(sw/|convert/)?(blend/)?lv_|/src/(lv_|core|display|font|indev|layouts|misc|osal|stdlib|themes|tick|widgets)' \
	    | xargs -P$(JOBS) -n16 $(CC) $(2) -c
	$(AR) rcs $@ $@-objects/*.o
endef

$(OUT)/liblvgl.a: tests/lvgl/lv_conf.h | $(LVGL)
	$(call build_lvgl,src demos,$(LVGL_FLAGS))

$(OUT)/liblvgl-defaults.a: | $(LVGL)
	$(call build_lvgl,src,$(LVGL_DEFAULTS))

include tests/sdl/sdl.mk
include tests/imgui/imgui.mk
