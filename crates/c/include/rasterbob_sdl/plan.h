// Part of rasterbob_sdl.h: the formats and the look that draw as SDL does. MIT OR Apache-2.0.
//
// SDL composites onto a target with alpha as if that were premultiplied, and ignores a source's
// alpha in some modes. Viewing the same bytes in another format gives each of those meanings.
#ifndef RASTERBOB_SDL_PLAN_H
#define RASTERBOB_SDL_PLAN_H

#include "format.h"

typedef struct {
    rasterbob_format from, to;
    rasterbob_look look;
    // If not zero, the colour bits of a source with alpha. SDL compares only those with its key, which
    // rasterbob does not: keyed pixels must be cleared beforehand.
    Uint32 key_bits;
    // Whether both formats are viewed with red and blue exchanged, and so colours must be.
    bool is_swapped;
} rasterbob_sdl_plan;

// Chooses the formats and the blend, leaving a format zero if there is none. Returns the opacity.
RASTERBOB_SDL_INLINE Uint8 rasterbob_sdl_choose_mode(rasterbob_sdl_views source, rasterbob_sdl_views target,
                                                     const rasterbob_sdl_paint *paint, rasterbob_sdl_plan *plan) {
    bool source_is_opaque = source.straight == source.opaque, target_is_opaque = target.straight == target.opaque;
    // SDL's modes that add or multiply keep the target's alpha, where ours add to it.
    rasterbob_format opaque_target = target_is_opaque ? target.opaque : 0;
    // SDL modulates a premultiplied source's alpha without its colour.
    rasterbob_format premultiplied_source = paint->alpha == 255 ? source.premultiplied : 0;

    plan->from = source.straight;
    plan->to = target.premultiplied;
    switch (paint->mode) {
    case SDL_BLENDMODE_BLEND: return paint->alpha;
    case SDL_BLENDMODE_NONE:
        if (target_is_opaque || (source_is_opaque && paint->alpha == 255)) {
            plan->from = source.opaque;
            if (!plan->to) plan->to = target.straight;
        } else {
            plan->look.blend = RASTERBOB_BLEND_REPLACE;
            plan->to = paint->is_keyed || rasterbob_sdl_is_modulated(paint) ? 0 : target.straight;
        }
        return 255;
    case SDL_BLENDMODE_ADD:
        plan->look.blend = RASTERBOB_BLEND_ADD;
        plan->to = opaque_target;
        return paint->alpha;
    case SDL_BLENDMODE_MOD:
        plan->look.blend = RASTERBOB_BLEND_MULTIPLY;
        plan->from = source.opaque;
        plan->to = opaque_target;
        return 255;
#if SDL_MAJOR_VERSION == 3
    case SDL_BLENDMODE_BLEND_PREMULTIPLIED: plan->from = premultiplied_source; return 255;
    case SDL_BLENDMODE_ADD_PREMULTIPLIED:
        plan->look.blend = RASTERBOB_BLEND_ADD;
        plan->from = source.premultiplied;
        plan->to = opaque_target;
        return 255;
#endif
    case SDL_BLENDMODE_MUL:
        plan->look.blend = RASTERBOB_BLEND_MULTIPLY;
        plan->from = premultiplied_source;
        plan->to = opaque_target;
        return 255;
    default: plan->to = 0; return 255;
    }
}

// Returns false if rasterbob cannot do it. An indexed source still needs its palette.
RASTERBOB_SDL_INLINE bool rasterbob_sdl_make_plan(Uint32 from, Uint32 to, const rasterbob_sdl_paint *paint,
                                                  rasterbob_sdl_plan *plan) {
    const rasterbob_look plain = {sizeof plain, 0, RASTERBOB_BLEND_OVER, 0, 0, 0, 0, 0, NULL, 0, NULL};
    plan->look = plain;
    plan->key_bits = 0;
    // We lack BGRA8888, and our XBGR8888 is padded with ones, which SDL's keys would not match.
    plan->is_swapped =
        to == SDL_PIXELFORMAT_XBGR8888 || to == SDL_PIXELFORMAT_BGRA8888 || from == SDL_PIXELFORMAT_BGRA8888;
    if (plan->is_swapped) {
        from = rasterbob_sdl_swapped_format(from);
        to = rasterbob_sdl_swapped_format(to);
        if (to == SDL_PIXELFORMAT_XBGR8888) return false;
    }
    rasterbob_sdl_views source = rasterbob_sdl_views_of(from);
    Uint32 opacity = rasterbob_sdl_choose_mode(source, rasterbob_sdl_views_of(to), paint, plan);
    if (!plan->from || !plan->to) return false;
    // The versions of SDL differ over how a palette is blended.
    if (from == SDL_PIXELFORMAT_INDEX8 ? paint->mode != SDL_BLENDMODE_NONE || rasterbob_sdl_is_modulated(paint)
                                       : to == SDL_PIXELFORMAT_INDEX8)
        return false;

    rasterbob_color tint = opacity << 24 | (Uint32)paint->red << 16 | (Uint32)paint->green << 8 | paint->blue;
    if (tint != 0xffffffff) {
        plan->look.flags |= RASTERBOB_LOOK_TINTED;
        plan->look.tint = plan->is_swapped ? rasterbob_sdl_swapped_color(tint) : tint;
    }
    if (!paint->is_keyed) return true;
    if (plan->from == source.opaque) {
        plan->look.flags |= RASTERBOB_LOOK_KEYED;
        plan->look.key = rasterbob_sdl_color_of(plan->from, paint->key);
        return rasterbob_sdl_fits(from, paint->key);
    }
    plan->key_bits = from == SDL_PIXELFORMAT_RGBA8888 ? 0xffffff00 : 0x00ffffff;
    plan->look.key = paint->key & plan->key_bits;
    return RASTERBOB_SDL_SIZE(from) == 4;
}

// Gives the plan for an indexed source its palette, which goes in `colors`.
static inline bool rasterbob_sdl_add_palette(SDL_Surface *source, SDL_Surface *target, rasterbob_color colors[256],
                                             rasterbob_sdl_plan *plan) {
    const SDL_Palette *palette = RASTERBOB_SDL_PALETTE(source);
    if (!palette || palette->ncolors < 1 || palette->ncolors > 256) return false;
    size_t count = (size_t)palette->ncolors;
    if (plan->to == RASTERBOB_FORMAT_INDEXED8) {
        // Otherwise SDL matches colours.
        const SDL_Palette *other = RASTERBOB_SDL_PALETTE(target);
        return other == palette || (other && other->ncolors == palette->ncolors &&
                                    !memcmp(other->colors, palette->colors, count * sizeof(SDL_Color)));
    }
    memcpy(colors, palette->colors, count * sizeof(SDL_Color));
    memset(colors + count, 255, (256 - count) * sizeof(SDL_Color));
    rasterbob_color all = 0xffffffff;
    for (size_t i = 0; i < 256; i++) {
        all &= colors[i];
        colors[i] = 0xff000000 | (plan->is_swapped ? colors[i] : rasterbob_sdl_swapped_color(colors[i]));
    }
    plan->look.palette = colors;
    plan->look.palette_count = count;
    return all >> 24 == 255 || !SDL_ISPIXELFORMAT_ALPHA(RASTERBOB_SDL_FORMAT(target));
}

#endif
