// Views that share a buffer, or are bottom-up, draw as tidy copies of them do.

#include <string.h>

#include "check.h"

static const rasterbob_format formats[] = {RASTERBOB_FORMAT_GRAY8, RASTERBOB_FORMAT_RGB565,
                                           RASTERBOB_FORMAT_RGB888, RASTERBOB_FORMAT_PREMUL_BGRA8888};

// `rect` counts bytes across to its corner, and then pixels.
static rasterbob_view part_of(rasterbob_view buffer, rasterbob_format format, rasterbob_rect rect, int row_step) {
    int top = row_step < 0 ? rect.y - row_step * (rect.height - 1) : rect.y;
    return (rasterbob_view){sizeof buffer, format, pixel_at(buffer, rect.x, top), buffer.pitch * row_step,
                            rect.width, rect.height, 0, 0, NULL};
}

// What a buffer should hold once `part` of it has the pixels of `drawn`.
static rasterbob_view with_part(rasterbob_view buffer, rasterbob_view part, rasterbob_view drawn) {
    rasterbob_view expected = copy_of(buffer);
    for (int row = 0; row < part.height; row++)
        memcpy((uint8_t *)expected.pixels + (pixel_at(part, 0, row) - (uint8_t *)buffer.pixels),
               pixel_at(drawn, 0, row), (size_t)drawn.pitch);
    return expected;
}

typedef enum { SIDE_BY_SIDE, ALTERNATE_ROWS, ONE_ABOVE_THE_OTHER, OVERLAPPING, ARRANGEMENTS } arrangement;

static void share_a_buffer(const verb *tried, arrangement arranged, int turn) {
    rasterbob_format format = formats[(turn + (int)arranged) % COUNT(formats)];
    rasterbob_format source_format = tried->reads == READS_MASK  ? RASTERBOB_FORMAT_COVERAGE8
                                     : tried->reads == READS_ANY ? formats[random_below(COUNT(formats))]
                                                                 : format;
    // Some rows are longer than a tile on the library's stack.
    bool is_wide = turn == 4;
    int width = is_wide ? 2800 : 40 + random_below(60), height = is_wide ? 5 : 30 + random_below(30);
    int row_size = width * pixel_size(format), source_size = width * pixel_size(source_format);
    rasterbob_view buffer = new_view(RASTERBOB_FORMAT_GRAY8, row_size + source_size + 1, 2 * height);

    int step = arranged == ALTERNATE_ROWS ? 2 : 1;
    rasterbob_rect places[] = {[SIDE_BY_SIDE] = {row_size + 1, 0, width, height},
                               [ALTERNATE_ROWS] = {0, 1, width, height},
                               [ONE_ABOVE_THE_OTHER] = {1, height, width, height},
                               [OVERLAPPING] = {3, 0, width, height}};
    rasterbob_view target = part_of(buffer, format, (rasterbob_rect){1, 0, width, height}, turn & 1 ? -step : step);
    rasterbob_view source = part_of(buffer, source_format, places[arranged], turn & 2 ? -step : step);
    target.x = -random_below(5), target.y = -random_below(2);

    rasterbob_view before = copy_of(buffer), tidy_target = copy_of(target), tidy_source = copy_of(source);
    OK(tried->call(&tidy_target, &tidy_source));
    CHECK(!are_alike(tidy_target, target));
    rasterbob_view expected = with_part(buffer, target, tidy_target);

    bool may_overlap = tried->reads == READS_NOTHING || tried->reads == READS_OWN_FORMAT ||
                       (!strcmp(tried->name, "blit") && source.pitch == target.pitch && source_size == row_size);
    bool is_supported = arranged != OVERLAPPING || may_overlap;
    CHECK(tried->call(&target, &source) == (is_supported ? RASTERBOB_OK : RASTERBOB_NOT_SUPPORTED));
    CHECK(are_alike(buffer, is_supported ? expected : before));
}

// As memmove does, in every direction, and blending too.
static void blit_onto_itself(int turn) {
    rasterbob_format format = formats[turn % COUNT(formats)];
    bool is_wide = turn / 72;
    int width = is_wide ? 2800 : 150, height = is_wide ? 4 : 70;
    rasterbob_view buffer = new_view(RASTERBOB_FORMAT_GRAY8, width * pixel_size(format) + 3, height);
    rasterbob_view view = part_of(buffer, format, (rasterbob_rect){3, 0, width, height}, turn / 4 % 2 ? -1 : 1);
    int x = (turn / 8 % 3 - 1) * (1 + random_below(9)), y = turn / 24 % 3 - 1;
    rasterbob_look look = {.struct_size = sizeof look, .blend = random_below(2) ? RASTERBOB_BLEND_ADD : 0};

    rasterbob_view tidy_target = copy_of(view), tidy_source = copy_of(view);
    OK(rasterbob_blit(&tidy_target, &tidy_source, &look, x, y));
    rasterbob_view expected = with_part(buffer, view, tidy_target);
    OK(rasterbob_blit(&view, &view, &look, x, y));
    CHECK(are_alike(buffer, expected));
    look.flags = RASTERBOB_LOOK_FLIP_X;
    CHECK(rasterbob_blit(&view, &view, &look, x, y) == RASTERBOB_NOT_SUPPORTED);
    CHECK(are_alike(buffer, expected));
}

static void palette_between_the_rows(void) {
    uint32_t buffer[2][4] = {{0, 0, 0xff112233, 0xff445566}, {0}};
    uint8_t indices[] = {1, 0, 0, 1};
    rasterbob_view target = {sizeof target, RASTERBOB_FORMAT_BGRA8888, buffer, sizeof *buffer, 2, 2, 0, 0, NULL};
    rasterbob_view source = {sizeof source, RASTERBOB_FORMAT_INDEXED8, indices, 2, 2, 2, 0, 0, NULL};
    rasterbob_look look = {.struct_size = sizeof look, .palette = &buffer[0][2], .palette_count = 2};
    OK(rasterbob_blit(&target, &source, &look, 0, 0));
    for (int i = 0; i < 4; i++) CHECK(buffer[i / 2][i % 2] == look.palette[indices[i]]);
}

static void clip_keeps_coordinates(int row_step) {
    rasterbob_view buffer = new_view(RASTERBOB_FORMAT_GRAY8, 30, 10);
    rasterbob_view whole = part_of(buffer, RASTERBOB_FORMAT_RGB888, (rasterbob_rect){0, 0, 10, 10}, row_step);
    whole.x = 100, whole.y = -5;
    rasterbob_view part = whole;
    OK(rasterbob_clip(&part, (rasterbob_rect){103, -3, INT32_MAX, 4}));
    CHECK(part.x == 103 && part.y == -3 && part.width == 7 && part.height == 4);
    CHECK(part.pixels == pixel_at(whole, 3, 2) && part.pitch == whole.pitch);
    OK(rasterbob_clip(&part, (rasterbob_rect){103, -3, -2, 4}));
    CHECK(part.width == 0);
}

void test_layouts(void) {
    for (const verb *tried = verbs; tried < verbs + verb_count; tried++)
        for (arrangement arranged = 0; arranged < ARRANGEMENTS; arranged++)
            for (int turn = 0; turn < 5; turn++) {
                set_case("%s, arrangement %d, turn %d", tried->name, arranged, turn);
                share_a_buffer(tried, arranged, turn);
                free_views();
            }
    for (int turn = 0; turn < 2 * 72; turn++) {
        set_case("onto itself, turn %d", turn);
        blit_onto_itself(turn);
        free_views();
    }
    palette_between_the_rows();
    clip_keeps_coordinates(1);
    clip_keeps_coordinates(-1);
}
