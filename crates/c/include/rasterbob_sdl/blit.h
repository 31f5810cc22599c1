// Part of rasterbob_sdl.h: unscaled blits, fills and conversions. MIT OR Apache-2.0.
//
// A function named `try` returns false, having touched nothing, if the call is left to SDL.
#ifndef RASTERBOB_SDL_BLIT_H
#define RASTERBOB_SDL_BLIT_H

#include "speed.h"

// Draws a 32-bit source through the stack, a tile at a time, with its keyed pixels cleared.
static inline bool rasterbob_sdl_blit_unkeyed(const rasterbob_view *target, const rasterbob_view *source,
                                              const rasterbob_sdl_plan *plan) {
    // Compilers vectorise a loop of a fixed length even at -O2.
    enum { GROUP = 4, TILE = 2048 };
    Uint32 tile[TILE];
    const Uint32 bits = plan->key_bits, key = plan->look.key;
    for (int left = 0; left < source->width; left += TILE) {
        int width = SDL_min(source->width - left, TILE), rows = TILE / width;
        for (int top = 0; top < source->height; top += rows) {
            int height = SDL_min(source->height - top, rows);
            for (int y = 0; y < height; y++) {
                const char *from = (const char *)source->pixels + (top + y) * source->pitch + 4 * left;
                Uint32 *to = tile + y * width, group[GROUP];
                int x = 0;
                for (; x + GROUP <= width; x += GROUP) {
                    memcpy(group, from + 4 * x, sizeof group);
                    for (int i = 0; i < GROUP; i++) to[x + i] = (group[i] & bits) == key ? 0 : group[i];
                }
                for (; x < width; x++) {
                    memcpy(group, from + 4 * x, sizeof *group);
                    to[x] = (*group & bits) == key ? 0 : *group;
                }
            }
            rasterbob_view part = rasterbob_sdl_pixels(source->format, tile, 4 * width, width, height);
            if (rasterbob_blit(target, &part, &plan->look, target->x + left, target->y + top)) return false;
        }
    }
    return true;
}

// The two rectangles are of one size, and lie within their surfaces.
RASTERBOB_SDL_INLINE bool rasterbob_sdl_try_plan(SDL_Surface *source, SDL_Rect from, SDL_Surface *target, SDL_Rect to,
                                                 rasterbob_sdl_plan *plan) {
    rasterbob_color colors[256];
    if (plan->from == RASTERBOB_FORMAT_INDEXED8 && !rasterbob_sdl_add_palette(source, target, colors, plan))
        return false;
    rasterbob_view read = rasterbob_sdl_part(source, plan->from, from);
    rasterbob_view written = rasterbob_sdl_part(target, plan->to, to);
    if (plan->key_bits) return rasterbob_sdl_blit_unkeyed(&written, &read, plan);
    return rasterbob_blit(&written, &read, &plan->look, to.x, to.y) == RASTERBOB_OK;
}

// Clips a run along one axis to the source's pixels and to the target's clip.
RASTERBOB_SDL_INLINE void rasterbob_sdl_clip_run(int *from, int *to, int *length, int source_length, int clip_start,
                                                 int clip_length) {
    int64_t first = SDL_max(-(int64_t)*from, (int64_t)clip_start - *to);
    int64_t end = SDL_min((int64_t)source_length - *from, (int64_t)clip_start + clip_length - *to);
    first = SDL_max(first, 0);
    end = SDL_min(end, *length);
    *length = first < end ? (int)(end - first) : 0;
    if (first >= end) return;
    *from = (int)(*from + first);
    *to = (int)(*to + first);
}

