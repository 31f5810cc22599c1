// A program that knows only SDL. It prints a hash of its frame, which tells who drew it, since
// rasterbob dithers a blend onto 16 bits. It is also built as a module, for host.c.

#include "surfaces.h"

#ifdef RASTERBOB_SDL_REPLACE
#include <rasterbob_sdl.h>
#endif

int main(void) {
    SDL_Surface *screen = SDL_CreateSurface(200, 150, SDL_PIXELFORMAT_RGB565);
    SDL_Surface *sprite = new_surface(SDL_PIXELFORMAT_ARGB8888, 100, 100, 1, SDL_BLENDMODE_BLEND, 0);
    SDL_Surface *converted = CONVERT(SDL_, sprite, SDL_PIXELFORMAT_RGB565);
    SDL_Rect places[] = {{-9, 20, 30, 30}, {90, 3, 130, 70}, {120, 90, 0, 0}};
    bool is_drawn =
        SUCCEEDS(FILL(SDL_, screen, NULL, 0x1234)) && SUCCEEDS(FILL_ALL(SDL_, screen, places, 2, 0x4321)) &&
        SUCCEEDS(SDL_ConvertPixels(100, 40, FORMAT_OF(sprite), sprite->pixels, sprite->pitch, FORMAT_OF(screen),
                                   screen->pixels, screen->pitch)) &&
        SUCCEEDS(SDL_BlitSurface(sprite, NULL, screen, &places[0])) &&
        SUCCEEDS(STRETCH(SDL_, sprite, NULL, screen, &places[1], false)) &&
        SUCCEEDS(SDL_BlitSurface(converted, NULL, screen, &places[2]));
    Uint32 hash = 0;
    for (int i = 0; i < 200 * 150; i++) hash = hash * 31 + value_at(screen, i % 200, i / 200);
    printf("%08x\n", hash);
    return !is_drawn;
}
