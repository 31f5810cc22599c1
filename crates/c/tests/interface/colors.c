// Each format and blend mode is the one that the header says, and so is the scan.

#include <math.h>

#include "check.h"

static const rasterbob_rect everywhere = {-1000, -1000, INT32_MAX, INT32_MAX};

static void formats(void) {
    const uint32_t a = 0x99, r = 0xf0, g = 0x82, b = 0x37;
    const uint32_t rgb = r << 16 | g << 8 | b, bgr = b << 16 | g << 8 | r;
    const uint32_t rgb565 = r >> 3 << 11 | g >> 2 << 5 | b >> 3, rgb555 = r >> 3 << 10 | g >> 3 << 5 | b >> 3;
    const uint32_t faint_r = r * a / 255, faint_g = g * a / 255, faint_b = b * a / 255;
    const struct {
        rasterbob_format format;
        uint32_t alpha, stored;
    } cases[] = {
        {RASTERBOB_FORMAT_COVERAGE8, a, a},
        {RASTERBOB_FORMAT_GRAY8, 255, (77 * r + 150 * g + 29 * b + 128) / 256},
        {RASTERBOB_FORMAT_RGB565, 255, rgb565},
        {RASTERBOB_FORMAT_RGB565_SWAPPED, 255, rgb565 >> 8 | (rgb565 & 255) << 8},
        {RASTERBOB_FORMAT_BGR565, 255, b >> 3 << 11 | g >> 2 << 5 | r >> 3},
        {RASTERBOB_FORMAT_RGB555, 255, rgb555},
        {RASTERBOB_FORMAT_BGR555, 255, b >> 3 << 10 | g >> 3 << 5 | r >> 3},
        {RASTERBOB_FORMAT_ARGB1555, 255, 1 << 15 | rgb555},
        {RASTERBOB_FORMAT_ARGB4444, a, a >> 4 << 12 | r >> 4 << 8 | g >> 4 << 4 | b >> 4},
        {RASTERBOB_FORMAT_RGB888, 255, bgr},
        {RASTERBOB_FORMAT_BGR888, 255, rgb},
        {RASTERBOB_FORMAT_RGBX8888, 255, 255u << 24 | bgr},
        {RASTERBOB_FORMAT_XRGB8888, 255, rgb},
        {RASTERBOB_FORMAT_RGBA8888, a, a << 24 | bgr},
        {RASTERBOB_FORMAT_BGRA8888, a, a << 24 | rgb},
        {RASTERBOB_FORMAT_ABGR8888, a, rgb << 8 | a},
        {RASTERBOB_FORMAT_PREMUL_RGBA8888, a, a << 24 | faint_b << 16 | faint_g << 8 | faint_r},
        {RASTERBOB_FORMAT_PREMUL_BGRA8888, a, a << 24 | faint_r << 16 | faint_g << 8 | faint_b},
    };
    for (int i = 0; i < COUNT(cases); i++) {
        set_case("format %u", cases[i].format);
        rasterbob_view view = new_view(cases[i].format, 3, 2);
        OK(rasterbob_fill(&view, everywhere, cases[i].alpha << 24 | rgb, RASTERBOB_BLEND_REPLACE));
        CHECK(value_at(view, 2, 1) == cases[i].stored);
    }
}

// One premultiplied channel, from 0 to 1, by the formulas of the W3C and of Porter and Duff.
static double blended(rasterbob_blend blend, double s, double sa, double d, double da, bool is_alpha) {
    double apart = s * (1 - da) + d * (1 - sa);
    switch (blend) {
    case RASTERBOB_BLEND_OVER:
    case 21: // The first release's RASTERBOB_BLEND_EMISSIVE.
    case RASTERBOB_BLEND_FADE: return s + d * (1 - sa);
    case RASTERBOB_BLEND_REPLACE: return s;
    case RASTERBOB_BLEND_ADD: return fmin(1, s + d);
    case RASTERBOB_BLEND_SUBTRACT: return is_alpha ? d : fmax(0, d - s);
    case RASTERBOB_BLEND_MULTIPLY: return apart + s * d;
    case RASTERBOB_BLEND_SCREEN: return s + d - s * d;
    case RASTERBOB_BLEND_DARKEN: return apart + fmin(s * da, d * sa);
    case RASTERBOB_BLEND_LIGHTEN: return apart + fmax(s * da, d * sa);
    case RASTERBOB_BLEND_OVERLAY: return apart + (2 * d <= da ? 2 * s * d : sa * da - 2 * (da - d) * (sa - s));
    case RASTERBOB_BLEND_DIFFERENCE: return apart + (is_alpha ? sa * da : fabs(s * da - d * sa));
    case RASTERBOB_BLEND_CLEAR: return 0;
    case RASTERBOB_BLEND_DESTINATION: return d;
    case RASTERBOB_BLEND_DESTINATION_OVER: return d + s * (1 - da);
    case RASTERBOB_BLEND_SOURCE_IN: return s * da;
    case RASTERBOB_BLEND_DESTINATION_IN: return d * sa;
    case RASTERBOB_BLEND_SOURCE_OUT: return s * (1 - da);
    case RASTERBOB_BLEND_DESTINATION_OUT: return d * (1 - sa);
    case RASTERBOB_BLEND_SOURCE_ATOP: return s * da + d * (1 - sa);
    case RASTERBOB_BLEND_DESTINATION_ATOP: return d * sa + s * (1 - da);
    case RASTERBOB_BLEND_XOR: return apart;
    case RASTERBOB_BLEND_HARD_LIGHT: return blended(RASTERBOB_BLEND_OVERLAY, d, da, s, sa, is_alpha);
    case RASTERBOB_BLEND_EXCLUSION: return s + d - (is_alpha ? 1 : 2) * s * d;
    default: return NAN;
    }
}

