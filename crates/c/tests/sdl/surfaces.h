// Seeded surfaces, alike in SDL 2 and 3. The calls go by SDL 3's names.
#ifndef SURFACES_H
#define SURFACES_H

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#if RASTERBOB_SDL_MAJOR == 2
#define SDL_MAIN_HANDLED
#include <SDL.h>
typedef Uint32 format_code;
#define SUCCEEDS(call) ((call) == 0)
#define FORMAT_OF(surface) ((surface)->format->format)
#define SDL_CreateSurface(width, height, format) SDL_CreateRGBSurfaceWithFormat(0, width, height, 0, format)
#define SDL_DestroySurface SDL_FreeSurface
#define SDL_SetSurfaceClipRect SDL_SetClipRect
#define SDL_GetSurfaceClipRect SDL_GetClipRect
#define SDL_SetSurfaceColorKey(surface, key) SDL_SetColorKey(surface, SDL_TRUE, key)
#define SDL_GetSurfaceColorKey SDL_GetColorKey
#define SDL_SurfaceHasColorKey SDL_HasColorKey
#define SDL_SurfaceHasRLE SDL_HasSurfaceRLE
#define SDL_CreateSurfacePalette(surface) ((surface)->format->palette)
#define SDL_GetMasksForPixelFormat SDL_PixelFormatEnumToMasks
// Each takes the prefix of the function to call: SDL_ or rasterbob_SDL_.
#define STRETCH(by, source, part, target, place, is_linear) ((void)(is_linear), by##BlitScaled(source, part, target, place))
#define FILL(by, ...) by##FillRect(__VA_ARGS__)
#define FILL_ALL(by, ...) by##FillRects(__VA_ARGS__)
#define CONVERT(by, source, format) by##ConvertSurfaceFormat(source, format, 0)
#else
#include <SDL3/SDL.h>
typedef SDL_PixelFormat format_code;
#define SUCCEEDS(call) (call)
#define FORMAT_OF(surface) ((surface)->format)
#define SDL_SetSurfaceColorKey(surface, key) SDL_SetSurfaceColorKey(surface, true, key)
#define STRETCH(by, source, part, target, place, is_linear) \
    by##BlitSurfaceScaled(source, part, target, place, (is_linear) ? SDL_SCALEMODE_LINEAR : SDL_SCALEMODE_NEAREST)
#define FILL(by, ...) by##FillSurfaceRect(__VA_ARGS__)
#define FILL_ALL(by, ...) by##FillSurfaceRects(__VA_ARGS__)
#define CONVERT(by, source, format) by##ConvertSurface(source, format)
#endif

#define COUNT(array) (int)(sizeof(array) / sizeof *(array))

static const format_code formats[] = {
    SDL_PIXELFORMAT_XRGB8888, SDL_PIXELFORMAT_XBGR8888, SDL_PIXELFORMAT_ARGB8888, SDL_PIXELFORMAT_ABGR8888,
    SDL_PIXELFORMAT_RGBA8888, SDL_PIXELFORMAT_BGRA8888, SDL_PIXELFORMAT_RGB24,    SDL_PIXELFORMAT_BGR24,
    SDL_PIXELFORMAT_RGB565,   SDL_PIXELFORMAT_BGR565,   SDL_PIXELFORMAT_XRGB1555, SDL_PIXELFORMAT_XBGR1555,
    SDL_PIXELFORMAT_ARGB1555, SDL_PIXELFORMAT_ARGB4444, SDL_PIXELFORMAT_RGB332,   SDL_PIXELFORMAT_INDEX8,
};

static const struct {
    SDL_BlendMode mode;
    const char *name;
} modes[] = {
    {SDL_BLENDMODE_NONE, "NONE"}, {SDL_BLENDMODE_BLEND, "BLEND"}, {SDL_BLENDMODE_ADD, "ADD"},
    {SDL_BLENDMODE_MOD, "MOD"},   {SDL_BLENDMODE_MUL, "MUL"},
#if RASTERBOB_SDL_MAJOR == 3
    {SDL_BLENDMODE_BLEND_PREMULTIPLIED, "BLEND_PREMULTIPLIED"}, {SDL_BLENDMODE_ADD_PREMULTIPLIED, "ADD_PREMULTIPLIED"},
#endif
};

