// Times rasterbob_sdl.h, and the C interface under it, beside SDL. The contestants take turns, and
// each one's least time counts. With `pairs` it times every pair of formats that rasterbob draws.

#include "surfaces.h"

#include "rasterbob_sdl.h"

typedef enum { BLIT, NEAREST, LINEAR, FILL_RECT, CONVERT_SURFACE } operation;
typedef enum { BY_SDL, BY_HEADER, BY_C, BY_PARTS, CONTESTANTS } contestant;

typedef struct {
    const char *name;
    operation what;
    format_code from, to;
    SDL_BlendMode mode;
    int settings, side;
    // Where it is drawn, in a target of 640x256.
    int x;
} row;

enum { BURST = 64 };

// Draws `calls` times, at places that vary a little. The C interface's structs are made once.
static void draw(const row *job, contestant by, SDL_Surface *source, SDL_Surface *target, int calls) {
    rasterbob_sdl_paint paint;
    rasterbob_sdl_plan plan;
    rasterbob_view read, written;
    rasterbob_stamp stamps[BURST];
    if (by >= BY_C) {
        rasterbob_sdl_read_paint(source, &paint);
        rasterbob_sdl_make_plan(job->from, job->to, &paint, &plan);
        read = rasterbob_sdl_part(source, plan.from, rasterbob_sdl_bounds(source));
        written = rasterbob_sdl_target(target);
    }
    int side = job->what == NEAREST || job->what == LINEAR ? job->side * 3 / 2 : job->side;
    for (int i = 0; i < calls; i++) {
        SDL_Rect place = {job->x + i % 8 * 9, i / 8 * 9, side, side};
        if (by == BY_PARTS) stamps[i] = (rasterbob_stamp){{0, 0, side, side}, place.x, place.y, 0};
        else if (by == BY_C && job->what == BLIT) rasterbob_blit(&written, &read, &plan.look, place.x, place.y);
        else if (by == BY_C) rasterbob_fill(&written, rasterbob_sdl_rect(place), 0xff000033, RASTERBOB_BLEND_REPLACE);
#define CALL(by)                                                                               \
    switch (job->what) {                                                                       \
    case BLIT: by##BlitSurface(source, NULL, target, &place); break;                           \
    case FILL_RECT: FILL(by, target, &place, 0x33); break;                                     \
    case CONVERT_SURFACE: SDL_DestroySurface(CONVERT(by, source, job->to)); break;             \
    default: STRETCH(by, source, NULL, target, &place, job->what == LINEAR);                   \
    }
        else if (by == BY_HEADER) CALL(rasterbob_SDL_)
        else CALL(SDL_)
    }
    if (by == BY_PARTS) rasterbob_blit_parts(&written, &read, &plan.look, stamps, (size_t)calls);
}

// A disc of noise, with a rim that is translucent for a pixel and a half; and outside it, clear or keyed.
static SDL_Surface *new_sprite(const row *job) {
    SDL_Surface *sprite = new_surface(job->from, job->side, job->side, 3, job->mode, job->settings);
    Uint32 alpha = masks_of(job->from).of[3], key = 0;
    SDL_GetSurfaceColorKey(sprite, &key);
    for (int y = 0, side = job->side; y < side; y++)
        for (int x = 0; x < side; x++) {
            double inside = side * 0.55 - SDL_sqrt(SDL_pow(x + 0.5 - side / 2.0, 2) + SDL_pow(y + 0.5 - side / 2.0, 2));
            Uint32 color = (value_at(sprite, x, y) ^ (Uint32)(x + 1)) & ~alpha;
            Uint32 value = inside < 0 ? key & ~alpha : inside < 1.5 ? color | (alpha & alpha >> 1) : color | alpha;
            memcpy(pixel_at(sprite, x, y), &value, pixel_size(sprite));
        }
    return sprite;
}

