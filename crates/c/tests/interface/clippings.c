// Every call is weighed by its target's clippings, wherever they lie in memory.

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "check.h"

// Wide and tall enough for several tiles.
enum { WIDTH = 1100, HEIGHT = 40, LEFT = -7, TOP = -3 };

static const rasterbob_rect everything = {-99, -99, 9999, 9999};
static const rasterbob_point box[] = {{3.5f, -9}, {1090, 34.5f}};
static const rasterbob_shape card = {
    .struct_size = sizeof card, .figure = RASTERBOB_FIGURE_RECT, .radius = 15, .points = box, .point_count = 2};

static rasterbob_view placed(rasterbob_view view) { return view.x = LEFT, view.y = TOP, view; }

// Runs of none, of all, and of any coverage.
static rasterbob_view patchy(int period) {
    rasterbob_view mask = placed(new_view(RASTERBOB_FORMAT_COVERAGE8, WIDTH, HEIGHT));
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) {
            int kind = (x / period + y / 3) % 5;
            if (kind) *pixel_at(mask, x, y) = kind == 1 ? 0 : 255;
        }
    return mask;
}

static rasterbob_view coverage_of(const rasterbob_shape *shape) {
    rasterbob_view mask = placed(new_view(RASTERBOB_FORMAT_COVERAGE8, WIDTH, HEIGHT));
    OK(rasterbob_fill(&mask, everything, 0, RASTERBOB_BLEND_REPLACE));
    OK(rasterbob_fill_shape(&mask, shape, 0xffffffff, RASTERBOB_BLEND_OVER));
    return mask;
}

// `masks` has the coverage of each of the clippings.
static void every_call(const rasterbob_clipping *clipping, const rasterbob_view *masks, int count) {
    rasterbob_view old = placed(new_view(RASTERBOB_FORMAT_RGB888, WIDTH, HEIGHT));
    rasterbob_view colors = new_view(RASTERBOB_FORMAT_RGB888, 50, 30), coverage = patchy(4);
    for (const verb *tried = verbs; tried < verbs + verb_count; tried++) {
        set_case("%s in %d clippings", tried->name, count);
        const rasterbob_view *source = tried->reads == READS_MASK ? &coverage : &colors;
        rasterbob_view whole = copy_of(old), clipped = copy_of(old);
        clipped.clipping = clipping;
        OK(tried->call(&whole, source));
        OK(tried->call(&clipped, source));
        CHECK(!are_alike(clipped, old) && !are_alike(clipped, whole));
        for (int y = 0; y < HEIGHT; y++)
            for (int x = 0; x < WIDTH; x++) {
                double weight = 1;
                for (int i = 0; i < count; i++) weight *= *pixel_at(masks[i], x, y) / 255.0;
                uint32_t expected = 0;
                for (int c = 0; c < 3; c++)
                    expected |= (uint32_t)lround(pixel_at(old, x, y)[c] * (1 - weight) + pixel_at(whole, x, y)[c] * weight)
                                << 8 * c;
                CHECK(is_near(value_at(clipped, x, y), expected, weight == 0 || weight == 1 ? 0 : 3));
            }
    }
}

static void nested(void) {
    rasterbob_view masks[] = {patchy(5), coverage_of(&card), patchy(11)};
    rasterbob_clipping outer = {sizeof outer, &masks[2], NULL, NULL}, middle = {sizeof middle, NULL, &card, &outer};
    rasterbob_clipping inner = {sizeof inner, &masks[0], NULL, &middle}, shape = {sizeof shape, NULL, &card, NULL};
    every_call(&outer, &masks[2], 1);
    every_call(&shape, &masks[1], 1);
    every_call(&inner, masks, 3);
}

static void indices_and_depths(void) {
    set_case("%s", "indices and depths");
    uint8_t indices[4] = {0}, coverage[3] = {0, 127, 128};
    rasterbob_view mask = {sizeof mask, RASTERBOB_FORMAT_COVERAGE8, coverage, 3, 3, 1, INT32_MIN, 0, NULL};
    rasterbob_clipping outer = {sizeof outer, &mask, NULL, NULL};
    uint8_t full[3] = {255, 255, 255};
    rasterbob_view open = mask, target = {sizeof target, RASTERBOB_FORMAT_INDEXED8, indices, 4, 4, 1, INT32_MIN, 0, NULL};
    open.pixels = full;
    rasterbob_clipping inner = {sizeof inner, &open, NULL, &outer};
    target.clipping = &inner;
    OK(rasterbob_fill(&target, (rasterbob_rect){INT32_MIN, 0, 9, 9}, 7, RASTERBOB_BLEND_OVER));
    CHECK(!memcmp(indices, (uint8_t[]){0, 0, 7, 0}, 4));

    float depths[4] = {1, 1, 1, 1}, vertices[] = {-9, -9, 0.5f, 99, -9, 0.5f, -9, 99, 0.5f};
    rasterbob_mesh mesh = {.struct_size = sizeof mesh, .flags = RASTERBOB_MESH_HAS_Z, .vertices = vertices,
                           .vertex_count = 3, .vertex_size = 12, .depths = depths, .viewport = {0, 0, 4, 1}};
    target.format = RASTERBOB_FORMAT_GRAY8, target.x = mask.x = 0, target.clipping = &outer;
    OK(rasterbob_draw_mesh(&target, NULL, NULL, &mesh));
    CHECK(depths[0] == 1 && depths[1] == 0.5f && depths[2] == 0.5f && depths[3] == 1);
}

