// Part of rasterbob_sdl.h: the sizes from which rasterbob is faster than SDL. MIT OR Apache-2.0.
//
// A call of ours costs some 100 ns before its first pixel, and one of SDL's a quarter of that. SDL has
// good loops for a few cases, and slow ones for the rest. `tests/sdl/time.c pairs` shows where we gain.
#ifndef RASTERBOB_SDL_SPEED_H
#define RASTERBOB_SDL_SPEED_H

#include "plan.h"

// A blit of at most this many pixels goes to SDL before its source's settings are even read.
#define RASTERBOB_SDL_TINY 64
#define RASTERBOB_SDL_NEVER INT64_MAX

// Divides the other sizes, so that a test can reach every path with small surfaces.
#ifndef RASTERBOB_SDL_EAGERNESS
#define RASTERBOB_SDL_EAGERNESS 1
#endif

// Whether rasterbob has its fused vector loops here. Without them SDL is the faster.
RASTERBOB_SDL_INLINE bool rasterbob_sdl_has_vectors(void) {
#if defined(__x86_64__) && defined(__GNUC__)
    return __builtin_cpu_supports("sse4.2");
#elif defined(_M_X64) || defined(__aarch64__) || defined(_M_ARM64) || defined(__wasm_simd128__)
    return true;
#else
    return false;
#endif
}

// The fewest pixels for a blit that only stores them, or skips those of a key.
RASTERBOB_SDL_INLINE int64_t rasterbob_sdl_min_store(Uint32 from, Uint32 to, bool is_keyed) {
    Uint32 from_size = RASTERBOB_SDL_SIZE(from), to_size = RASTERBOB_SDL_SIZE(to);
    if (from == to) return from_size == 4 ? 192 : !is_keyed ? RASTERBOB_SDL_NEVER : from_size == 2 ? 256 : 1024;
    if (from == SDL_PIXELFORMAT_INDEX8) return 65536;
    // We have no quick way to add opaque alpha to a format that cannot be premultiplied.
    if (!rasterbob_sdl_views_of(to).premultiplied && !SDL_ISPIXELFORMAT_ALPHA(from)) return RASTERBOB_SDL_NEVER;
    if (from_size == 2 || to_size == 2) {
        bool is_widened = to_size == 4 && (from == SDL_PIXELFORMAT_RGB565 || from == SDL_PIXELFORMAT_BGR565);
        return SDL_MAJOR_VERSION == 3 && is_widened && !is_keyed ? RASTERBOB_SDL_NEVER : 1024;
    }
    // What is left only moves bytes, which SDL 3 does in vectors.
    if (to_size == 3 || (SDL_ISPIXELFORMAT_ALPHA(from) && SDL_ISPIXELFORMAT_ALPHA(to))) return RASTERBOB_SDL_NEVER;
    return SDL_MAJOR_VERSION == 3 && from_size == 4 && !is_keyed ? RASTERBOB_SDL_NEVER : 2048;
}

// The fewest pixels for an unscaled blit.
RASTERBOB_SDL_INLINE int64_t rasterbob_sdl_min_blit(Uint32 from, Uint32 to, const rasterbob_sdl_paint *paint) {
    bool has_alpha = SDL_ISPIXELFORMAT_ALPHA(from), is_tinted = rasterbob_sdl_is_tinted(paint);
    bool are_words = RASTERBOB_SDL_SIZE(from) == 4 && RASTERBOB_SDL_SIZE(to) == 4;
    bool is_quick_in_sdl3 = SDL_MAJOR_VERSION == 3 && are_words && !paint->is_keyed;
    switch (paint->mode) {
    case SDL_BLENDMODE_NONE:
        if (!is_tinted && paint->alpha == 255) return rasterbob_sdl_min_store(from, to, paint->is_keyed);
        return !is_quick_in_sdl3 ? 0 : is_tinted ? RASTERBOB_SDL_NEVER : 512;
    case SDL_BLENDMODE_BLEND:
        if (is_tinted || paint->is_keyed || has_alpha == (paint->alpha < 255)) return 0;
        if (has_alpha) return is_quick_in_sdl3 ? 8192 : are_words ? 128 : 512;
        if (rasterbob_sdl_views_of(from).opaque != rasterbob_sdl_views_of(to).opaque) return 256;
        // SDL takes a half for an average.
        return is_quick_in_sdl3 || paint->alpha == 128 ? RASTERBOB_SDL_NEVER : 1024;
#if SDL_MAJOR_VERSION == 3
    case SDL_BLENDMODE_BLEND_PREMULTIPLIED: return 384;
#endif
    default: return 0;
    }
}

// The fewest pixels of the target for a scaled blit. SDL is quick only if it need not blend or modulate.
RASTERBOB_SDL_INLINE int64_t rasterbob_sdl_min_stretch(Uint32 from, Uint32 to, const rasterbob_sdl_paint *paint) {
    if (paint->mode != SDL_BLENDMODE_NONE || paint->is_keyed || rasterbob_sdl_is_modulated(paint)) return 128;
    return from != to && SDL_ISPIXELFORMAT_ALPHA(from) && SDL_ISPIXELFORMAT_ALPHA(to) ? RASTERBOB_SDL_NEVER : 1024;
}

RASTERBOB_SDL_INLINE int64_t rasterbob_sdl_min_fill(Uint32 format) {
    Uint32 size = RASTERBOB_SDL_SIZE(format);
    return size == 4 ? 192 : size == 3 && SDL_MAJOR_VERSION == 3 ? RASTERBOB_SDL_NEVER : 512;
}

// The fewest pixels for a new surface, which must also be given its settings.
RASTERBOB_SDL_INLINE int64_t rasterbob_sdl_min_convert(Uint32 from, Uint32 to) {
    int64_t to_store = rasterbob_sdl_min_store(from, to, false);
    return from == to ? RASTERBOB_SDL_NEVER : SDL_max(to_store, 8192);
}

RASTERBOB_SDL_INLINE bool rasterbob_sdl_gains(int64_t area, int64_t min_area) {
    return min_area < RASTERBOB_SDL_NEVER && area >= min_area / RASTERBOB_SDL_EAGERNESS && rasterbob_sdl_has_vectors();
}

// Whether SDL may draw this source from runs, which is as fast as we are. It then also means other
// things by its key and its alpha.
RASTERBOB_SDL_INLINE bool rasterbob_sdl_uses_rle(SDL_Surface *source, const rasterbob_sdl_paint *paint) {
    bool has_alpha = SDL_ISPIXELFORMAT_ALPHA(RASTERBOB_SDL_FORMAT(source)), blends = paint->mode == SDL_BLENDMODE_BLEND;
    return (paint->is_keyed || (has_alpha && blends)) && (blends || paint->mode == SDL_BLENDMODE_NONE) &&
           !rasterbob_sdl_is_tinted(paint) && !(has_alpha && paint->alpha < 255) && RASTERBOB_SDL_WANTS_RLE(source);
}

#endif
