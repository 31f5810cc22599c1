// Part of rasterbob_sdl.h: SDL's pixel formats as rasterbob's. MIT OR Apache-2.0.
#ifndef RASTERBOB_SDL_FORMAT_H
#define RASTERBOB_SDL_FORMAT_H

#include "surface.h"

// The ways in which rasterbob can view one format's bytes. Zero is none.
typedef struct {
    rasterbob_format straight, premultiplied;
    // With any alpha taken for padding.
    rasterbob_format opaque;
} rasterbob_sdl_views;

RASTERBOB_SDL_INLINE rasterbob_sdl_views rasterbob_sdl_views_of(Uint32 format) {
    rasterbob_sdl_views views = {0, 0, 0};
    switch (format) {
    case SDL_PIXELFORMAT_ARGB8888:
        views.straight = RASTERBOB_FORMAT_BGRA8888;
        views.premultiplied = RASTERBOB_FORMAT_PREMUL_BGRA8888;
        views.opaque = RASTERBOB_FORMAT_XRGB8888;
        return views;
    case SDL_PIXELFORMAT_ABGR8888:
        views.straight = RASTERBOB_FORMAT_RGBA8888;
        views.premultiplied = RASTERBOB_FORMAT_PREMUL_RGBA8888;
        views.opaque = RASTERBOB_FORMAT_RGBX8888;
        return views;
    case SDL_PIXELFORMAT_ARGB1555:
        views.straight = RASTERBOB_FORMAT_ARGB1555;
        views.opaque = RASTERBOB_FORMAT_RGB555;
        return views;
    case SDL_PIXELFORMAT_RGBA8888: views.straight = RASTERBOB_FORMAT_ABGR8888; return views;
    case SDL_PIXELFORMAT_ARGB4444: views.straight = RASTERBOB_FORMAT_ARGB4444; return views;
    case SDL_PIXELFORMAT_XRGB8888: views.opaque = RASTERBOB_FORMAT_XRGB8888; break;
    case SDL_PIXELFORMAT_XBGR8888: views.opaque = RASTERBOB_FORMAT_RGBX8888; break;
    case SDL_PIXELFORMAT_RGB24: views.opaque = RASTERBOB_FORMAT_RGB888; break;
    case SDL_PIXELFORMAT_BGR24: views.opaque = RASTERBOB_FORMAT_BGR888; break;
    case SDL_PIXELFORMAT_RGB565: views.opaque = RASTERBOB_FORMAT_RGB565; break;
    case SDL_PIXELFORMAT_BGR565: views.opaque = RASTERBOB_FORMAT_BGR565; break;
    case SDL_PIXELFORMAT_XRGB1555: views.opaque = RASTERBOB_FORMAT_RGB555; break;
    case SDL_PIXELFORMAT_XBGR1555: views.opaque = RASTERBOB_FORMAT_BGR555; break;
    case SDL_PIXELFORMAT_INDEX8: views.opaque = RASTERBOB_FORMAT_INDEXED8; break;
    default: break;
    }
    views.straight = views.premultiplied = views.opaque;
    return views;
}

// The format in which red and blue have changed places.
static inline Uint32 rasterbob_sdl_swapped_format(Uint32 format) {
    static const Uint32 pairs[] = {
        SDL_PIXELFORMAT_XRGB8888, SDL_PIXELFORMAT_XBGR8888, SDL_PIXELFORMAT_ARGB8888, SDL_PIXELFORMAT_ABGR8888,
        SDL_PIXELFORMAT_RGBA8888, SDL_PIXELFORMAT_BGRA8888, SDL_PIXELFORMAT_RGB24,    SDL_PIXELFORMAT_BGR24,
        SDL_PIXELFORMAT_RGB565,   SDL_PIXELFORMAT_BGR565,   SDL_PIXELFORMAT_XRGB1555, SDL_PIXELFORMAT_XBGR1555,
        SDL_PIXELFORMAT_INDEX8,   SDL_PIXELFORMAT_INDEX8,
    };
    for (size_t i = 0; i < SDL_arraysize(pairs); i++)
        if (pairs[i] == format) return pairs[i ^ 1];
    return SDL_PIXELFORMAT_UNKNOWN;
}

RASTERBOB_SDL_INLINE rasterbob_color rasterbob_sdl_swapped_color(rasterbob_color color) {
    return (color & 0xff00ff00) | (color & 0xff) << 16 | (color >> 16 & 0xff);
}

// A format that stores every bit of such pixels, for fills.
RASTERBOB_SDL_INLINE rasterbob_format rasterbob_sdl_raw(Uint32 format) {
    if (SDL_ISPIXELFORMAT_FOURCC(format)) return 0;
    switch (RASTERBOB_SDL_SIZE(format)) {
    case 4: return RASTERBOB_FORMAT_BGRA8888;
    case 3: return RASTERBOB_FORMAT_BGR888;
    case 2: return RASTERBOB_FORMAT_RGB565;
    case 1: return SDL_BITSPERPIXEL(format) == 8 ? RASTERBOB_FORMAT_INDEXED8 : 0;
    default: return 0;
    }
}

// A colour that is stored as this pixel, in a raw or an opaque format.
RASTERBOB_SDL_INLINE rasterbob_color rasterbob_sdl_color_of(rasterbob_format format, Uint32 pixel) {
    rasterbob_color of565 = 0xff000000 | (pixel & 0xf800) << 8 | (pixel & 0x7e0) << 5 | (pixel & 0x1f) << 3;
    rasterbob_color of555 = 0xff000000 | (pixel & 0x7c00) << 9 | (pixel & 0x3e0) << 6 | (pixel & 0x1f) << 3;
    switch (format) {
    case RASTERBOB_FORMAT_BGRA8888:
    case RASTERBOB_FORMAT_INDEXED8: return pixel;
    case RASTERBOB_FORMAT_RGB565: return of565;
    case RASTERBOB_FORMAT_BGR565: return rasterbob_sdl_swapped_color(of565);
    case RASTERBOB_FORMAT_RGB555: return of555;
    case RASTERBOB_FORMAT_BGR555: return rasterbob_sdl_swapped_color(of555);
    case RASTERBOB_FORMAT_RGBX8888:
    case RASTERBOB_FORMAT_RGB888: return rasterbob_sdl_swapped_color(0xff000000 | pixel);
    default: return 0xff000000 | pixel;
    }
}

// Whether a pixel has only bits that count. SDL's loops differ over what they make of others.
RASTERBOB_SDL_INLINE bool rasterbob_sdl_fits(Uint32 format, Uint32 pixel) {
    bool is_padded = format == SDL_PIXELFORMAT_XRGB8888 || format == SDL_PIXELFORMAT_XBGR8888;
    return (uint64_t)pixel >> (is_padded ? 24 : SDL_BITSPERPIXEL(format)) == 0;
}

#endif
