// Each figure has the area and the centre that geometry gives, and gradients run as they say.

#include <math.h>

#include "check.h"

#define PI 3.14159265358979
#define POINTS(...) \
    .points = (rasterbob_point[]){__VA_ARGS__}, \
    .point_count = sizeof (rasterbob_point[]){__VA_ARGS__} / sizeof(rasterbob_point)

static void has(double area, double center_x, double center_y, rasterbob_shape shape) {
    set_case("figure %u with flags %u", shape.figure, shape.flags);
    shape.struct_size = sizeof shape;
    rasterbob_view target = filled_view(64, 64, 0);
    OK(rasterbob_fill_shape(&target, &shape, 0xffffffff, RASTERBOB_BLEND_OVER));
    double sum = 0, sum_x = 0, sum_y = 0;
    for (int y = 0; y < 64; y++)
        for (int x = 0; x < 64; x++) {
            double coverage = (value_at(target, x, y) >> 24) / 255.0;
            sum += coverage, sum_x += coverage * (x + 0.5), sum_y += coverage * (y + 0.5);
        }
    CHECK(fabs(sum - area) < 1 && hypot(sum_x / sum - center_x, sum_y / sum - center_y) < 0.05);
}

static void figures(void) {
    const rasterbob_figure rect = RASTERBOB_FIGURE_RECT, line = RASTERBOB_FIGURE_LINE;
    has(40 * 20 - (4 - PI) * 36, 25, 20, (rasterbob_shape){.figure = rect, .radius = 6, POINTS({5, 10}, {45, 30})});
    has(40 * 20 - 36 * 16, 25, 20, (rasterbob_shape){.figure = rect, .border = 2, POINTS({5, 10}, {45, 30})});
    has(40 * 20, 25, 20,
        (rasterbob_shape){.figure = rect, .flags = RASTERBOB_SHAPE_HARD_EDGES, POINTS({4.6f, 9.6f}, {45.4f, 30.4f})});
    has(6 * 50, 40 - 3 * 5, 1 + 2 * 2.5,
        (rasterbob_shape){.figure = rect, POINTS({0, 0}, {5, 10}),
                          .transform = &(rasterbob_transform){{0, 2}, {-3, 0}, {40, 1}}});
    has(PI * 20 * 10, 25, 20, (rasterbob_shape){.figure = RASTERBOB_FIGURE_ELLIPSE, POINTS({5, 10}, {45, 30})});
    has(50 * 6, 25, 30, (rasterbob_shape){.figure = line, .width = 6, POINTS({10, 10}, {40, 50})});
    has(50 * 6 + PI * 9, 25, 30,
        (rasterbob_shape){.figure = line, .flags = RASTERBOB_SHAPE_ROUND_ENDS, .width = 6, POINTS({10, 10}, {40, 50})});

    // The left half of the ring from radius 18 to 22.
    double offset = 4 / (3 * PI) * (pow(22, 3) - pow(18, 3)) / (22 * 22 - 18 * 18);
    has(PI * 20 * 4, 30 - offset, 32,
        (rasterbob_shape){.figure = RASTERBOB_FIGURE_ARC, .radius = 20, .width = 4, .start = 90, .sweep = 180,
                          POINTS({30, 32})});

    // A square, and then a smaller one inside it the same way round.
    rasterbob_shape twice = {.figure = RASTERBOB_FIGURE_POLYGON,
                             POINTS({0, 0}, {30, 0}, {30, 30}, {0, 30}, {0, 0}, {10, 0}, {10, 10}, {0, 10})};
    has(900, 15, 15, twice);
    twice.flags = RASTERBOB_SHAPE_EVEN_ODD;
    has(800, (900 * 15 - 100 * 5) / 800.0, (900 * 15 - 100 * 5) / 800.0, twice);
}

#define SEGMENTS(...) \
    .figure = RASTERBOB_FIGURE_PATH, .segments = (rasterbob_segment[]){__VA_ARGS__}, \
    .segment_count = sizeof (rasterbob_segment[]){__VA_ARGS__} / sizeof(rasterbob_segment)
#define STROKE(...) .stroke = &(rasterbob_stroke){.struct_size = sizeof(rasterbob_stroke), __VA_ARGS__}

