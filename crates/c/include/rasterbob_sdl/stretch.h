// Part of rasterbob_sdl.h: scaled blits. MIT OR Apache-2.0.
#ifndef RASTERBOB_SDL_STRETCH_H
#define RASTERBOB_SDL_STRETCH_H

#include "blit.h"

// SDL steps through a source in 16.16 fixed point, and refuses or overflows past this.
#define RASTERBOB_SDL_MAX_SIDE 32767

RASTERBOB_SDL_INLINE bool rasterbob_sdl_contains(SDL_Rect outer, SDL_Rect inner) {
    return inner.x >= outer.x && (int64_t)inner.x + inner.w <= (int64_t)outer.x + outer.w && inner.y >= outer.y &&
           (int64_t)inner.y + inner.h <= (int64_t)outer.y + outer.h;
}

RASTERBOB_SDL_INLINE bool rasterbob_sdl_is_stretchable(SDL_Rect rect) {
    return rect.w > 0 && rect.h > 0 && rect.w <= RASTERBOB_SDL_MAX_SIDE && rect.h <= RASTERBOB_SDL_MAX_SIDE;
}

// For a number that is not negative. Adding a half could itself round up.
RASTERBOB_SDL_INLINE int rasterbob_sdl_round(double number) { return (int)number + (number - (int)number >= 0.5); }

// SDL 2 clips before it scales: it cuts from the source what would land outside, to the nearest texel.
// Returns false if nothing is left of either.
static inline bool rasterbob_sdl_clip_scaled_run(int *from, int *from_length, int *to, int *to_length, int clip_start,
                                                 int clip_length) {
    double scale = (double)*to_length / *from_length;
    double cut_before = SDL_max((double)clip_start - *to, 0);
    double cut_after = SDL_max((double)*to + *to_length - clip_start - clip_length, 0);
    if (cut_before + cut_after >= *to_length) return false;
    double start = *from + cut_before / scale, end = *from + *from_length - cut_after / scale;
    *from = rasterbob_sdl_round(start);
    *from_length = rasterbob_sdl_round(end - start);
    *to += (int)cut_before;
    *to_length -= (int)(cut_before + cut_after);
    return *from_length > 0;
}

// Whether filtering gives SDL's colours. It filters straight alpha without premultiplying, and keys
// the result; and on its way through other sizes of pixel it rounds twice.
RASTERBOB_SDL_INLINE bool rasterbob_sdl_filters_alike(const rasterbob_sdl_plan *plan) {
    return (plan->from == RASTERBOB_FORMAT_XRGB8888 || plan->from == RASTERBOB_FORMAT_RGBX8888 ||
            plan->from == RASTERBOB_FORMAT_PREMUL_BGRA8888 || plan->from == RASTERBOB_FORMAT_PREMUL_RGBA8888) &&
           !(plan->look.flags & RASTERBOB_LOOK_KEYED);
}

// As for rasterbob_sdl_try_blit.
static inline bool rasterbob_sdl_try_stretch(SDL_Surface *source, const SDL_Rect *part, SDL_Surface *target,
                                             const SDL_Rect *place, rasterbob_filter filter, SDL_Rect *drawn) {
    if (!rasterbob_sdl_is_open(source) || !rasterbob_sdl_is_open(target)) return false;
    SDL_Rect from = part ? *part : rasterbob_sdl_bounds(source), to = place ? *place : rasterbob_sdl_bounds(target);
    if (from.w == to.w && from.h == to.h)
        return !rasterbob_sdl_is_tiny(source, part) && rasterbob_sdl_try_blit(source, part, target, place, drawn);

    SDL_Rect clip = rasterbob_sdl_clip_of(target);
    if (source == target || !rasterbob_sdl_is_stretchable(from) || !rasterbob_sdl_is_stretchable(to) ||
        !rasterbob_sdl_is_stretchable(clip))
        return false;
    rasterbob_sdl_paint paint;
    rasterbob_sdl_read_paint(source, &paint);
    Uint32 from_format = RASTERBOB_SDL_FORMAT(source), to_format = RASTERBOB_SDL_FORMAT(target);
    if (!rasterbob_sdl_gains(rasterbob_sdl_area(to), rasterbob_sdl_min_stretch(from_format, to_format, &paint)) ||
        !rasterbob_sdl_contains(rasterbob_sdl_bounds(source), from))
        return false;
    if (!rasterbob_sdl_contains(clip, to)) {
#if SDL_MAJOR_VERSION == 2
        if (!rasterbob_sdl_clip_scaled_run(&from.x, &from.w, &to.x, &to.w, clip.x, clip.w) ||
            !rasterbob_sdl_clip_scaled_run(&from.y, &from.h, &to.y, &to.h, clip.y, clip.h) ||
            !rasterbob_sdl_contains(rasterbob_sdl_bounds(source), from))
            return false;
#else
        // From 3.4 on SDL scales into a surface of its own and clips that, as a rasterbob clip does.
        // That surface has lost the key's value.
        if (paint.is_keyed || RASTERBOB_SDL(GetVersion)() < SDL_VERSIONNUM(3, 4, 0)) return false;
#endif
    }
    *drawn = to;

    rasterbob_sdl_plan plan;
    if (!RASTERBOB_SDL_IS_SRGB(source) || !RASTERBOB_SDL_IS_SRGB(target) ||
        !rasterbob_sdl_make_plan(from_format, to_format, &paint, &plan) || plan.key_bits ||
        plan.from == RASTERBOB_FORMAT_INDEXED8)
        return false;
    // In a copy SDL filters each channel alone, as we do premultiplied ones.
    if (plan.look.blend == RASTERBOB_BLEND_REPLACE && plan.from == plan.to) {
        rasterbob_format premultiplied = rasterbob_sdl_views_of(from_format).premultiplied;
        if (premultiplied) plan.from = plan.to = premultiplied;
    }
    if (filter != RASTERBOB_FILTER_NEAREST && !rasterbob_sdl_filters_alike(&plan)) return false;
    plan.look.filter = filter;
    rasterbob_view read = rasterbob_sdl_part(source, plan.from, from);
    rasterbob_view written = rasterbob_sdl_part(target, plan.to, clip);
    return rasterbob_stretch(&written, &read, &plan.look, rasterbob_sdl_rect(to)) == RASTERBOB_OK;
}

#endif