// What a source is drawn with, besides its mode.
enum { KEYED = 1, TINTED = 2, FADED = 4, ENCODED = 8, ALL_SETTINGS = 15 };

static inline const char *name_of(format_code format) { return SDL_GetPixelFormatName(format) + strlen("SDL_PIXELFORMAT_"); }

// SplitMix, so that neighbouring seeds are unalike.
static inline Uint32 random_bits(Uint64 *state) {
    Uint64 bits = *state += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    return (Uint32)((bits ^ bits >> 27) * 0x94d049bb133111eb >> 32);
}

static inline int random_in(Uint64 *state, int min, int max) { return min + (int)(random_bits(state) % (Uint32)(max - min + 1)); }

// Red, green, blue and alpha. An index counts as one channel.
typedef struct {
    Uint32 of[4];
} masks;

static inline masks masks_of(format_code format) {
    masks found = {{255, 0, 0, 0}};
    int bits;
    if (format != SDL_PIXELFORMAT_INDEX8)
        SDL_GetMasksForPixelFormat(format, &bits, &found.of[0], &found.of[1], &found.of[2], &found.of[3]);
    return found;
}

static inline size_t pixel_size(const SDL_Surface *surface) { return FORMAT_OF(surface) & 255; }

static inline Uint8 *pixel_at(const SDL_Surface *surface, int x, int y) {
    return (Uint8 *)surface->pixels + y * surface->pitch + (size_t)x * pixel_size(surface);
}

static inline Uint32 value_at(const SDL_Surface *surface, int x, int y) {
    Uint32 value = 0;
    memcpy(&value, pixel_at(surface, x, y), pixel_size(surface));
    return value;
}

// Noise in runs that are opaque, clear, translucent, or of the key's colour with any alpha.
static inline SDL_Surface *new_surface(format_code format, int width, int height, Uint64 seed, SDL_BlendMode mode,
                                       int settings) {
    SDL_Surface *surface = SDL_CreateSurface(width, height, format);
    masks mask = masks_of(format);
    Uint32 color_bits = mask.of[0] | mask.of[1] | mask.of[2], alpha_bits = mask.of[3];
    Uint32 key = random_bits(&seed) & (color_bits | alpha_bits);
    for (int i = 0, kind = 0; i < width * height; i++) {
        if (random_in(&seed, 0, 11) == 0) kind = random_in(&seed, 0, 5);
        Uint32 noise = random_bits(&seed);
        Uint32 alpha = kind < 3 ? alpha_bits : kind == 3 ? 0 : noise & alpha_bits;
        Uint32 value = ((kind == 5 ? key : noise) & color_bits) | alpha;
        memcpy(pixel_at(surface, i % width, i / width), &value, pixel_size(surface));
    }
    if (format == SDL_PIXELFORMAT_INDEX8) {
        // Surfaces often share their colours, and some palettes have alpha.
        int kind = random_in(&seed, 0, 3);
        Uint64 palette_seed = kind < 3 ? 0 : seed;
        Uint32 words[256];
        SDL_Color colors[256];
        for (int i = 0; i < 256; i++) words[i] = random_bits(&palette_seed) | (kind < 3 ? 0xff000000 : 0);
        memcpy(colors, words, sizeof colors);
        SDL_SetPaletteColors(SDL_CreateSurfacePalette(surface), colors, 0, 256);
    }
    Uint32 tint = random_bits(&seed);
    SDL_SetSurfaceBlendMode(surface, mode);
    if (settings & KEYED) SDL_SetSurfaceColorKey(surface, key);
    if (settings & TINTED) SDL_SetSurfaceColorMod(surface, (Uint8)tint, (Uint8)(tint >> 8), (Uint8)(tint >> 16));
    if (settings & FADED) SDL_SetSurfaceAlphaMod(surface, (Uint8)(tint >> 24));
    if (settings & ENCODED) SDL_SetSurfaceRLE(surface, true);
    return surface;
}

#endif