// Gives the nanoseconds of a call, for the first `count` contestants. Each has a target of its own,
// since SDL's streaming stores would drive the others' from the cache.
static void measure(const row *job, contestant count, int turns, double least[CONTESTANTS]) {
    SDL_Surface *targets[CONTESTANTS], *sources[CONTESTANTS];
    for (contestant by = 0; by < count; by++) {
        sources[by] = new_sprite(job);
        targets[by] = job->to == SDL_PIXELFORMAT_INDEX8 ? new_surface(job->to, 640, 256, 3, SDL_BLENDMODE_NONE, 0)
                                                        : SDL_CreateSurface(640, 256, job->to);
        least[by] = 1e99;
    }
    int calls = SDL_max(1, SDL_min(BURST, 16384 / (job->side * job->side)));
    for (int turn = 0; turn < turns; turn++)
        for (contestant by = 0; by < count; by++) {
            Uint64 start = SDL_GetPerformanceCounter();
            draw(job, by, sources[by], targets[by], calls);
            double seconds = (double)(SDL_GetPerformanceCounter() - start) / (double)SDL_GetPerformanceFrequency();
            least[by] = SDL_min(least[by], seconds * 1e9 / calls);
        }
    for (contestant by = 0; by < count; by++) {
        SDL_DestroySurface(sources[by]);
        SDL_DestroySurface(targets[by]);
    }
}

#define ARGB SDL_PIXELFORMAT_ARGB8888
#define XRGB SDL_PIXELFORMAT_XRGB8888
#define RGB565 SDL_PIXELFORMAT_RGB565

static const row small_calls[] = {
    {"blend, off the target", BLIT, ARGB, XRGB, SDL_BLENDMODE_BLEND, 0, 32, -200},
    {"blend 1x1", BLIT, ARGB, XRGB, SDL_BLENDMODE_BLEND, 0, 1, 0},
    {"blend 4x4", BLIT, ARGB, XRGB, SDL_BLENDMODE_BLEND, 0, 4, 0},
    {"blend 8x8", BLIT, ARGB, XRGB, SDL_BLENDMODE_BLEND, 0, 8, 0},
    {"blend 12x12", BLIT, ARGB, XRGB, SDL_BLENDMODE_BLEND, 0, 12, 0},
    {"keyed 8x8", BLIT, XRGB, XRGB, SDL_BLENDMODE_NONE, KEYED, 8, 0},
    {"copy 8x8", BLIT, XRGB, XRGB, SDL_BLENDMODE_NONE, 0, 8, 0},
    {"fill 1x1", FILL_RECT, XRGB, XRGB, SDL_BLENDMODE_NONE, 0, 1, 0},
    {"fill 8x8", FILL_RECT, XRGB, XRGB, SDL_BLENDMODE_NONE, 0, 8, 0},
};

static const row large_calls[] = {
    {"blend", BLIT, ARGB, XRGB, SDL_BLENDMODE_BLEND, 0, 64, 0},
    {"blend with a key", BLIT, ARGB, XRGB, SDL_BLENDMODE_BLEND, KEYED, 64, 0},
    {"blend, modulated", BLIT, ARGB, XRGB, SDL_BLENDMODE_BLEND, TINTED | FADED, 64, 0},
    {"blend onto RGB565", BLIT, ARGB, RGB565, SDL_BLENDMODE_BLEND, 0, 64, 0},
    {"add", BLIT, ARGB, XRGB, SDL_BLENDMODE_ADD, 0, 64, 0},
    {"keyed", BLIT, XRGB, XRGB, SDL_BLENDMODE_NONE, KEYED, 64, 0},
    {"copy", BLIT, XRGB, XRGB, SDL_BLENDMODE_NONE, 0, 64, 0},
    {"fill", FILL_RECT, XRGB, XRGB, SDL_BLENDMODE_NONE, 0, 64, 0},
    {"scaled copy", NEAREST, XRGB, XRGB, SDL_BLENDMODE_NONE, 0, 64, 0},
    {"scaled blend", NEAREST, ARGB, XRGB, SDL_BLENDMODE_BLEND, 0, 64, 0},
    {"convert 128x128 to RGB565", CONVERT_SURFACE, XRGB, RGB565, SDL_BLENDMODE_NONE, 0, 128, 0},
};

