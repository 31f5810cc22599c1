// SDL's surface calls, drawn by rasterbob. For SDL 2.0.16 and later, and SDL 3. MIT OR Apache-2.0.
//
// Include it after SDL.h, and link with rasterbob. Each function takes the arguments of SDL's of the
// same name, and means and returns the same. What rasterbob cannot do, or does no faster, goes to SDL,
// and so does every call that must fail. With RASTERBOB_SDL_REPLACE defined, SDL's names stand for these.
#ifndef RASTERBOB_SDL_H
#define RASTERBOB_SDL_H

#if !defined(SDL_MAJOR_VERSION) || SDL_MAJOR_VERSION < 2 || SDL_MAJOR_VERSION > 3
#error "Include SDL.h, of SDL 2 or 3, before rasterbob_sdl.h"
#elif !SDL_VERSION_ATLEAST(2, 0, 16)
#error "rasterbob_sdl.h needs SDL 2.0.16 or later"
#endif

#include <rasterbob.h>
#include <stdbool.h>
#include <string.h>

#include "rasterbob_sdl/stretch.h"

// A surface, narrowed to its clip rectangle, as a target for the rest of rasterbob.h. Its alpha is
// premultiplied where rasterbob has such a format, since that is how SDL draws on it. Lock the
// surface first if SDL_MUSTLOCK says so. If rasterbob lacks its format, calls return RASTERBOB_BAD_FORMAT.
static inline rasterbob_view rasterbob_sdl_target(SDL_Surface *surface) {
    if (!surface || !surface->pixels) return rasterbob_sdl_pixels(RASTERBOB_FORMAT_XRGB8888, NULL, 0, 0, 0);
    rasterbob_sdl_views views = rasterbob_sdl_views_of(RASTERBOB_SDL_FORMAT(surface));
    SDL_Rect clip = rasterbob_sdl_clip_of(surface), nothing = {0, 0, 0, 0};
    return rasterbob_sdl_part(surface, views.premultiplied ? views.premultiplied : views.straight,
                              clip.w > 0 && clip.h > 0 ? clip : nothing);
}

#if SDL_MAJOR_VERSION == 2

static inline int rasterbob_SDL_BlitSurface(SDL_Surface *src, const SDL_Rect *srcrect, SDL_Surface *dst,
                                            SDL_Rect *dstrect) {
    SDL_Rect drawn;
    if (rasterbob_sdl_is_tiny(src, srcrect) || !rasterbob_sdl_try_blit(src, srcrect, dst, dstrect, &drawn))
        return RASTERBOB_SDL(UpperBlit)(src, srcrect, dst, dstrect);
    if (dstrect) *dstrect = drawn;
    return 0;
}

static inline int rasterbob_SDL_BlitScaled(SDL_Surface *src, const SDL_Rect *srcrect, SDL_Surface *dst,
                                           SDL_Rect *dstrect) {
    SDL_Rect drawn;
    if (!rasterbob_sdl_try_stretch(src, srcrect, dst, dstrect, RASTERBOB_FILTER_NEAREST, &drawn))
        return RASTERBOB_SDL(UpperBlitScaled)(src, srcrect, dst, dstrect);
    if (dstrect) *dstrect = drawn;
    return 0;
}

static inline int rasterbob_SDL_FillRect(SDL_Surface *dst, const SDL_Rect *rect, Uint32 color) {
    const SDL_Rect all = {0, 0, SDL_MAX_SINT32, SDL_MAX_SINT32};
    return rasterbob_sdl_try_fill(dst, rect ? rect : &all, 1, color) ? 0 : RASTERBOB_SDL(FillRect)(dst, rect, color);
}

static inline int rasterbob_SDL_FillRects(SDL_Surface *dst, const SDL_Rect *rects, int count, Uint32 color) {
    return rasterbob_sdl_try_fill(dst, rects, count, color) ? 0 : RASTERBOB_SDL(FillRects)(dst, rects, count, color);
}

static inline SDL_Surface *rasterbob_SDL_ConvertSurface(SDL_Surface *src, const SDL_PixelFormat *fmt, Uint32 flags) {
    SDL_Surface *copy = NULL;
    // SDL goes by the masks, and some programs fill in nothing else.
    if (fmt && !fmt->palette && !flags)
        copy = rasterbob_sdl_try_convert(
            src, RASTERBOB_SDL(MasksToPixelFormatEnum)(fmt->BitsPerPixel, fmt->Rmask, fmt->Gmask, fmt->Bmask, fmt->Amask));
    return copy ? copy : RASTERBOB_SDL(ConvertSurface)(src, fmt, flags);
}

static inline SDL_Surface *rasterbob_SDL_ConvertSurfaceFormat(SDL_Surface *src, Uint32 pixel_format, Uint32 flags) {
    SDL_Surface *copy = flags ? NULL : rasterbob_sdl_try_convert(src, pixel_format);
    return copy ? copy : RASTERBOB_SDL(ConvertSurfaceFormat)(src, pixel_format, flags);
}

