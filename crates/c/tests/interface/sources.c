// Each part of a look, and each way to place a source.

#include <string.h>

#include "check.h"

#define LOOK(...) &(rasterbob_look){.struct_size = sizeof(rasterbob_look), __VA_ARGS__}

static void palettes_keys_and_flips(uint32_t flips) {
    rasterbob_view source = new_view(RASTERBOB_FORMAT_INDEXED8, 7, 5), target = filled_view(9, 9, 0xff123456);
    rasterbob_view indexed = new_view(RASTERBOB_FORMAT_INDEXED8, 9, 9), before = copy_of(indexed);
    rasterbob_color palette[200];
    for (int i = 0; i < COUNT(palette); i++) palette[i] = 0xff000000 | (uint32_t)random_below(1 << 24);
    const rasterbob_look *look = LOOK(.flags = flips | RASTERBOB_LOOK_KEYED, .key = value_at(source, 3, 1),
                                      .palette = palette, .palette_count = COUNT(palette));
    source.x = 1000;
    OK(rasterbob_blit(&target, &source, look, 1, 2));
    OK(rasterbob_blit(&indexed, &source, look, 1, 2));
    for (int y = 0; y < 5; y++)
        for (int x = 0; x < 7; x++) {
            uint32_t index = value_at(source, flips & RASTERBOB_LOOK_FLIP_X ? 6 - x : x,
                                      flips & RASTERBOB_LOOK_FLIP_Y ? 4 - y : y);
            uint32_t color = index == look->key ? 0xff123456 : index < 200 ? palette[index] : 0xff000000;
            CHECK(value_at(target, x + 1, y + 2) == color);
            CHECK(value_at(indexed, x + 1, y + 2) == (index == look->key ? value_at(before, x + 1, y + 2) : index));
        }
}

static uint32_t one_pixel(uint32_t color, const rasterbob_look *look) {
    rasterbob_view target = filled_view(1, 1, 0), source = filled_view(1, 1, color);
    OK(rasterbob_blit(&target, &source, look, 0, 0));
    return value_at(target, 0, 0);
}

static void colorings(void) {
    rasterbob_view mask = new_view(RASTERBOB_FORMAT_COVERAGE8, 3, 1);
    mask.x = -2;
    CHECK(one_pixel(0xff804020, LOOK(.key = 0xff804020, .tint = 0)) == 0xff804020);
    CHECK(one_pixel(0xff804020, LOOK(.flags = RASTERBOB_LOOK_KEYED, .key = 0xff804020)) == 0);
    CHECK(one_pixel(0xffffffff, LOOK(.flags = RASTERBOB_LOOK_TINTED, .tint = 0x33ff0005)) == 0x33330001);
    CHECK(one_pixel(0xff0000ff, LOOK(.flash = 0x33ff0000)) == 0xff3300cc);
    CHECK(one_pixel(0xffffffff, LOOK(.mask = &mask)) == value_at(mask, 2, 0) * 0x01010101);

    // Blue lies halfway between the first two steps of five bits.
    rasterbob_view target = new_view(RASTERBOB_FORMAT_RGB565, 4, 4), source = filled_view(4, 4, 0xff000004);
    OK(rasterbob_blit(&target, &source, LOOK(.flags = RASTERBOB_LOOK_DITHERED), 0, 0));
    uint32_t sum = 0;
    for (int i = 0; i < 16; i++) sum += value_at(target, i % 4, i / 4);
    CHECK(sum == 8);
}

static void placings(void) {
    rasterbob_view source = new_view(RASTERBOB_FORMAT_RGB888, 7, 5), target = new_view(RASTERBOB_FORMAT_RGB888, 30, 20);
    OK(rasterbob_stretch(&target, &source, NULL, (rasterbob_rect){2, 3, 23, 11}));
    for (int y = 0; y < 11; y++)
        for (int x = 0; x < 23; x++)
            CHECK(value_at(target, x + 2, y + 3) == value_at(source, (2 * x + 1) * 7 / 46, (2 * y + 1) * 5 / 22));

    OK(rasterbob_draw(&target, &source, NULL, &(rasterbob_transform){{0, 2}, {-3, 0}, {20, 1}}));
    for (int y = 0; y < 14; y++)
        for (int x = 0; x < 15; x++) CHECK(value_at(target, 19 - x, 1 + y) == value_at(source, y / 2, x / 3));

    rasterbob_view clear = filled_view(9, 9, 0), white = filled_view(4, 4, 0xffffffff);
    OK(rasterbob_draw(&clear, &white, LOOK(.flags = RASTERBOB_LOOK_SMOOTH_EDGES),
                      &(rasterbob_transform){{1, 0}, {0, 1}, {1.8f, 1}}));
    CHECK(is_near(value_at(clear, 1, 2), 0x33333333, 2));
}

