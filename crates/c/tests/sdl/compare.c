// rasterbob_sdl.h beside SDL itself: seeded calls, over every pair of formats, every mode and every setting.
// Give a number for that many rounds, each with other seeds.

#include "surfaces.h"

// Notes whether a call's drawing was left to SDL.
static bool was_left;
static void note(const char *name) { was_left |= strstr(name, "Blit") || strstr(name, "Fill") || strstr(name, "Convert"); }
#define RASTERBOB_SDL(name) (note(#name), SDL_##name)
#define RASTERBOB_SDL_EAGERNESS 64
#include "rasterbob_sdl.h"

static char the_case[200];
static int failures;

static void check(bool holds, const char *what) {
    if (!holds && failures++ < 20) fprintf(stderr, "FAILED: %s, in %s\n", what, the_case);
}

// docs/sdl.md explains these bounds, which are in steps of the target's channel.
typedef struct {
    const char *name;
    int bound_of_bytes, bound_of_less;
    // So that the test cannot pass by leaving everything to SDL.
    int min_percent_drawn;
    int calls, drawn, worst_of_bytes, worst_of_less;
} tally;

static tally copies = {.name = "copies", .bound_of_bytes = 0, .bound_of_less = 0, .min_percent_drawn = 25};
static tally blends = {.name = "blends", .bound_of_bytes = 4, .bound_of_less = 3, .min_percent_drawn = 25};
static tally filtered = {.name = "filtered", .bound_of_bytes = 6, .bound_of_less = 2, .min_percent_drawn = 3};
static tally fills = {.name = "fills", .bound_of_bytes = 0, .bound_of_less = 0, .min_percent_drawn = 70};
static tally conversions = {.name = "conversions", .bound_of_bytes = 0, .bound_of_less = 0, .min_percent_drawn = 15};
static tally widened = {.name = "from 16 bits to another format", .bound_of_bytes = 1, .bound_of_less = 1, .min_percent_drawn = 35};

// SDL 2 widens a short channel by a table that is a level off here and there.
static tally *stored(format_code from, format_code to, tally *exact) {
    return RASTERBOB_SDL_MAJOR == 2 && SDL_BYTESPERPIXEL(from) == 2 && from != to ? &widened : exact;
}

enum { MAX_SIDE = 100 };
typedef bool pixel_flags[MAX_SIDE][MAX_SIDE];
static long pixels_compared, pixels_skipped;

// Compares ours with SDL's, and frees both.
static void compare(SDL_Surface *pair[2], tally *kind, pixel_flags skipped) {
    masks mask = masks_of(FORMAT_OF(pair[0]));
    Uint32 padding = ~(mask.of[0] | mask.of[1] | mask.of[2] | mask.of[3]);
    int of_bytes = 0, of_less = 0;
    for (int y = 0; y < pair[0]->h; y++)
        for (int x = 0; x < pair[0]->w; x++) {
            Uint32 ours = value_at(pair[0], x, y), theirs = value_at(pair[1], x, y);
            bool is_skipped = skipped && skipped[y][x];
            pixels_skipped += is_skipped;
            pixels_compared += skipped && !is_skipped;
            if (ours == theirs || is_skipped) continue;
            check(!(ours & padding), "padding stays zero, for SDL's keys");
            for (Uint32 *bits = mask.of; bits < mask.of + 4; bits++) {
                if (!*bits) continue;
                Uint32 step = *bits & -*bits;
                int apart = abs((int)((ours & *bits) / step) - (int)((theirs & *bits) / step));
                int *worst = *bits / step == 255 ? &of_bytes : &of_less;
                *worst = SDL_max(*worst, apart);
            }
        }
    check(of_bytes <= kind->bound_of_bytes && of_less <= kind->bound_of_less, "the pixels are alike");
    kind->worst_of_bytes = SDL_max(kind->worst_of_bytes, of_bytes);
    kind->worst_of_less = SDL_max(kind->worst_of_less, of_less);
    kind->calls++;
    kind->drawn += !was_left;
    SDL_DestroySurface(pair[0]);
    SDL_DestroySurface(pair[1]);
}

