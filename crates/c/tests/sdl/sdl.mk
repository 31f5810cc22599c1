# The checks of rasterbob_sdl.h, each for SDL 2 and SDL 3. The Makefile includes this.
#
#   make check-sdl                       beside SDL's own pixels; and the libraries to preload
#   make PROFILE=release time-sdl        calls beside SDL's
#   make PROFILE=release time-sdl-games  Debian's games, with and without the library to preload

# benches/install-peers.sh puts it there.
SDL3 := $(abspath ../../benches/sdl3)
SDL2_CFLAGS := $$(pkg-config --cflags sdl2 | sed 's/-I/-isystem /g')
SDL2_LIBS := $$(pkg-config --libs sdl2)
SDL3_CFLAGS := -isystem $(SDL3)/include
SDL3_LIBS := -L$(SDL3)/lib -Wl,-rpath,$(SDL3)/lib -lSDL3
SDL_HEADERS := $(wildcard include/rasterbob_sdl.h include/rasterbob_sdl/* tests/sdl/*.h)
# The stem is SDL's version.
SDL_FLAGS = -O2 $(WARN) -DRASTERBOB_SDL_MAJOR=$* $(SDL$*_CFLAGS)
SDL_CC = $(CC) -std=c99 $(SDL_FLAGS)

.PHONY: check-sdl check-sdl2 check-sdl3 time-sdl time-sdl-games
check: check-sdl
check-sdl: check-sdl2 check-sdl3

# So that install.sh builds both libraries to preload.
$(LIBRARY): export PKG_CONFIG_PATH := $(SDL3)/lib/pkgconfig

check-sdl2 check-sdl3: check-sdl%: $(OUT)/sdl%-compare
	$<
	$(SDL_CC) -Iinclude -fsyntax-only sdl/preload.c
	$(CXX) -std=c++11 $(SDL_FLAGS) -Iinclude -DRASTERBOB_SDL_REPLACE -fsyntax-only -x c++ tests/sdl/unchanged.c
	$(SDL_CC) tests/sdl/unchanged.c $(SDL$*_LIBS) -o $(OUT)/sdl$*-unchanged
	$(SDL_CC) tests/sdl/unchanged.c $(SDL$*_LIBS) -shared -fPIC -o $(OUT)/sdl$*-module.so
	$(SDL_CC) tests/sdl/unchanged.c $(SDL$*_LIBS) -DRASTERBOB_SDL_REPLACE $(SHARED) -o $(OUT)/sdl$*-replaced
	$(SDL_CC) tests/sdl/host.c -ldl -o $(OUT)/sdl$*-host
	tests/sdl/preload.sh $(OUT) $*

time-sdl: $(OUT)/sdl2-time $(OUT)/sdl3-time
	$(OUT)/sdl2-time
	$(OUT)/sdl3-time

time-sdl-games: $(OUT)/sdl2-meter.so $(LIBRARY)
	tests/sdl/games.sh $(OUT)

$(OUT)/sdl%-compare: tests/sdl/compare.c $(SDL_HEADERS) $(LIBRARY)
	$(SDL_CC) -fsanitize=undefined -fno-sanitize-recover=all $< $(SDL$*_LIBS) $(SHARED) -o $@

$(OUT)/sdl%-time: tests/sdl/time.c $(SDL_HEADERS) $(LIBRARY)
	$(SDL_CC) $< $(SDL$*_LIBS) $(SHARED) -o $@

$(OUT)/sdl%-meter.so: tests/sdl/meter.c | $(LIBRARY)
	$(SDL_CC) -shared -fPIC $< $(SDL$*_LIBS) -ldl -o $@