// Stamps overlap, and hang over the edges of both views.
static void parts(void) {
    rasterbob_view source = new_view(RASTERBOB_FORMAT_RGB888, 12, 9), target = new_view(RASTERBOB_FORMAT_RGB888, 30, 20);
    rasterbob_view expected = copy_of(target);
    rasterbob_stamp stamps[40];
    for (rasterbob_stamp *stamp = stamps; stamp < stamps + COUNT(stamps); stamp++) {
        rasterbob_rect part = {random_below(14) - 2, random_below(11) - 2, random_below(9) - 1, random_below(9) - 1};
        *stamp = (rasterbob_stamp){part, random_below(36) - 4, random_below(26) - 4, (uint32_t)random_below(4)};
        int left = part.x < 0 ? 0 : part.x, right = part.x + part.width > 12 ? 12 : part.x + part.width;
        int top = part.y < 0 ? 0 : part.y, bottom = part.y + part.height > 9 ? 9 : part.y + part.height;
        for (int row = top; row < bottom; row++)
            for (int column = left; column < right; column++) {
                // The look mirrors left and right.
                int x = stamp->x - part.x + (stamp->flags & RASTERBOB_LOOK_FLIP_X ? column : left + right - 1 - column);
                int y = stamp->y - part.y + (stamp->flags & RASTERBOB_LOOK_FLIP_Y ? top + bottom - 1 - row : row);
                if (x >= 0 && x < 30 && y >= 0 && y < 20) memcpy(pixel_at(expected, x, y), pixel_at(source, column, row), 3);
            }
    }
    OK(rasterbob_blit_parts(&target, &source, LOOK(.flags = RASTERBOB_LOOK_FLIP_X), stamps, COUNT(stamps)));
    CHECK(are_alike(target, expected));

    stamps[COUNT(stamps) - 1].flags = RASTERBOB_LOOK_KEYED;
    CHECK(rasterbob_blit_parts(&target, &source, NULL, stamps, COUNT(stamps)) == RASTERBOB_BAD_VALUE);
    CHECK(rasterbob_blit_parts(&target, &source, NULL, NULL, 1) == RASTERBOB_NULL_POINTER);
    OK(rasterbob_blit_parts(&target, &source, NULL, NULL, 0));
    CHECK(are_alike(target, expected));
}

// A pixel of the row 0, 240, 0 when it is stretched to a width.
static uint32_t filtered(rasterbob_filter filter, int width, int x) {
    uint8_t greys[] = {0, 240, 0};
    rasterbob_view source = {sizeof source, RASTERBOB_FORMAT_GRAY8, greys, 3, 3, 1, 0, 0, NULL};
    rasterbob_view target = new_view(RASTERBOB_FORMAT_GRAY8, width, 1);
    OK(rasterbob_stretch(&target, &source, LOOK(.filter = filter), (rasterbob_rect){0, 0, width, 1}));
    return value_at(target, x, 0);
}

static void filters(void) {
    // The seam runs through the third of eight pixels, two thirds of the way across it.
    CHECK(filtered(RASTERBOB_FILTER_NEAREST, 8, 2) == 0);
    CHECK(is_near(filtered(RASTERBOB_FILTER_BILINEAR, 8, 2), (uint32_t)(240 * (2.5 * 3 / 8 - 0.5)), 2));
    CHECK(is_near(filtered(RASTERBOB_FILTER_SHARP_BILINEAR, 8, 2), 240 / 3, 2));
    CHECK(is_near(filtered(RASTERBOB_FILTER_SHARP_BILINEAR, 1, 0), 240, 2));
    CHECK(is_near(filtered(RASTERBOB_FILTER_AREA, 1, 0), 240 / 3, 2));
}

static void addresses(void) {
    const int shown[][6] = {[RASTERBOB_ADDRESS_CLAMP] = {0, 1, 2, 2, 2, 2},
                            [RASTERBOB_ADDRESS_WRAP] = {0, 1, 2, 0, 1, 2},
                            [RASTERBOB_ADDRESS_MIRROR] = {0, 1, 2, 2, 1, 0},
                            [RASTERBOB_ADDRESS_TRANSPARENT] = {0, 1, 2, -1, -1, -1}};
    rasterbob_shape shape = {.struct_size = sizeof shape, .figure = RASTERBOB_FIGURE_RECT,
                             .points = (rasterbob_point[]){{1, 0}, {7, 1}}, .point_count = 2};
    rasterbob_view source = new_view(RASTERBOB_FORMAT_BGR888, 3, 1);
    for (rasterbob_address address = 0; address < COUNT(shown); address++) {
        rasterbob_view target = filled_view(8, 1, 0);
        OK(rasterbob_draw_shape(&target, &source, LOOK(.address = address),
                                &(rasterbob_transform){{1, 0}, {0, 1}, {1, 0}}, &shape));
        for (int x = 0; x < 8; x++) {
            int column = x < 1 || x > 6 ? -1 : shown[address][x - 1];
            CHECK(value_at(target, x, 0) == (column < 0 ? 0 : 0xff000000 | value_at(source, column, 0)));
        }
    }
}

void test_sources(void) {
    for (uint32_t flips = 0; flips < 4; flips++) palettes_keys_and_flips(flips);
    colorings();
    placings();
    parts();
    filters();
    addresses();
}