// One that now and then is empty, hangs over an edge, or misses.
static SDL_Rect random_rect(Uint64 *seed, int width, int height) {
    int past = random_in(seed, 0, 3) ? 0 : 12;
    SDL_Rect rect = {random_in(seed, -past, width / 3), random_in(seed, -past, height / 3), 0, 0};
    rect.w = random_in(seed, past ? -1 : width / 3, width - rect.x + past);
    rect.h = random_in(seed, past ? -1 : height / 3, height - rect.y + past);
    if (random_in(seed, 0, 30) == 0) rect.x += random_in(seed, -200, 200);
    return rect;
}

typedef enum { BLIT, NEAREST, LINEAR } scaling;

// A call's sizes and rectangles. Each of the two contestants has its own `place`, which SDL 2 writes to.
typedef struct {
    int source_width, source_height, width, height;
    SDL_Rect part, place[2], clip;
    bool has_part, has_place, has_clip;
} layout;

static layout random_layout(Uint64 *seed) {
    layout made = {0};
    made.source_width = random_in(seed, 1, 70);
    made.source_height = random_in(seed, 1, 30);
    made.width = random_in(seed, 30, 80);
    made.height = random_in(seed, 12, 30);
    made.part = random_rect(seed, made.source_width, made.source_height);
    made.place[0] = made.place[1] = random_rect(seed, made.width, made.height);
    made.clip = random_rect(seed, made.width, made.height);
    made.has_part = random_in(seed, 0, 2);
    made.has_place = random_in(seed, 0, 5);
    made.has_clip = !random_in(seed, 0, 3);
    return made;
}

// SDL's loops for a 32-bit source of constant alpha make the target opaque, and that of 3.4 spoils up
// to three columns. With an alpha channel the source goes through its general loop.
static SDL_Surface *avoid_faulty_loops(SDL_Surface *source) {
    SDL_BlendMode mode;
    Uint8 alpha;
    SDL_GetSurfaceBlendMode(source, &mode);
    SDL_GetSurfaceAlphaMod(source, &alpha);
    if (mode != SDL_BLENDMODE_BLEND || alpha == 255 || SDL_SurfaceHasColorKey(source) || pixel_size(source) != 4 ||
        SDL_ISPIXELFORMAT_ALPHA(FORMAT_OF(source)))
        return source;
    SDL_Surface *with_alpha = CONVERT(SDL_, source, SDL_PIXELFORMAT_ARGB8888);
    SDL_DestroySurface(source);
    return with_alpha;
}

static void draw_both(SDL_Surface *sources[2], SDL_Surface *targets[2], layout *at, scaling how) {
    const SDL_Rect *part = at->has_part ? &at->part : NULL;
    SDL_Rect *ours = at->has_place ? &at->place[0] : NULL, *theirs = at->has_place ? &at->place[1] : NULL;
    for (int i = 0; i < 2 && at->has_clip; i++) SDL_SetSurfaceClipRect(targets[i], &at->clip);
    was_left = false;
#define DRAW(by, i, place)                                               \
    (how == BLIT ? by##BlitSurface(sources[i], part, targets[i], place) \
                 : STRETCH(by, sources[i], part, targets[i], place, how == LINEAR))
    int result = DRAW(rasterbob_SDL_, 0, ours);
    if (!was_left) sources[1] = avoid_faulty_loops(sources[1]);
    check(result == DRAW(SDL_, 1, theirs), "the results are equal");
    // Where an empty one lies differs between releases of SDL 2.
    check(!memcmp(&at->place[0], &at->place[1], sizeof(SDL_Rect)) || (!at->place[0].w && !at->place[1].w),
          "the rectangles that were drawn are equal");
    SDL_DestroySurface(sources[0]);
    SDL_DestroySurface(sources[1]);
}

