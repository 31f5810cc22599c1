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

static void gradients(rasterbob_flags flags, rasterbob_address address) {
    set_case("gradient with flags %u and address %u", flags, address);
    rasterbob_view target = filled_view(40, 30, 0xff001100);
    rasterbob_shape all = {.struct_size = sizeof all, .figure = RASTERBOB_FIGURE_RECT, POINTS({0, 0}, {40, 30})};
    rasterbob_stop stops[] = {{0.25f, 0xffff0000}, {0.75f, 0xff0000ff}};
    rasterbob_gradient gradient = {sizeof gradient, flags, RASTERBOB_BLEND_ADD, address, {5, 4}, {21, 16}, stops, 2};
    OK(rasterbob_fill_gradient(&target, &all, &gradient));
    for (int y = 0; y < 30; y++)
        for (int x = 0; x < 40; x++) {
            double across = x + 0.5 - 5, down = y + 0.5 - 4;
            double place = flags ? hypot(across, down) / 20 : (across * 16 + down * 12) / 400;
            if (address == RASTERBOB_ADDRESS_MIRROR) place = fabs(remainder(place, 2));
            uint32_t blue = (uint32_t)lround(255 * fmax(0, fmin(1, 2 * place - 0.5)));
            CHECK(is_near(value_at(target, x, y), 0xff001100 | (255 - blue) << 16 | blue, 2));
        }
}

void test_shapes(void) {
    figures();
    gradients(0, RASTERBOB_ADDRESS_CLAMP);
    gradients(RASTERBOB_GRADIENT_RADIAL, RASTERBOB_ADDRESS_MIRROR);
}