static double channel(uint32_t color, int shift) { return (color >> shift & 255) / 255.0; }

static void blends(void) {
    const uint32_t straight = 0x99f08237, premultiplied = 0x99904e21, below = 0xb4208ca0;
    for (rasterbob_blend blend = 0; blend <= RASTERBOB_BLEND_HARD_LIGHT; blend++) {
        if (blend >= RASTERBOB_BLEND_COLOR_DODGE && blend <= RASTERBOB_BLEND_LUMINOSITY) continue; // See mixing_blends.
        set_case("blend %u", blend);
        uint32_t expected = 0;
        for (int shift = 0; shift < 32; shift += 8)
            expected |= (uint32_t)lround(255 * blended(blend, channel(premultiplied, shift), channel(premultiplied, 24),
                                                       channel(below, shift), channel(below, 24), shift == 24))
                        << shift;
        rasterbob_view target = filled_view(2, 1, below), source = filled_view(1, 1, premultiplied);
        OK(rasterbob_fill(&target, (rasterbob_rect){0, 0, 1, 1}, straight, blend));
        OK(rasterbob_blit(&target, &source, &(rasterbob_look){.struct_size = sizeof(rasterbob_look), .blend = blend}, 1, 0));
        CHECK(is_near(value_at(target, 0, 0), expected, 1) && is_near(value_at(target, 1, 0), expected, 1));
    }
    // At the ends of the scale, a fade still moves, and a colour with no alpha is still added.
    rasterbob_view target = filled_view(1, 1, 0xff010101), glow = filled_view(1, 1, 0x00102030);
    OK(rasterbob_fill(&target, everywhere, 0x01000000, RASTERBOB_BLEND_FADE));
    CHECK(value_at(target, 0, 0) == 0xff000000);
    OK(rasterbob_blit(&target, &glow, NULL, 0, 0));
    CHECK(value_at(target, 0, 0) == 0xff102030);
}

// The results are worked out from the W3C's formulas for straight colours.
static void mixing_blends(void) {
    const uint32_t source = 0xffe09060, below = 0xff506090;
    const uint32_t cases[][2] = {
        {RASTERBOB_BLEND_COLOR_DODGE, 0xffffdde7},
        {RASTERBOB_BLEND_COLOR_BURN, 0xff380000},
        {RASTERBOB_BLEND_SOFT_LIGHT, 0xff806881},
        {RASTERBOB_BLEND_HUE, 0xff7f573f},
        {RASTERBOB_BLEND_SATURATION, 0xff4060c0},
        {RASTERBOB_BLEND_COLOR, 0xff9e4e1e},
        {RASTERBOB_BLEND_LUMINOSITY, 0xff92a2d2},
    };
    for (int i = 0; i < COUNT(cases); i++) {
        set_case("blend %u", cases[i][0]);
        rasterbob_view target = filled_view(1, 1, below);
        OK(rasterbob_fill(&target, everywhere, source, cases[i][0]));
        CHECK(is_near(value_at(target, 0, 0), cases[i][1], 1));
    }
}

static void masks(void) {
    rasterbob_view target = filled_view(9, 9, 0), indexed = new_view(RASTERBOB_FORMAT_INDEXED8, 9, 9);
    rasterbob_view mask = new_view(RASTERBOB_FORMAT_COVERAGE8, 4, 5);
    mask.x = 3, mask.y = 2;
    OK(rasterbob_fill(&indexed, everywhere, 0, RASTERBOB_BLEND_OVER));
    OK(rasterbob_fill_mask(&target, &mask, 0xffff0000, RASTERBOB_BLEND_OVER));
    OK(rasterbob_fill_mask(&indexed, &mask, 7, RASTERBOB_BLEND_OVER));
    for (int y = 0; y < 9; y++)
        for (int x = 0; x < 9; x++) {
            uint32_t coverage = x >= 3 && x < 7 && y >= 2 && y < 7 ? value_at(mask, x - 3, y - 2) : 0;
            CHECK(value_at(target, x, y) == coverage * 0x01010000);
            CHECK(value_at(indexed, x, y) == (coverage >= 128 ? 7u : 0));
        }
}

static void scans(rasterbob_format format, uint32_t least, uint32_t most) {
    rasterbob_view view = new_view(format, 40, 30);
    view.x = 100, view.y = 200;
    int hits = 0;
    for (int turn = 0; turn < 100; turn++) {
        rasterbob_rect rect = {100 + random_below(30), 200 + random_below(20), 7, 5}, expected = {0}, found;
        for (int y = rect.y + rect.height; y-- > rect.y;)
            for (int x = rect.x + rect.width; x-- > rect.x;) {
                uint32_t value = value_at(view, x - view.x, y - view.y);
                if (value >= least && value <= most) expected = (rasterbob_rect){x, y, 1, 1};
            }
        OK(rasterbob_scan(&view, rect, least, most, &found));
        CHECK(found.x == expected.x && found.y == expected.y && found.width == expected.width);
        hits += found.width;
    }
    CHECK(hits > 10 && hits < 90);
}

void test_colors(void) {
    formats();
    blends();
    mixing_blends();
    masks();
    scans(RASTERBOB_FORMAT_INDEXED8, 20, 24);
    scans(RASTERBOB_FORMAT_RGB565, 5000, 6300);
}
