// Preloaded into an SDL 2 game, this plays it alike in every run, times its drawing and saves a frame.
//
//   METER_KEYS     "frame:key frame:key ...", by SDL's names. Each is held for ten frames.
//   METER_FRAMES   "first last": those that are timed. The game ends after the last, and prints a frame's calls,
//                  their microseconds, and those of its whole thread.
//   METER_PICTURE  The BMP file for the last frame.

#define _GNU_SOURCE
#include <SDL.h>
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#define NEXT(name)                  \
    static __typeof__(name) *next; \
    if (!next) next = __extension__(__typeof__(next)) dlsym(RTLD_NEXT, #name)

static int frame;
static long calls;
static double drawing_seconds;

static double seconds_on(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

#define TIMED(result, name, parameters, arguments)            \
    result name parameters {                                  \
        NEXT(name);                                           \
        double start = seconds_on(CLOCK_MONOTONIC);           \
        result returned = next arguments;                     \
        drawing_seconds += seconds_on(CLOCK_MONOTONIC) - start; \
        calls++;                                              \
        return returned;                                      \
    }

TIMED(int, SDL_UpperBlit, (SDL_Surface *src, const SDL_Rect *part, SDL_Surface *dst, SDL_Rect *at), (src, part, dst, at))
TIMED(int, SDL_UpperBlitScaled, (SDL_Surface *src, const SDL_Rect *part, SDL_Surface *dst, SDL_Rect *at),
      (src, part, dst, at))
TIMED(int, SDL_FillRect, (SDL_Surface *dst, const SDL_Rect *rect, Uint32 color), (dst, rect, color))
TIMED(SDL_Surface *, SDL_ConvertSurface, (SDL_Surface *src, const SDL_PixelFormat *to, Uint32 flags), (src, to, flags))
TIMED(SDL_Surface *, SDL_ConvertSurfaceFormat, (SDL_Surface *src, Uint32 to, Uint32 flags), (src, to, flags))

// The game's clocks follow its frames, at 60 a second, and its waits take no time.
static Uint32 waited;
void SDL_Delay(Uint32 milliseconds) { waited += milliseconds; }
Uint32 SDL_GetTicks(void) { return (Uint32)frame * 17 + waited; }
Uint64 SDL_GetPerformanceCounter(void) { return SDL_GetTicks(); }
Uint64 SDL_GetPerformanceFrequency(void) { return 1000; }

time_t time(time_t *copy) {
    time_t now = 1000000000 + SDL_GetTicks() / 1000;
    if (copy) *copy = now;
    return now;
}

static void press_keys(void) {
    char name[32];
    int start, length;
    for (const char *keys = getenv("METER_KEYS"); keys && sscanf(keys, "%d:%31s%n", &start, name, &length) == 2; keys += length) {
        if (frame != start && frame != start + 10) continue;
        SDL_Event event = {.key = {.type = frame == start ? SDL_KEYDOWN : SDL_KEYUP, .state = frame == start}};
        event.key.keysym.scancode = SDL_GetScancodeFromName(name);
        event.key.keysym.sym = SDL_GetKeyFromScancode(event.key.keysym.scancode);
        SDL_PushEvent(&event);
    }
}

// These games draw on a surface, and show it through a texture of its size and format.
int SDL_UpdateTexture(SDL_Texture *texture, const SDL_Rect *rect, const void *pixels, int pitch) {
    (void)rect;
    static double cpu_at_first;
    int first, last;
    if (sscanf(getenv("METER_FRAMES"), "%d %d", &first, &last) != 2) abort();
    press_keys();
    if (++frame == first) calls = 0, drawing_seconds = 0, cpu_at_first = seconds_on(CLOCK_THREAD_CPUTIME_ID);
    if (frame < last) return 0;

    double frames = last - first, cpu = seconds_on(CLOCK_THREAD_CPUTIME_ID) - cpu_at_first;
    printf("metered %.0f %.0f %.0f\n", (double)calls / frames, drawing_seconds * 1e6 / frames, cpu * 1e6 / frames);
    fflush(stdout);
    Uint32 format;
    int width, height;
    SDL_QueryTexture(texture, &format, NULL, &width, &height);
    SDL_Surface *shown = SDL_CreateRGBSurfaceWithFormatFrom((void *)pixels, width, height, 0, pitch, format);
    _exit(SDL_SaveBMP(SDL_ConvertSurfaceFormat(shown, SDL_PIXELFORMAT_BGR24, 0), getenv("METER_PICTURE")) != 0);
}

// Showing it is a GPU's work, which without a display SDL would do on the CPU.
int SDL_RenderClear(SDL_Renderer *renderer) { return !renderer; }
void SDL_RenderPresent(SDL_Renderer *renderer) { (void)renderer; }
int SDL_RenderCopy(SDL_Renderer *renderer, SDL_Texture *texture, const SDL_Rect *part, const SDL_Rect *place) {
    (void)texture, (void)part, (void)place;
    return !renderer;
}