static void in_one_buffer(void) {
    set_case("%s", "a mask beside its target");
    rasterbob_view both = new_view(RASTERBOB_FORMAT_COVERAGE8, 60, 20), left = both, right = both;
    OK(rasterbob_clip(&left, (rasterbob_rect){0, 0, 30, 20}));
    OK(rasterbob_clip(&right, (rasterbob_rect){30, 0, 30, 20}));
    right.x = 0;
    rasterbob_view mask = copy_of(right), expected = copy_of(left), source = copy_of(left);
    rasterbob_clipping beside = {sizeof beside, &right, NULL, NULL}, apart = {sizeof apart, &mask, NULL, NULL};
    left.clipping = &beside, expected.clipping = &apart;
    OK(rasterbob_blit(&left, &left, NULL, 2, 1));
    OK(rasterbob_blit(&expected, &source, NULL, 2, 1));
    CHECK(are_alike(left, expected) && are_alike(right, mask) && !are_alike(left, source));

    beside.mask = &left;
    CHECK(rasterbob_fill(&left, everything, 0xffffffff, 0) == RASTERBOB_NOT_SUPPORTED);
    CHECK(rasterbob_blit(&left, &left, NULL, 2, 1) == RASTERBOB_NOT_SUPPORTED && are_alike(left, expected));
}

static void refusals(void) {
    rasterbob_view target = new_view(RASTERBOB_FORMAT_COVERAGE8, 20, 12), before = copy_of(target);
    rasterbob_view mask = copy_of(target), grey = copy_of(target);
    grey.format = RASTERBOB_FORMAT_GRAY8;
    rasterbob_shape spoilt = card;
    spoilt.point_count = 1;
    const uint32_t size = sizeof(rasterbob_clipping);
    static rasterbob_clipping endless;
    endless = (rasterbob_clipping){size, &mask, NULL, &endless};
    struct { rasterbob_clipping clipping; rasterbob_status status; } cases[] = {
        {{size - 8, &mask, NULL, NULL}, RASTERBOB_BAD_STRUCT_SIZE}, {{size, NULL, NULL, NULL}, RASTERBOB_BAD_VALUE},
        {{size, &mask, &card, NULL}, RASTERBOB_BAD_VALUE},          {{size, &grey, NULL, NULL}, RASTERBOB_BAD_FORMAT},
        {{size, NULL, &spoilt, NULL}, RASTERBOB_BAD_VALUE},         {endless, RASTERBOB_BAD_SIZE}};
    for (int i = 0; i < COUNT(cases); i++)
        for (const verb *tried = verbs; tried < verbs + verb_count; tried++) {
            set_case("%s in bad clipping %d", tried->name, i);
            target.clipping = &(rasterbob_clipping){size, &mask, NULL, &cases[i].clipping};
            CHECK(tried->call(&target, &mask) == cases[i].status && are_alike(target, before));
        }
}

// valgrind sees any access past the structs as they were released.
static void released_sizes(void) {
    set_case("%s", "released sizes");
    rasterbob_view expected = filled_view(20, 12, 0), whole = copy_of(expected);
    rasterbob_view *view = memcpy(malloc(offsetof(rasterbob_view, clipping)), &whole, offsetof(rasterbob_view, clipping));
    rasterbob_shape *shape = memcpy(malloc(offsetof(rasterbob_shape, stroke)), &card, offsetof(rasterbob_shape, stroke));
    view->struct_size = offsetof(rasterbob_view, clipping), shape->struct_size = offsetof(rasterbob_shape, stroke);
    OK(rasterbob_clip(view, everything));
    OK(rasterbob_fill_shape(view, shape, 0xffffffff, 0));
    OK(rasterbob_fill_shape(&expected, &card, 0xffffffff, 0));
    CHECK(are_alike(whole, expected) && value_at(whole, 19, 5) == 0xffffffff);
    free(view), free(shape);
}

void test_clippings(void) {
    nested();
    indices_and_depths();
    in_one_buffer();
    refusals();
    released_sizes();
}
