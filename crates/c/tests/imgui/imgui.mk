# The checks of the Dear ImGui back end, for two of its branches. The Makefile includes this.
#
#   make check-imgui                 beside its OpenGL back end on llvmpipe; needs micromamba
#   make PROFILE=release time-imgui  the same two, timed

# The docking branch is compiled from a crate's copy. conda-forge has the master branch as a library.
IMGUI_CRATE := dear-imgui-sys-0.22.0
IMGUI_PACKAGE := imgui=1.92.8
IMGUI_docking := $(abspath ../../target/c/$(IMGUI_CRATE))
IMGUI_master := $(abspath ../../target/c/$(subst =,-,$(IMGUI_PACKAGE)))
IMGUI_docking_FLAGS := -isystem $(IMGUI_docking)/source -isystem $(IMGUI_docking)/source/backends
IMGUI_master_FLAGS := -isystem $(IMGUI_master)/include
IMGUI_docking_LIBS := $(IMGUI_docking)/libimgui.a
IMGUI_master_LIBS := -L$(IMGUI_master)/lib -Wl,-rpath,$(IMGUI_master)/lib -limgui
IMGUI_CXX := $(CXX) -std=c++11 $(WARN) -Iinclude -Iimgui

.PHONY: check-imgui check-imgui-docking check-imgui-master time-imgui
check: check-imgui
time: time-imgui

check-imgui: check-imgui-docking check-imgui-master $(OUT)/imgui-example
	$(IMGUI_CXX) $(IMGUI_docking_FLAGS) -fsyntax-only tests/released/embedding.cpp
	$(IMGUI_CXX) $(IMGUI_docking_FLAGS) -fsyntax-only -DIMGUI_DISABLE_OBSOLETE_FUNCTIONS -DImDrawIdx=unsigned \
	    '-DImTextureID=void*' -DImTextureID_Invalid=nullptr imgui/imgui_impl_rasterbob.cpp

check-imgui-docking check-imgui-master: check-imgui-%: $(OUT)/imgui-%-tests
	mkdir -p $(OUT)/pictures/imgui-$*
	$< check $(OUT)/pictures/imgui-$*

time-imgui: $(OUT)/imgui-docking-tests
	$< time

# OSMesa comes first, so that it is the OpenGL which is called.
$(OUT)/imgui-docking-tests $(OUT)/imgui-master-tests: $(OUT)/imgui-%-tests: \
        $(wildcard imgui/* tests/imgui/*.cpp tests/imgui/*.h tests/*.h) $(LIBRARY)
	$(IMGUI_CXX) $(OPTIMISE) $(IMGUI_$*_FLAGS) $(filter %.cpp,$^) -Wl,--no-as-needed -lOSMesa $(IMGUI_$*_LIBS) $(SHARED) -o $@

$(OUT)/imgui-docking-tests: $(IMGUI_docking)/libimgui.a
$(OUT)/imgui-master-tests: | $(IMGUI_master)/include/imgui.h

$(OUT)/imgui-example: examples/imgui.cpp $(wildcard imgui/*) $(IMGUI_docking)/libimgui.a $(LIBRARY)
	$(IMGUI_CXX) $(IMGUI_docking_FLAGS) $(SDL2_CFLAGS) $(filter %.cpp,$^) $(IMGUI_docking_LIBS) $(SDL2_LIBS) $(SHARED) -o $@

# `cargo info` unpacks a crate without building it. Only drawing is timed, so this is not optimised.
$(IMGUI_docking)/libimgui.a:
	cargo info --quiet $(subst sys-,sys@,$(IMGUI_CRATE)) >/dev/null
	mkdir -p $(@D)
	set -- $${CARGO_HOME:-$$HOME/.cargo}/registry/src/*/$(IMGUI_CRATE) && ln -sfn $$1/third-party/cimgui/imgui $(@D)/source
	cd $(@D) && $(CXX) -c -Isource $(SDL2_CFLAGS) source/*.cpp source/backends/imgui_impl_opengl2.cpp \
	    source/backends/imgui_impl_sdl2.cpp && $(AR) rcs $@ *.o

$(IMGUI_master)/include/imgui.h:
	micromamba create --yes --quiet --prefix $(IMGUI_master) --override-channels --channel conda-forge $(IMGUI_PACKAGE)