// `drawn` gets the pixels that were drawn, or an empty rectangle at `at`.
static inline bool rasterbob_sdl_try_blit(SDL_Surface *source, const SDL_Rect *part, SDL_Surface *target,
                                          const SDL_Rect *at, SDL_Rect *drawn) {
    if (!rasterbob_sdl_is_open(source) || !rasterbob_sdl_is_open(target)) return false;
    SDL_Rect from = part ? *part : rasterbob_sdl_bounds(source), clip = rasterbob_sdl_clip_of(target);
    SDL_Rect to = {at ? at->x : 0, at ? at->y : 0, 0, 0};
    *drawn = to;
    rasterbob_sdl_clip_run(&from.x, &to.x, &from.w, source->w, clip.x, clip.w);
    rasterbob_sdl_clip_run(&from.y, &to.y, &from.h, source->h, clip.y, clip.h);
    if (!from.w || !from.h) return true;
    to.w = from.w;
    to.h = from.h;
    *drawn = to;

    Uint32 from_format = RASTERBOB_SDL_FORMAT(source), to_format = RASTERBOB_SDL_FORMAT(target);
    rasterbob_sdl_paint paint;
    rasterbob_sdl_plan plan;
    rasterbob_sdl_read_paint(source, &paint);
    return rasterbob_sdl_gains(rasterbob_sdl_area(to), rasterbob_sdl_min_blit(from_format, to_format, &paint)) &&
           source != target && !rasterbob_sdl_uses_rle(source, &paint) && RASTERBOB_SDL_IS_SRGB(source) &&
           RASTERBOB_SDL_IS_SRGB(target) && rasterbob_sdl_make_plan(from_format, to_format, &paint, &plan) &&
           rasterbob_sdl_try_plan(source, from, target, to, &plan);
}

// The test that is inlined into every blit's caller.
RASTERBOB_SDL_INLINE bool rasterbob_sdl_is_tiny(const SDL_Surface *source, const SDL_Rect *part) {
    return !source || rasterbob_sdl_area(part ? *part : rasterbob_sdl_bounds(source)) <= RASTERBOB_SDL_TINY;
}

static inline bool rasterbob_sdl_fill(SDL_Surface *target, const SDL_Rect *rects, int count, Uint32 pixel) {
    Uint32 format = RASTERBOB_SDL_FORMAT(target);
    rasterbob_format raw = rasterbob_sdl_raw(format);
    SDL_Rect clip = rasterbob_sdl_clip_of(target);
    // SDL smears the bits that do not fit over some of the pixels.
    if (!raw || (uint64_t)pixel >> 8 * RASTERBOB_SDL_SIZE(format) || clip.w <= 0 || clip.h <= 0) return false;
    rasterbob_view view = rasterbob_sdl_part(target, raw, clip);
    rasterbob_color color = rasterbob_sdl_color_of(raw, pixel);
    for (int i = 0; i < count; i++)
        if (rasterbob_fill(&view, rasterbob_sdl_rect(rects[i]), color, RASTERBOB_BLEND_REPLACE)) return false;
    return true;
}

// The first rectangle's size stands for them all.
RASTERBOB_SDL_INLINE bool rasterbob_sdl_try_fill(SDL_Surface *target, const SDL_Rect *rects, int count, Uint32 pixel) {
    return rects && count > 0 && rasterbob_sdl_is_open(target) &&
           rasterbob_sdl_gains(rasterbob_sdl_area(*rects), rasterbob_sdl_min_fill(RASTERBOB_SDL_FORMAT(target))) &&
           rasterbob_sdl_fill(target, rects, count, pixel);
}

static inline bool rasterbob_sdl_try_convert_pixels(int width, int height, Uint32 from, const void *source,
                                                    int source_pitch, Uint32 to, void *target, int target_pitch) {
    rasterbob_sdl_paint paint = rasterbob_sdl_plain_paint();
    rasterbob_sdl_plan plan;
    if (from == to || from == SDL_PIXELFORMAT_INDEX8 || width <= 0 || height <= 0 ||
        !rasterbob_sdl_gains((int64_t)width * height, rasterbob_sdl_min_store(from, to, false)) ||
        !rasterbob_sdl_make_plan(from, to, &paint, &plan))
        return false;
    rasterbob_view read = rasterbob_sdl_pixels(plan.from, source, source_pitch, width, height);
    rasterbob_view written = rasterbob_sdl_pixels(plan.to, target, target_pitch, width, height);
    return rasterbob_blit(&written, &read, &plan.look, 0, 0) == RASTERBOB_OK;
}