static void time_rows(void) {
    double ns[CONTESTANTS];
    printf("\n| Nanoseconds | SDL %d | rasterbob_sdl.h | rasterbob.h | Each of %d stamps |\n|---|--:|--:|--:|--:|\n",
           RASTERBOB_SDL_MAJOR, BURST);
    for (const row *job = small_calls; job < small_calls + COUNT(small_calls); job++) {
        measure(job, job->what == BLIT ? CONTESTANTS : BY_PARTS, 5000, ns);
        printf("| %s | %.0f | %.0f | %.0f |", job->name, ns[BY_SDL], ns[BY_HEADER], ns[BY_C]);
        printf(job->what == BLIT ? " %.0f |\n" : " |\n", ns[BY_PARTS]);
    }
    printf("\n| 64x64, nanoseconds | SDL %d | rasterbob_sdl.h | Ratio |\n|---|--:|--:|--:|\n", RASTERBOB_SDL_MAJOR);
    for (const row *job = large_calls; job < large_calls + COUNT(large_calls); job++) {
        measure(job, BY_C, 1000, ns);
        printf("| %s | %.0f | %.0f | %.1f |\n", job->name, ns[BY_SDL], ns[BY_HEADER], ns[BY_SDL] / ns[BY_HEADER]);
    }
}

// A line for each case: the operation, formats, mode and settings, and SDL's time over ours at each size.
static void time_pairs(operation what) {
    static const char *const names[] = {"blit", "nearest", "linear", "fill", "convert"};
    static const int sides[] = {12, 20, 32, 48, 128};
    static const int settings[] = {0, KEYED, FADED, TINTED};
    for (int i = 0; i < COUNT(formats) * COUNT(formats) * COUNT(modes) * COUNT(settings); i++) {
        int pair = i / COUNT(settings) / COUNT(modes), mode = i / COUNT(settings) % COUNT(modes);
        row job = {NULL, what, formats[pair / COUNT(formats)], formats[pair % COUNT(formats)], modes[mode].mode,
                   settings[i % COUNT(settings)], 0, 0};
        rasterbob_sdl_paint paint = {job.mode, job.settings & TINTED ? 9 : 255, 255, 255, job.settings & FADED ? 9 : 255,
                                     job.settings & KEYED, 0};
        rasterbob_sdl_plan plan;
        bool is_plain = !mode && !job.settings;
        // Past the first two modes SDL has only its slowest loops.
        if (mode > 1 && job.mode != modes[COUNT(modes) - 2].mode) continue;
        if (what == FILL_RECT ? !is_plain || job.from != job.to
                              : !rasterbob_sdl_make_plan(job.from, job.to, &paint, &plan) ||
                                    (what == CONVERT_SURFACE && !is_plain) || (what != BLIT && job.settings > KEYED))
            continue;
        printf("%s\t%s\t%s\t%s\t%d", names[what], name_of(job.from), name_of(job.to), modes[mode].name, job.settings);
        for (int size = 0; size < COUNT(sides); size++) {
            double ns[CONTESTANTS];
            job.side = sides[size];
            measure(&job, BY_C, 6, ns);
            printf("\t%.2f", ns[BY_SDL] / ns[BY_HEADER]);
        }
        puts("");
    }
}

int main(int count, char **words) {
    if (count == 1) {
        time_rows();
    } else if (count == 2 && !strcmp(words[1], "pairs")) {
        for (operation what = BLIT; what <= CONVERT_SURFACE; what++)
            if (what != LINEAR || RASTERBOB_SDL_MAJOR == 3) time_pairs(what);
    } else {
        fprintf(stderr, "Usage: %s [pairs]\n", words[0]);
        return 2;
    }
}