// Scales a picture of its own coordinates, to find the pixels for which SDL's rounded steps fall short.
static void find_ties(layout at, pixel_flags ties) {
    SDL_Surface *sources[2], *targets[2];
    for (int i = 0; i < 2; i++) {
        sources[i] = SDL_CreateSurface(at.source_width, at.source_height, SDL_PIXELFORMAT_XRGB8888);
        targets[i] = SDL_CreateSurface(at.width, at.height, SDL_PIXELFORMAT_XRGB8888);
        // On black this only copies, but is not so quick that it is left to SDL.
        SDL_SetSurfaceBlendMode(sources[i], SDL_BLENDMODE_ADD);
        for (int y = 0; y < at.source_height; y++)
            for (int x = 0; x < at.source_width; x++)
                memcpy(pixel_at(sources[i], x, y), &(int){0x10000 | y << 8 | x}, 4);
    }
    draw_both(sources, targets, &at, NEAREST);
    for (int y = 0; y < at.height; y++)
        for (int x = 0; x < at.width; x++) {
            Uint32 ahead = value_at(targets[0], x, y) - value_at(targets[1], x, y);
            check(!(ahead & ~0x101u), "a pixel shows SDL's texel, or the next");
            ties[y][x] = ahead;
        }
    SDL_DestroySurface(targets[0]);
    SDL_DestroySurface(targets[1]);
}

static void compare_blit(format_code from, format_code to, int mode, int settings, scaling how, Uint64 seed) {
    snprintf(the_case, sizeof the_case, "%s to %s, %s, settings %d, scaling %d, seed %llu", name_of(from), name_of(to),
             modes[mode].name, settings, how, (unsigned long long)seed);
    layout at = random_layout(&seed);
    pixel_flags ties;
    if (how == NEAREST) find_ties(at, ties);
    SDL_Surface *sources[2], *targets[2];
    for (int i = 0; i < 2; i++) {
        sources[i] = new_surface(from, at.source_width, at.source_height, seed, modes[mode].mode, settings);
        targets[i] = new_surface(to, at.width, at.height, ~seed, SDL_BLENDMODE_NONE, 0);
    }
    draw_both(sources, targets, &at, how);
    bool is_copy = modes[mode].mode == SDL_BLENDMODE_NONE && !(settings & TINTED);
    compare(targets, how == LINEAR ? &filtered : is_copy ? stored(from, to, &copies) : &blends, how == NEAREST ? ties : NULL);
}

static void compare_fill(format_code format, Uint64 seed) {
    snprintf(the_case, sizeof the_case, "a fill of %s, seed %llu", name_of(format), (unsigned long long)seed);
    layout at = random_layout(&seed);
    SDL_Surface *targets[2];
    for (int i = 0; i < 2; i++) {
        targets[i] = new_surface(format, at.width, at.height, seed, SDL_BLENDMODE_BLEND, KEYED | FADED);
        if (at.has_clip) SDL_SetSurfaceClipRect(targets[i], &at.clip);
    }
    Uint32 pixel = random_bits(&seed) >> (random_in(&seed, 0, 7) ? 32 - 8 * pixel_size(targets[0]) : 0);
    const SDL_Rect rects[] = {at.place[0], at.part}, *rect = at.has_place ? rects : NULL;
    was_left = false;
    check(at.has_part ? FILL(rasterbob_SDL_, targets[0], rect, pixel) == FILL(SDL_, targets[1], rect, pixel)
                      : FILL_ALL(rasterbob_SDL_, targets[0], rect, 2, pixel) == FILL_ALL(SDL_, targets[1], rect, 2, pixel),
          "the results are equal");
    check(!memcmp(targets[0]->pixels, targets[1]->pixels, (size_t)(at.height * targets[0]->pitch)), "every byte is equal");
    compare(targets, &fills, NULL);
}

static void describe(SDL_Surface *surface, char text[100]) {
    SDL_BlendMode mode;
    SDL_Rect clip;
    Uint8 red, green, blue, alpha;
    SDL_GetSurfaceBlendMode(surface, &mode);
    SDL_GetSurfaceColorMod(surface, &red, &green, &blue);
    SDL_GetSurfaceAlphaMod(surface, &alpha);
    SDL_GetSurfaceClipRect(surface, &clip);
    snprintf(text, 100, "%s %d %d %d %x %x %x %x %x %d %d %d %d %d %d", name_of(FORMAT_OF(surface)), surface->w, surface->h,
             surface->pitch, mode, red, green, blue, alpha, clip.x, clip.y, clip.w, clip.h,
             SDL_SurfaceHasColorKey(surface), SDL_SurfaceHasRLE(surface));
}