static inline int rasterbob_SDL_ConvertPixels(int width, int height, Uint32 src_format, const void *src, int src_pitch,
                                              Uint32 dst_format, void *dst, int dst_pitch) {
    if (rasterbob_sdl_try_convert_pixels(width, height, src_format, src, src_pitch, dst_format, dst, dst_pitch))
        return 0;
    return RASTERBOB_SDL(ConvertPixels)(width, height, src_format, src, src_pitch, dst_format, dst, dst_pitch);
}

#ifdef RASTERBOB_SDL_REPLACE
// SDL's header makes SDL_BlitSurface and SDL_BlitScaled stand for the first two.
#define SDL_UpperBlit rasterbob_SDL_BlitSurface
#define SDL_UpperBlitScaled rasterbob_SDL_BlitScaled
#define SDL_FillRect rasterbob_SDL_FillRect
#define SDL_FillRects rasterbob_SDL_FillRects
#define SDL_ConvertSurface rasterbob_SDL_ConvertSurface
#define SDL_ConvertSurfaceFormat rasterbob_SDL_ConvertSurfaceFormat
#define SDL_ConvertPixels rasterbob_SDL_ConvertPixels
#endif

#else

static inline bool rasterbob_SDL_BlitSurface(SDL_Surface *src, const SDL_Rect *srcrect, SDL_Surface *dst,
                                             const SDL_Rect *dstrect) {
    SDL_Rect drawn;
    return (!rasterbob_sdl_is_tiny(src, srcrect) && rasterbob_sdl_try_blit(src, srcrect, dst, dstrect, &drawn)) ||
           RASTERBOB_SDL(BlitSurface)(src, srcrect, dst, dstrect);
}

static inline bool rasterbob_SDL_BlitSurfaceScaled(SDL_Surface *src, const SDL_Rect *srcrect, SDL_Surface *dst,
                                                   const SDL_Rect *dstrect, SDL_ScaleMode scaleMode) {
    SDL_Rect drawn;
    bool is_linear = scaleMode == SDL_SCALEMODE_LINEAR;
    rasterbob_filter filter = is_linear ? RASTERBOB_FILTER_BILINEAR : RASTERBOB_FILTER_NEAREST;
    return ((is_linear || scaleMode == SDL_SCALEMODE_NEAREST) &&
            rasterbob_sdl_try_stretch(src, srcrect, dst, dstrect, filter, &drawn)) ||
           RASTERBOB_SDL(BlitSurfaceScaled)(src, srcrect, dst, dstrect, scaleMode);
}

static inline bool rasterbob_SDL_FillSurfaceRect(SDL_Surface *dst, const SDL_Rect *rect, Uint32 color) {
    const SDL_Rect all = {0, 0, SDL_MAX_SINT32, SDL_MAX_SINT32};
    return rasterbob_sdl_try_fill(dst, rect ? rect : &all, 1, color) || RASTERBOB_SDL(FillSurfaceRect)(dst, rect, color);
}

static inline bool rasterbob_SDL_FillSurfaceRects(SDL_Surface *dst, const SDL_Rect *rects, int count, Uint32 color) {
    return rasterbob_sdl_try_fill(dst, rects, count, color) || RASTERBOB_SDL(FillSurfaceRects)(dst, rects, count, color);
}

static inline SDL_Surface *rasterbob_SDL_ConvertSurface(SDL_Surface *surface, SDL_PixelFormat format) {
    SDL_Surface *copy = rasterbob_sdl_try_convert(surface, (Uint32)format);
    return copy ? copy : RASTERBOB_SDL(ConvertSurface)(surface, format);
}

static inline bool rasterbob_SDL_ConvertPixels(int width, int height, SDL_PixelFormat src_format, const void *src,
                                               int src_pitch, SDL_PixelFormat dst_format, void *dst, int dst_pitch) {
    return rasterbob_sdl_try_convert_pixels(width, height, (Uint32)src_format, src, src_pitch, (Uint32)dst_format, dst,
                                            dst_pitch) ||
           RASTERBOB_SDL(ConvertPixels)(width, height, src_format, src, src_pitch, dst_format, dst, dst_pitch);
}

#ifdef RASTERBOB_SDL_REPLACE
#define SDL_BlitSurface rasterbob_SDL_BlitSurface
#define SDL_BlitSurfaceScaled rasterbob_SDL_BlitSurfaceScaled
#define SDL_FillSurfaceRect rasterbob_SDL_FillSurfaceRect
#define SDL_FillSurfaceRects rasterbob_SDL_FillSurfaceRects
#define SDL_ConvertSurface rasterbob_SDL_ConvertSurface
#define SDL_ConvertPixels rasterbob_SDL_ConvertPixels
#endif

#endif
#endif
