// rasterbob_sdl.h under SDL's own names, as a library for LD_PRELOAD. MIT OR Apache-2.0.
// It is built once for each major version of SDL, which RASTERBOB_SDL_MAJOR gives.
//
// It does not link with SDL, but finds the one that the program has loaded. So it suits a program that
// brings its own, or opens it late as an interpreter's module does, and it leaves other programs alone.

#define _GNU_SOURCE
#include <dlfcn.h>
#include <link.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#if RASTERBOB_SDL_MAJOR == 2
#include <SDL.h>
#define OF_THIS_VERSION(X)                                                                                     \
    X(UpperBlit) X(UpperBlitScaled) X(FillRect) X(FillRects) X(ConvertSurfaceFormat) X(HasColorKey) X(GetColorKey) \
    X(HasSurfaceRLE) X(SetClipRect) X(CreateRGBSurfaceWithFormat) X(FreeSurface) X(MasksToPixelFormatEnum) \
    X(SoftStretchLinear) /* only to tell the version */
#define NEEDED "SDL 2.0.16 or a later SDL 2"
#else
#include <SDL3/SDL.h>
#define OF_THIS_VERSION(X)                                                                                  \
    X(BlitSurface) X(BlitSurfaceScaled) X(FillSurfaceRect) X(FillSurfaceRects) X(SurfaceHasColorKey)        \
    X(GetSurfaceColorKey) X(SurfaceHasRLE) X(GetSurfacePalette) X(GetSurfaceColorspace) X(GetSurfaceClipRect) \
    X(SetSurfaceClipRect) X(GetSurfaceProperties) X(CopyProperties) X(SurfaceHasAlternateImages)            \
    X(CreateSurface) X(DestroySurface) X(GetVersion)
#define NEEDED "SDL 3"
#endif

#define FUNCTIONS(X)                                                                                 \
    OF_THIS_VERSION(X) X(ConvertSurface) X(ConvertPixels) X(GetSurfaceBlendMode) X(GetSurfaceColorMod) \
    X(GetSurfaceAlphaMod) X(SetSurfaceBlendMode) X(SetSurfaceColorMod) X(SetSurfaceAlphaMod) X(SetSurfaceRLE)

#define FIELD(name) __typeof__(SDL_##name) *name;
static struct {
    FUNCTIONS(FIELD)
} sdl;

#define RASTERBOB_SDL(name) sdl.name
#include "rasterbob_sdl.h"

// The first library after this one that gives a function which every version of SDL has. It stays open.
static void *find_library(void) {
    Dl_info info;
    struct link_map *loaded = NULL;
    dladdr1(&sdl, &info, (void **)&loaded, RTLD_DL_LINKMAP);
    while (loaded && (loaded = loaded->l_next)) {
        void *library = dlopen(loaded->l_name, RTLD_LAZY | RTLD_NOLOAD);
        if (!library) continue;
        if (dlsym(library, "SDL_ConvertSurface") && dlsym(library, "SDL_Init")) return library;
        dlclose(library);
    }
    return NULL;
}

// The versions share names but not arguments, so a call meant for another cannot even be passed on.
static void *find_function(void *library, const char *name) {
    void *function = library ? dlsym(library, name) : NULL;
    if (function) return function;
    fprintf(stderr, "librasterbob_sdl%d.so is preloaded, but needs " NEEDED ": this program's SDL has no %s.\n",
            RASTERBOB_SDL_MAJOR, name);
    _Exit(EXIT_FAILURE);
}

static pthread_once_t once = PTHREAD_ONCE_INIT;
// Spares every later call the one to pthread_once.
static bool is_ready;

static void find_functions(void) {
    void *library = find_library();
#define FIND(name) sdl.name = __extension__(__typeof__(sdl.name)) find_function(library, "SDL_" #name);
    FUNCTIONS(FIND)
    __atomic_store_n(&is_ready, true, __ATOMIC_RELEASE);
}

#define REPLACE(result, name, ours, parameters, arguments)                                      \
    __attribute__((visibility("default"))) result SDL_##name parameters {                       \
        if (!__atomic_load_n(&is_ready, __ATOMIC_ACQUIRE)) pthread_once(&once, find_functions); \
        return rasterbob_SDL_##ours arguments;                                                  \
    }

#if RASTERBOB_SDL_MAJOR == 2
REPLACE(int, UpperBlit, BlitSurface, (SDL_Surface *src, const SDL_Rect *part, SDL_Surface *dst, SDL_Rect *at),
        (src, part, dst, at))
REPLACE(int, UpperBlitScaled, BlitScaled, (SDL_Surface *src, const SDL_Rect *part, SDL_Surface *dst, SDL_Rect *at),
        (src, part, dst, at))
REPLACE(int, FillRect, FillRect, (SDL_Surface *dst, const SDL_Rect *rect, Uint32 color), (dst, rect, color))
REPLACE(int, FillRects, FillRects, (SDL_Surface *dst, const SDL_Rect *rects, int count, Uint32 color),
        (dst, rects, count, color))
REPLACE(SDL_Surface *, ConvertSurface, ConvertSurface, (SDL_Surface *src, const SDL_PixelFormat *to, Uint32 flags),
        (src, to, flags))
REPLACE(SDL_Surface *, ConvertSurfaceFormat, ConvertSurfaceFormat, (SDL_Surface *src, Uint32 to, Uint32 flags),
        (src, to, flags))
REPLACE(int, ConvertPixels, ConvertPixels,
        (int width, int height, Uint32 from, const void *src, int src_pitch, Uint32 to, void *dst, int dst_pitch),
        (width, height, from, src, src_pitch, to, dst, dst_pitch))
#else
REPLACE(bool, BlitSurface, BlitSurface, (SDL_Surface *src, const SDL_Rect *part, SDL_Surface *dst, const SDL_Rect *at),
        (src, part, dst, at))
REPLACE(bool, BlitSurfaceScaled, BlitSurfaceScaled,
        (SDL_Surface *src, const SDL_Rect *part, SDL_Surface *dst, const SDL_Rect *at, SDL_ScaleMode mode),
        (src, part, dst, at, mode))
REPLACE(bool, FillSurfaceRect, FillSurfaceRect, (SDL_Surface *dst, const SDL_Rect *rect, Uint32 color),
        (dst, rect, color))
REPLACE(bool, FillSurfaceRects, FillSurfaceRects, (SDL_Surface *dst, const SDL_Rect *rects, int count, Uint32 color),
        (dst, rects, count, color))
REPLACE(SDL_Surface *, ConvertSurface, ConvertSurface, (SDL_Surface *src, SDL_PixelFormat to), (src, to))
REPLACE(bool, ConvertPixels, ConvertPixels,
        (int width, int height, SDL_PixelFormat from, const void *src, int src_pitch, SDL_PixelFormat to, void *dst,
         int dst_pitch),
        (width, height, from, src, src_pitch, to, dst, dst_pitch))
#endif