static void compare_conversion(format_code from, format_code to, int settings, Uint64 seed) {
    snprintf(the_case, sizeof the_case, "converting %s to %s, settings %d, seed %llu", name_of(from), name_of(to), settings,
             (unsigned long long)seed);
    layout at = random_layout(&seed);
    SDL_BlendMode mode = modes[random_in(&seed, 0, COUNT(modes) - 1)].mode;
    SDL_Surface *source = new_surface(from, at.width, at.height, seed, mode, settings);
    if (at.has_clip) SDL_SetSurfaceClipRect(source, &at.clip);

    SDL_Surface *targets[2];
    for (int i = 0; i < 2; i++) targets[i] = new_surface(to, at.width + 3, at.height, seed, mode, 0);
#define CONVERT_PIXELS(by, target) \
    by##ConvertPixels(at.width - 1, at.height - 1, from, source->pixels, source->pitch, to, target->pixels, target->pitch)
    was_left = false;
    if (from != SDL_PIXELFORMAT_INDEX8 && to != SDL_PIXELFORMAT_INDEX8)
        check(CONVERT_PIXELS(rasterbob_SDL_, targets[0]) == CONVERT_PIXELS(SDL_, targets[1]), "the results are equal");
    else was_left = true;
    compare(targets, stored(from, to, &conversions), NULL);

    was_left = false;
    SDL_Surface *converted[] = {CONVERT(rasterbob_SDL_, source, to), CONVERT(SDL_, source, to)};
    SDL_DestroySurface(source);
    check(!converted[0] == !converted[1], "both or neither are made");
    if (!converted[0] || !converted[1]) return;
    char ours[100], theirs[100];
    describe(converted[0], ours);
    describe(converted[1], theirs);
    check(!strcmp(ours, theirs), "the new surfaces' settings are equal");
    compare(converted, stored(from, to, &conversions), NULL);
}

static void check_odd_calls(void) {
    strcpy(the_case, "odd calls");
    SDL_Surface *sprite = new_surface(SDL_PIXELFORMAT_ARGB8888, 40, 40, 1, SDL_BLENDMODE_BLEND, 0), *screens[2];
    for (int i = 0; i < 2; i++) screens[i] = new_surface(SDL_PIXELFORMAT_XRGB8888, 60, 60, 2, SDL_BLENDMODE_NONE, 0);
    check(!SUCCEEDS(rasterbob_SDL_BlitSurface(NULL, NULL, screens[0], NULL)), "a null source is refused");
    check(!SUCCEEDS(STRETCH(rasterbob_SDL_, sprite, NULL, NULL, NULL, false)), "a null target is refused");
    check(!SUCCEEDS(FILL(rasterbob_SDL_, NULL, NULL, 0)) && !CONVERT(rasterbob_SDL_, NULL, formats[0]), "null is refused");
    SDL_LockSurface(sprite);
    check(!SUCCEEDS(rasterbob_SDL_BlitSurface(sprite, NULL, screens[0], NULL)) && strstr(SDL_GetError(), "locked"),
          "a locked source is refused, with SDL's message");
    SDL_UnlockSurface(sprite);

    // Far rectangles draw nothing, and do not overflow.
    const int far[] = {SDL_MIN_SINT32, SDL_MAX_SINT32};
    for (int i = 0; i < 4; i++) {
        SDL_Rect part = {far[i % 2], 0, SDL_MAX_SINT32, 40}, place = {far[i / 2], far[i % 2], 90, 90};
        check(SUCCEEDS(FILL(rasterbob_SDL_, screens[0], &place, 1)), "a far fill succeeds");
        check(SUCCEEDS(rasterbob_SDL_BlitSurface(sprite, &part, screens[0], &place)), "a far blit succeeds");
    }
    SDL_Rect places[] = {{3, 2, 0, 0}, {3, 2, 0, 0}};
    rasterbob_SDL_BlitSurface(screens[0], NULL, screens[0], &places[0]);
    SDL_BlitSurface(screens[1], NULL, screens[1], &places[1]);

    SDL_Rect clip = {5, 6, 7, 8};
    for (int i = 0; i < 2; i++) SDL_SetSurfaceClipRect(screens[i], &clip);
    rasterbob_view view = rasterbob_sdl_target(screens[0]);
    rasterbob_fill(&view, (rasterbob_rect){0, 0, 9, 60}, 0xff123456, RASTERBOB_BLEND_OVER);
    FILL(SDL_, screens[1], (&(SDL_Rect){0, 0, 9, 60}), 0x123456);
    compare(screens, &copies, NULL);
    SDL_DestroySurface(sprite);

#if RASTERBOB_SDL_MAJOR == 2
    sprite = new_surface(SDL_PIXELFORMAT_ARGB8888, 40, 40, 1, SDL_BLENDMODE_NONE, 0);
    SDL_PixelFormat only_masks = {.format = SDL_PIXELFORMAT_BGR565, .BitsPerPixel = 16, .Rmask = 0xf800, .Gmask = 0x7e0, .Bmask = 0x1f};
    was_left = false;
    screens[0] = rasterbob_SDL_ConvertSurface(sprite, &only_masks, 0);
    screens[1] = SDL_ConvertSurface(sprite, &only_masks, 0);
    check(!was_left && FORMAT_OF(screens[0]) == SDL_PIXELFORMAT_RGB565, "a format is known by its masks");
    compare(screens, &conversions, NULL);

    SDL_Surface *screen = SDL_CreateSurface(40, 40, SDL_PIXELFORMAT_RGB565);
    sprite->format->Amask = 0;
    rasterbob_SDL_BlitSurface(sprite, NULL, screen, NULL);
    check(was_left, "a format that was tampered with is left to SDL");
    sprite->format->Amask = 0xff000000;
    SDL_DestroySurface(screen);
    SDL_DestroySurface(sprite);
#endif

    // Rows of keyed pixels with alpha that are wider than a tile.
    sprite = new_surface(SDL_PIXELFORMAT_ARGB8888, 4500, 3, 3, SDL_BLENDMODE_BLEND, KEYED);
    for (int i = 0; i < 2; i++) screens[i] = new_surface(SDL_PIXELFORMAT_XRGB8888, 4500, 3, 4, SDL_BLENDMODE_NONE, 0);
    was_left = false;
    rasterbob_SDL_BlitSurface(sprite, NULL, screens[0], NULL);
    SDL_BlitSurface(sprite, NULL, screens[1], NULL);
    check(!was_left, "a key on a source with alpha is drawn");
    compare(screens, &blends, NULL);
    SDL_DestroySurface(sprite);
}

