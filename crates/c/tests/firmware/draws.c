// Every call that firmware has, drawn in strips. A Cortex-M0 and the host must send the same bytes.

#include "../interface/check.h"
#include "board.h"

enum { WIDTH = 96, HEIGHT = 48, STRIP = 8, SIDE = 24 };

int main(void) {
    static uint16_t strip[STRIP][WIDTH];
    static uint8_t texels[SIDE][SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) texels[i / SIDE][i % SIDE] = (uint8_t)(i * 37);
    rasterbob_view source = {sizeof source, RASTERBOB_FORMAT_COVERAGE8, texels, SIDE, SIDE, SIDE, 0, 0, NULL};

    for (const verb *tried = verbs; tried < verbs + verb_count; tried++) {
        bool has_drawn = false;
        for (int top = 0; top < HEIGHT; top += STRIP) {
            rasterbob_view target = {sizeof target, RASTERBOB_FORMAT_RGB565_SWAPPED, strip, sizeof *strip,
                                     WIDTH, STRIP, 0, top, NULL};
            if (rasterbob_fill(&target, (rasterbob_rect){0, 0, WIDTH, HEIGHT}, 0, RASTERBOB_BLEND_REPLACE) ||
                tried->call(&target, &source))
                return 1;
            for (int i = 0; i < STRIP * WIDTH; i++) has_drawn |= strip[i / WIDTH][i % WIDTH] != 0;
            send(strip, sizeof strip);
        }
        if (!has_drawn) return 1;
    }
    return 0;
}
