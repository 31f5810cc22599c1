// Part of rasterbob_sdl.h: reading a surface, alike in SDL 2 and 3. MIT OR Apache-2.0.
#ifndef RASTERBOB_SDL_SURFACE_H
#define RASTERBOB_SDL_SURFACE_H

// One of SDL's own functions. The library to preload, which has taken their names, looks them up.
#ifndef RASTERBOB_SDL
#define RASTERBOB_SDL(name) SDL_##name
#endif

// A small call's time is mostly in handing structs from one step to the next.
#ifdef __GNUC__
#define RASTERBOB_SDL_INLINE static inline __attribute__((always_inline))
#else
#define RASTERBOB_SDL_INLINE static inline
#endif

// The bytes in a pixel of a format that is not a FourCC.
#define RASTERBOB_SDL_SIZE(format) ((format) & 255)

// A source's settings, as SDL applies them.
typedef struct {
    SDL_BlendMode mode;
    Uint8 red, green, blue, alpha;
    bool is_keyed;
    Uint32 key;
} rasterbob_sdl_paint;

#if SDL_MAJOR_VERSION == 2

#define RASTERBOB_SDL_KEY(surface, key) \
    (RASTERBOB_SDL(HasColorKey)(surface) && RASTERBOB_SDL(GetColorKey)(surface, key) == 0)
#define RASTERBOB_SDL_WANTS_RLE(surface) RASTERBOB_SDL(HasSurfaceRLE)(surface)
#define RASTERBOB_SDL_FORMAT(surface) ((surface)->format->format)
#define RASTERBOB_SDL_PALETTE(surface) ((surface)->format->palette)
#define RASTERBOB_SDL_IS_SRGB(surface) true

// Whether its pixels may be used as they lie: it is neither locked nor run-length encoded,
// and the program has not hidden its alpha by clearing the mask.
RASTERBOB_SDL_INLINE bool rasterbob_sdl_is_open(const SDL_Surface *surface) {
    return surface && surface->pixels && !surface->locked && !SDL_MUSTLOCK(surface) &&
           (surface->format->Amask || !SDL_ISPIXELFORMAT_ALPHA(surface->format->format));
}

RASTERBOB_SDL_INLINE SDL_Rect rasterbob_sdl_clip_of(SDL_Surface *surface) { return surface->clip_rect; }

#else

#define RASTERBOB_SDL_KEY(surface, key) \
    (RASTERBOB_SDL(SurfaceHasColorKey)(surface) && RASTERBOB_SDL(GetSurfaceColorKey)(surface, key))
#define RASTERBOB_SDL_WANTS_RLE(surface) RASTERBOB_SDL(SurfaceHasRLE)(surface)
#define RASTERBOB_SDL_FORMAT(surface) ((Uint32)(surface)->format)
#define RASTERBOB_SDL_PALETTE(surface) RASTERBOB_SDL(GetSurfacePalette)(surface)
#define RASTERBOB_SDL_IS_SRGB(surface) (RASTERBOB_SDL(GetSurfaceColorspace)(surface) == SDL_COLORSPACE_SRGB)

RASTERBOB_SDL_INLINE bool rasterbob_sdl_is_open(const SDL_Surface *surface) {
    return surface && surface->pixels && !(surface->flags & (SDL_SURFACE_LOCKED | SDL_SURFACE_LOCK_NEEDED));
}

RASTERBOB_SDL_INLINE SDL_Rect rasterbob_sdl_clip_of(SDL_Surface *surface) {
    SDL_Rect clip = {0, 0, 0, 0};
    RASTERBOB_SDL(GetSurfaceClipRect)(surface, &clip);
    return clip;
}

#endif

RASTERBOB_SDL_INLINE rasterbob_sdl_paint rasterbob_sdl_plain_paint(void) {
    rasterbob_sdl_paint paint = {SDL_BLENDMODE_NONE, 255, 255, 255, 255, false, 0};
    return paint;
}

RASTERBOB_SDL_INLINE void rasterbob_sdl_read_paint(SDL_Surface *surface, rasterbob_sdl_paint *paint) {
    *paint = rasterbob_sdl_plain_paint();
    RASTERBOB_SDL(GetSurfaceBlendMode)(surface, &paint->mode);
    RASTERBOB_SDL(GetSurfaceColorMod)(surface, &paint->red, &paint->green, &paint->blue);
    RASTERBOB_SDL(GetSurfaceAlphaMod)(surface, &paint->alpha);
    paint->is_keyed = RASTERBOB_SDL_KEY(surface, &paint->key);
    // An opaque source covers what it is blended with.
    Uint32 format = RASTERBOB_SDL_FORMAT(surface);
    if (paint->mode == SDL_BLENDMODE_BLEND && paint->alpha == 255 && !SDL_ISPIXELFORMAT_ALPHA(format) &&
        !SDL_ISPIXELFORMAT_INDEXED(format))
        paint->mode = SDL_BLENDMODE_NONE;
}

RASTERBOB_SDL_INLINE bool rasterbob_sdl_is_tinted(const rasterbob_sdl_paint *paint) {
    return (paint->red & paint->green & paint->blue) != 255;
}

RASTERBOB_SDL_INLINE bool rasterbob_sdl_is_modulated(const rasterbob_sdl_paint *paint) {
    return rasterbob_sdl_is_tinted(paint) || paint->alpha != 255;
}

RASTERBOB_SDL_INLINE SDL_Rect rasterbob_sdl_bounds(const SDL_Surface *surface) {
    SDL_Rect bounds = {0, 0, surface->w, surface->h};
    return bounds;
}

RASTERBOB_SDL_INLINE int64_t rasterbob_sdl_area(SDL_Rect rect) { return (int64_t)rect.w * rect.h; }

RASTERBOB_SDL_INLINE rasterbob_rect rasterbob_sdl_rect(SDL_Rect rect) {
    rasterbob_rect same = {rect.x, rect.y, rect.w, rect.h};
    return same;
}

RASTERBOB_SDL_INLINE rasterbob_view rasterbob_sdl_pixels(rasterbob_format format, const void *pixels, int pitch,
                                                         int width, int height) {
    rasterbob_view view = {sizeof view, format, (void *)(uintptr_t)pixels, pitch, width, height, 0, 0, NULL};
    return view;
}

// The part, which lies within the surface, keeps its coordinates.
RASTERBOB_SDL_INLINE rasterbob_view rasterbob_sdl_part(const SDL_Surface *surface, rasterbob_format format,
                                                       SDL_Rect part) {
    ptrdiff_t size = (ptrdiff_t)RASTERBOB_SDL_SIZE(RASTERBOB_SDL_FORMAT(surface));
    const char *corner = (const char *)surface->pixels + (ptrdiff_t)part.y * surface->pitch + part.x * size;
    rasterbob_view view = rasterbob_sdl_pixels(format, corner, surface->pitch, part.w, part.h);
    view.x = part.x;
    view.y = part.y;
    return view;
}

#endif