static void paths_and_strokes(void) {
    // A corner of radius 8 takes a spandrel, whose centre lies this far from its sides.
    double cut = (4 - PI) * 16, near = 8 * (10 - 3 * PI) / (12 - 3 * PI);
    has(800 - cut, (800 * 25 - cut * (45 - near)) / (800 - cut), (800 * 20 - cut * (10 + near)) / (800 - cut),
        (rasterbob_shape){.figure = RASTERBOB_FIGURE_RECT, .radius = 3, .radii = {0, 8, 0, 0}, POINTS({5, 10}, {45, 30})});

    // The same parabola twice, 30 wide and 15 tall, and then two triangles.
    const rasterbob_verb move = RASTERBOB_VERB_MOVE_TO, line = RASTERBOB_VERB_LINE_TO;
    has(300, 25, 16, (rasterbob_shape){SEGMENTS({move, {{10, 10}}}, {RASTERBOB_VERB_QUAD_TO, {{25, 40}, {40, 10}}})});
    has(300, 25, 16,
        (rasterbob_shape){SEGMENTS({move, {{10, 10}}}, {RASTERBOB_VERB_CUBIC_TO, {{20, 30}, {30, 30}, {40, 10}}})});
    has(144, 14, 4,
        (rasterbob_shape){SEGMENTS({move, {{0, 0}}}, {line, {{12, 0}}}, {line, {{0, 12}}}, {move, {{20, 0}}},
                                   {line, {{32, 0}}}, {line, {{20, 12}}})});

    // A square of 20, whose four corners lose more with each join.
    rasterbob_shape square = {SEGMENTS({move, {{10, 10}}}, {line, {{30, 10}}}, {line, {{30, 30}}}, {line, {{10, 30}}},
                                       {RASTERBOB_VERB_CLOSE, {{0, 0}}})};
    struct { rasterbob_join join; float miter_limit; double lost; } joins[] = {
        {RASTERBOB_JOIN_MITER, 0, 0}, {RASTERBOB_JOIN_ROUND, 0, (4 - PI) * 9}, {RASTERBOB_JOIN_BEVEL, 0, 18},
        {RASTERBOB_JOIN_MITER, 1.4f, 18}};
    for (int i = 0; i < COUNT(joins); i++) {
        square.stroke = &(rasterbob_stroke){.struct_size = sizeof(rasterbob_stroke), .width = 6, .join = joins[i].join,
                                            .miter_limit = joins[i].miter_limit};
        has(80 * 6 - joins[i].lost, 20, 20, square);
    }

    const rasterbob_figure open = RASTERBOB_FIGURE_POLYLINE;
    has(160, 25.05, 14.95, (rasterbob_shape){.figure = open, POINTS({10, 10}, {30, 10}, {30, 30}), STROKE(.width = 4)});
    has(160 + 4 * PI, 30, 10,
        (rasterbob_shape){.figure = open, POINTS({10, 10}, {50, 10}), STROKE(.width = 4, .cap = RASTERBOB_CAP_ROUND)});
    has(176, 30, 10,
        (rasterbob_shape){.figure = open, POINTS({10, 10}, {50, 10}), STROKE(.width = 4, .cap = RASTERBOB_CAP_SQUARE)});
    // Dashes from 10 to 15 and from 25 to 35, which the transform makes twice as wide.
    has(15 * 8, (5 * 12.5 + 10 * 30) / 15, 20,
        (rasterbob_shape){.figure = open, POINTS({10, 10}, {40, 10}), .transform = &(rasterbob_transform){{1, 0}, {0, 2}, {0, 0}},
                          STROKE(.width = 4, .dashes = (float[]){10}, .dash_count = 1, .dash_offset = 5)});
}

// The place of a pixel's centre in the gradient below, before its transform.
static double place_at(rasterbob_flags flags, double x, double y) {
    double across = x - 5, down = y - 4;
    if (flags & RASTERBOB_GRADIENT_CONIC) return fmod(1 + (atan2(down, across) - atan2(12, 16)) / (2 * PI), 1);
    if (!(flags & RASTERBOB_GRADIENT_RADIAL)) return (across * 16 + down * 12) / 400;
    if (!(flags & RASTERBOB_GRADIENT_FOCAL)) return hypot(across, down) / 20;
    // Bisection for the circle through it, on the way from the focus.
    double low = -2.0 / 18, high = 20;
    for (int step = 0; step < 40; step++) {
        double middle = (low + high) / 2;
        *(hypot(across - 6 * (1 - middle), down - 3 * (1 - middle)) > 2 + 18 * middle ? &low : &high) = middle;
    }
    return low;
}