static void compare_all(Uint64 *seed) {
    for (const format_code *to = formats; to < formats + COUNT(formats); to++) {
        for (int i = 0; i < 50; i++) compare_fill(*to, ++*seed);
        for (const format_code *from = formats; from < formats + COUNT(formats); from++)
            for (int settings = 0; settings <= ALL_SETTINGS; settings++) {
                compare_conversion(*from, *to, settings, ++*seed);
                for (int mode = 0; mode < COUNT(modes); mode++) {
                    compare_blit(*from, *to, mode, settings, BLIT, ++*seed);
                    if (settings & ENCODED) continue;
                    compare_blit(*from, *to, mode, settings, NEAREST, ++*seed);
                    if (RASTERBOB_SDL_MAJOR == 3) compare_blit(*from, *to, mode, settings, LINEAR, ++*seed);
                }
            }
    }
}

int main(int count, char **words) {
    Uint64 seed = 0;
    check_odd_calls();
    for (int round = 0; round < (count > 1 ? atoi(words[1]) : 1); round++) compare_all(&seed);

    tally *tallies[] = {&copies, &blends, &fills, &conversions, RASTERBOB_SDL_MAJOR == 2 ? &widened : &filtered};
    for (int i = 0; i < COUNT(tallies); i++) {
        const tally *kind = tallies[i];
        printf("SDL %d, %s: %d calls, %d by rasterbob, at most %d levels or %d steps apart\n", RASTERBOB_SDL_MAJOR,
               kind->name, kind->calls, kind->drawn, kind->worst_of_bytes, kind->worst_of_less);
        strcpy(the_case, kind->name);
        check(kind->drawn > kind->calls / 100 * kind->min_percent_drawn, "rasterbob draws its share");
    }
    check(pixels_skipped < pixels_compared / 50, "few scaled pixels are ties");
    if (failures) fprintf(stderr, "%d checks failed.\n", failures);
    return failures > 0;
}