// Gives a converted surface the settings that SDL would.
static inline void rasterbob_sdl_inherit(SDL_Surface *source, const rasterbob_sdl_paint *paint, SDL_Surface *copy) {
    SDL_Rect clip = rasterbob_sdl_clip_of(source);
    bool blends = SDL_ISPIXELFORMAT_ALPHA(RASTERBOB_SDL_FORMAT(copy));
#if SDL_MAJOR_VERSION == 2
    RASTERBOB_SDL(SetClipRect)(copy, &clip);
#else
    RASTERBOB_SDL(SetSurfaceClipRect)(copy, &clip);
    RASTERBOB_SDL(CopyProperties)(RASTERBOB_SDL(GetSurfaceProperties)(source), RASTERBOB_SDL(GetSurfaceProperties)(copy));
#endif
    SDL_BlendMode kept = paint->mode == SDL_BLENDMODE_BLEND ? SDL_BLENDMODE_NONE : paint->mode;
    RASTERBOB_SDL(SetSurfaceBlendMode)(copy, blends || paint->alpha < 255 ? SDL_BLENDMODE_BLEND : kept);
    RASTERBOB_SDL(SetSurfaceColorMod)(copy, paint->red, paint->green, paint->blue);
    RASTERBOB_SDL(SetSurfaceAlphaMod)(copy, paint->alpha);
    RASTERBOB_SDL(SetSurfaceRLE)(copy, RASTERBOB_SDL_WANTS_RLE(source));
}

// Returns null if the call is left to SDL, as is one that must convert a key or match a palette.
static inline SDL_Surface *rasterbob_sdl_try_convert(SDL_Surface *source, Uint32 format) {
    if (!rasterbob_sdl_is_open(source) || !RASTERBOB_SDL_IS_SRGB(source)) return NULL;
    rasterbob_sdl_paint paint, plain = rasterbob_sdl_plain_paint();
    rasterbob_sdl_plan plan;
    SDL_Rect all = rasterbob_sdl_bounds(source);
    rasterbob_sdl_read_paint(source, &paint);
    if (!rasterbob_sdl_gains(rasterbob_sdl_area(all), rasterbob_sdl_min_convert(RASTERBOB_SDL_FORMAT(source), format)) ||
        paint.is_keyed || !rasterbob_sdl_make_plan(RASTERBOB_SDL_FORMAT(source), format, &plain, &plan))
        return NULL;
#if SDL_MAJOR_VERSION == 2
    // SDL 2 and sdl2-compat give a surface that gains alpha different modes.
    if (SDL_ISPIXELFORMAT_ALPHA(format) && !source->format->Amask) return NULL;
    SDL_Surface *copy = RASTERBOB_SDL(CreateRGBSurfaceWithFormat)(0, all.w, all.h, 0, format);
    void (SDLCALL *destroy)(SDL_Surface *) = RASTERBOB_SDL(FreeSurface);
#else
    if (RASTERBOB_SDL(SurfaceHasAlternateImages)(source)) return NULL;
    SDL_Surface *copy = RASTERBOB_SDL(CreateSurface)(all.w, all.h, (SDL_PixelFormat)format);
    void (SDLCALL *destroy)(SDL_Surface *) = RASTERBOB_SDL(DestroySurface);
#endif
    if (copy && rasterbob_sdl_try_plan(source, all, copy, all, &plan)) {
        rasterbob_sdl_inherit(source, &paint, copy);
        return copy;
    }
    destroy(copy);
    return NULL;
}

#endif
