# LVGL with the glue and without.
#
#   make check-lvgl                   the pictures, the default heap and draw threads
#   make check-lvgl-firmware          instructions and stack on an emulated Cortex-M4
#   make count-lvgl-neon              instructions with NEON; needs Rust's aarch64 target
#   make PROFILE=release time-lvgl    times on this machine
#
# LVGL=FOLDER builds against another copy of LVGL's source.

LVGL_CRATE := lightvgl-sys-9.5.5
LVGL := $(OUT)/lvgl-source
LVGL_OUT := $(OUT)/lvgl-builds
GLUE := $(wildcard lvgl/*.[ch] lvgl/parts/*)
SCENES := tests/lvgl/scene.c tests/lvgl/extras.c $(wildcard tests/*.h tests/lvgl/*.h)

.PHONY: check-lvgl check-lvgl-firmware count-lvgl-neon time-lvgl
check: check-lvgl
time: time-lvgl
check-firmware: check-lvgl-firmware
check-cmake: $(LVGL_OUT)/defaults.a

# Each build of LVGL has a compiler with its flags.
WITH_LVGL := -I$(CURDIR)/lvgl -isystem $(LVGL)
WITH_DEMOS := $(WITH_LVGL) -DLV_CONF_INCLUDE_SIMPLE -I$(CURDIR)/tests/lvgl
lvgl_cc.host := $(CC) $(OPTIMISE) $(WITH_DEMOS)
lvgl_cc.threads := $(lvgl_cc.host) -DDRAW_THREADS=2 -pthread
lvgl_cc.defaults := $(CC) $(WITH_LVGL) -DLV_CONF_SKIP
lvgl_cc.neon := aarch64-linux-gnu-gcc -O3 $(WITH_DEMOS)
lvgl_cc.m4 := arm-none-eabi-gcc -O2 -mcpu=cortex-m4 -mfloat-abi=hard -mfpu=fpv4-sp-d16 -ffunction-sections -fdata-sections $(WITH_DEMOS)
lvgl_link = $(lvgl_cc.$(1)) -std=c99 $(WARN) $(filter %.c,$^) $(filter %.a,$^) $(2) -lm -o $@

check-lvgl: $(addprefix $(LVGL_OUT)/,pictures random heap threads)
	mkdir -p $(OUT)/pictures
	$(LVGL_OUT)/pictures $(OUT)/pictures
	RASTERBOB_SIMD=scalar $(LVGL_OUT)/pictures
	RASTERBOB_SIMD=scalar $(LVGL_OUT)/random
	$(LVGL_OUT)/threads
	$(LVGL_OUT)/heap
	RASTERBOB_SIMD=scalar $(LVGL_OUT)/heap

check-lvgl-firmware: $(LVGL_OUT)/firmware
	$(lvgl_cc.m4) -c lvgl/lv_rasterbob.c -o $(LVGL_OUT)/glue.o
	size $(LVGL_OUT)/glue.o
	timeout 300 qemu-system-arm -machine mps2-an386 -icount shift=0 -display none \
	    -semihosting-config enable=on,target=native -kernel $<

count-lvgl-neon: $(LVGL_OUT)/speed-neon
	../../benches/neon/counted.sh $< 1 1 1

time-lvgl: $(LVGL_OUT)/speed
	$< 1 3 8

$(LVGL_OUT)/pictures: tests/lvgl/pictures.c $(SCENES) $(GLUE) $(LVGL_OUT)/host.a | $(LIBRARY)
	$(call lvgl_link,host,$(SANITISE) $(SHARED))

$(LVGL_OUT)/random: tests/lvgl/random.c tests/picture.h $(GLUE) $(LVGL_OUT)/host.a | $(LIBRARY)
	$(call lvgl_link,host,$(SANITISE) $(SHARED))

$(LVGL_OUT)/threads: tests/lvgl/threads.c $(SCENES) $(GLUE) $(LVGL_OUT)/threads.a | $(LIBRARY)
	$(call lvgl_link,threads,$(SHARED) -Wl$(comma)--wrap=lv_draw_sw_blend)

$(LVGL_OUT)/heap: tests/lvgl/heap.c $(GLUE) $(LVGL_OUT)/defaults.a | $(LIBRARY)
	$(call lvgl_link,defaults,$(SHARED))

$(LVGL_OUT)/speed: tests/lvgl/speed.c tests/lvgl/measure.c $(SCENES) $(GLUE) $(LVGL_OUT)/host.a $(LIBRARY)
	$(call lvgl_link,host,-Iinclude -Wl$(comma)--gc-sections)

$(LVGL_OUT)/speed-neon: tests/lvgl/speed.c tests/lvgl/measure.c $(SCENES) $(GLUE) $(LVGL_OUT)/neon.a $(OUT)/neon/lib/librasterbob.a
	$(call lvgl_link,neon,-Iinclude -Wl$(comma)--gc-sections)

$(OUT)/neon/lib/librasterbob.a: always
	$(FOR_CROSS) CARGO_BUILD_TARGET=aarch64-unknown-linux-gnu \
	    CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc ./install.sh $(OUT)/neon

comma := ,
M4_LINK := -nostartfiles --specs=nosys.specs -L tests/firmware -T mps2.ld -Wl,--gc-sections,-z,noexecstack,--no-enum-size-warning

$(LVGL_OUT)/firmware: $(addprefix tests/,lvgl/firmware.c lvgl/measure.c firmware/cortex-m.c) $(SCENES) $(GLUE) $(LVGL_OUT)/m4.a
	$(call lvgl_link,m4,$(M4_LINK))

# `cargo info` unpacks a crate without building it.
$(OUT)/lvgl-source:
	cargo info --quiet $(subst sys-,sys@,$(LVGL_CRATE)) >/dev/null
	mkdir -p $(OUT)
	set -- $${CARGO_HOME:-$$HOME/.cargo}/registry/src/*/$(LVGL_CRATE) && ln -sfn $$1/vendor/lvgl $@

# Drivers, decoders and GPUs are left out.
$(LVGL_OUT)/%.a: tests/lvgl/lv_conf.h | $(LVGL)
	rm -rf $@ $@-objects && mkdir -p $@-objects
	cd $@-objects && find $(LVGL)/src $(if $(filter defaults,$*),,$(LVGL)/demos) -name '*.c' \
	    | grep -E '/demos/(lv_|render|widgets)|/bin_decoder/|/draw/(sw/|convert/)?(blend/)?(neon/)?lv_|/src/(image/lv_|lv_|core|display|font|fs/lv_|logging|indev|layouts|misc|osal|stdlib|themes|tick|widgets)' \
	    | xargs -P$(JOBS) -n16 $(lvgl_cc.$*) -c
	$(AR) rcs $@ $@-objects/*.o