static void gradients(rasterbob_flags flags, rasterbob_address address, uint32_t struct_size) {
    set_case("gradient of %u bytes with flags %u and address %u", struct_size, flags, address);
    rasterbob_view target = filled_view(40, 30, 0xff001100);
    rasterbob_shape all = {.struct_size = sizeof all, .figure = RASTERBOB_FIGURE_RECT, POINTS({0, 0}, {40, 30})};
    rasterbob_stop stops[] = {{0.25f, 0xffff0000}, {0.75f, 0x330000ff}};
    rasterbob_transform stretch = {{2, 0}, {0, 1}, {0, 3}};
    rasterbob_gradient gradient = {
        struct_size, flags, RASTERBOB_BLEND_ADD, address, {5, 4}, {21, 16}, stops, 2, &stretch, {11, 7}, 2, 153};
    OK(rasterbob_fill_gradient(&target, &all, &gradient));
    for (int y = 0; y < 30; y++)
        for (int x = 0; x < 40; x++) {
            double place = struct_size == sizeof gradient ? place_at(flags, (x + 0.5) / 2, y + 0.5 - 3)
                                                          : place_at(flags, x + 0.5, y + 0.5);
            if (address == RASTERBOB_ADDRESS_MIRROR) place = fabs(remainder(place, 2));
            double amount = fmax(0, fmin(1, 2 * place - 0.5)), alpha = 1 - 0.8 * amount;
            double full = flags & RASTERBOB_GRADIENT_HAS_OPACITY ? 153 : 255;
            int is_straight = flags & RASTERBOB_GRADIENT_STRAIGHT;
            uint32_t red = (uint32_t)lround(full * (1 - amount) * (is_straight ? alpha : 1));
            uint32_t blue = (uint32_t)lround(full * amount * (is_straight ? alpha : 0.2));
            CHECK(is_near(value_at(target, x, y), 0xff001100 | red << 16 | blue, 2));
        }
}

// A shape of two pixels is scaled to four. Its fill is black on the left and white on the right.
static void following(rasterbob_flags flags, uint32_t second_pixel) {
    set_case("fill of a shape with flags %u", flags);
    rasterbob_view target = filled_view(4, 1, 0), source = filled_view(2, 1, 0xffffffff);
    rasterbob_transform twice = {{2, 0}, {0, 2}, {0, 0}}, same = {{1, 0}, {0, 1}, {0, 0}};
    rasterbob_shape shape = {.struct_size = sizeof shape, .flags = flags, .figure = RASTERBOB_FIGURE_RECT,
                             POINTS({0, 0}, {2, 1}), .transform = &twice};
    rasterbob_stop stops[] = {{0.5f, 0xff000000}, {0.5f, 0xffffffff}};
    rasterbob_gradient gradient = {.struct_size = sizeof gradient, .to = {2, 0}, .stops = stops, .stop_count = 2};
    OK(rasterbob_fill_gradient(&target, &shape, &gradient));
    CHECK(value_at(target, 1, 0) == second_pixel && value_at(target, 2, 0) == 0xffffffff);

    target = filled_view(4, 1, 0);
    OK(rasterbob_fill(&source, (rasterbob_rect){0, 0, 1, 1}, 0xff000000, RASTERBOB_BLEND_OVER));
    OK(rasterbob_draw_shape(&target, &source, NULL, &same, &shape));
    CHECK(value_at(target, 1, 0) == second_pixel && value_at(target, 2, 0) == 0xffffffff);
}

void test_shapes(void) {
    figures();
    paths_and_strokes();
    const uint32_t released = offsetof(rasterbob_gradient, transform), whole = sizeof(rasterbob_gradient);
    gradients(0, RASTERBOB_ADDRESS_CLAMP, released);
    gradients(RASTERBOB_GRADIENT_RADIAL, RASTERBOB_ADDRESS_MIRROR, released);
    gradients(RASTERBOB_GRADIENT_STRAIGHT, RASTERBOB_ADDRESS_MIRROR, whole);
    gradients(RASTERBOB_GRADIENT_RADIAL | RASTERBOB_GRADIENT_FOCAL, RASTERBOB_ADDRESS_CLAMP, whole);
    gradients(RASTERBOB_GRADIENT_CONIC | RASTERBOB_GRADIENT_HAS_OPACITY, RASTERBOB_ADDRESS_CLAMP, whole);
    following(0, 0xffffffff);
    following(RASTERBOB_SHAPE_FILL_FOLLOWS, 0xff000000);
}
