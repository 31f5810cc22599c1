// Anis and the vortex follow their formulas.

#include <math.h>

#include "check.h"

#define PI 3.14159265358979323846

static void anis(rasterbob_view source, int center_x, int center_y, int u, int v) {
    set_case("anis in format %u round %d, %d", source.format, center_x, center_y);
    rasterbob_view target = new_view(source.format, 50, 40);
    target.x = 100, target.y = -7;
    OK(rasterbob_draw_anis(&target, &source, 100 + center_x, center_y - 7, u, v));
    for (int i = 0; i < 50 * 40; i++) {
        int x = i % 50 - center_x, y = i / 50 - center_y;
        // The nudge puts a pixel on a boundary in the sector clockwise of it.
        int angle = (int)(atan2(y, x) * 128 / PI + 128 + 1e-9) % 256;
        int distance = (int)fmax(1, sqrt(x * x + y * y));
        int texel = (angle + u + 256 * (distance + v)) % 65536;
        CHECK(value_at(target, i % 50, i / 50) == value_at(source, texel % 256, texel / 256));
    }
}

// A texel's green and blue tell where it is.
static void vortex(rasterbob_flags flags) {
    set_case("vortex with flags %u", flags);
    rasterbob_view source = filled_view(256, 256, 0), target = filled_view(90, 50, 0);
    for (uint32_t i = 0; i < 65536; i++) ((uint32_t *)source.pixels)[i] = 0xff000000 | i;
    rasterbob_vortex swirl = {sizeof swirl, flags, {5, 2, 80, 40}, {0.45f, 0.55f}, 0.4f, 10};
    OK(rasterbob_draw_vortex(&target, &source, NULL, &swirl));
    double wide = flags ? 2 : 1;
    for (int y = 0; y < 40; y++)
        for (int x = 0; x < 80; x++) {
            double across = ((x + 0.5) / 80 - 0.45) * wide, down = (y + 0.5) / 40 - 0.55;
            // The picture turns clockwise, so what a pixel shows lies the other way round.
            double turn = -8 * 10 * PI / 180 * pow(fmax(0, 1 - hypot(across, down) / 0.4), 2);
            double u = 0.45 + (across * cos(turn) - down * sin(turn)) / wide;
            double v = 0.55 + across * sin(turn) + down * cos(turn);
            CHECK(is_near(value_at(target, x + 5, y + 2), 0xff000000 | (uint32_t)(256 * v) << 8 | (uint32_t)(256 * u), 1));
        }
    CHECK(value_at(target, 4, 2) == 0);
}

void test_effects(void) {
    rasterbob_format formats[] = {RASTERBOB_FORMAT_INDEXED8, RASTERBOB_FORMAT_RGB565, RASTERBOB_FORMAT_BGR888,
                                  RASTERBOB_FORMAT_BGRA8888};
    for (int i = 0; i < COUNT(formats); i++) {
        // The table that the library remembers must follow each change.
        rasterbob_view source = new_view(formats[i], 256, 256);
        anis(source, 20, 15, 0, 0);
        anis(source, 20, 15, 200, 77);
        anis(source, 31, 15, 200, 77);
        *pixel_at(source, 200, 80) ^= 1;
        anis(source, 31, 15, 200, 77);
    }
    vortex(0);
    vortex(RASTERBOB_VORTEX_CIRCULAR);
}
