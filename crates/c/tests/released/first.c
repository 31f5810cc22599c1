// Draws a sky, a sun and three sprites, and writes them to standard output as a PPM picture.

#include <rasterbob.h>
#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 320, HEIGHT = 200 };

static void check(rasterbob_status status) {
    if (status == RASTERBOB_OK) return;
    fprintf(stderr, "rasterbob: %s\n", rasterbob_message(status));
    exit(1);
}

int main(void) {
    static uint8_t frame[HEIGHT][WIDTH][3];
    rasterbob_view screen = {.struct_size = sizeof screen, .format = RASTERBOB_FORMAT_RGB888,
                             .pixels = frame, .pitch = sizeof frame[0], .width = WIDTH, .height = HEIGHT};

    rasterbob_point corners[] = {{0, 0}, {WIDTH, HEIGHT}};
    rasterbob_shape shape = {.struct_size = sizeof shape, .figure = RASTERBOB_FIGURE_RECT,
                             .points = corners, .point_count = 2};
    rasterbob_stop stops[] = {{0, 0xff203070}, {1, 0xffff9060}};
    rasterbob_gradient sky = {.struct_size = sizeof sky, .to = {0, 150}, .stops = stops, .stop_count = 2};
    check(rasterbob_fill_gradient(&screen, &shape, &sky));

    shape.figure = RASTERBOB_FIGURE_ELLIPSE;
    shape.points = (rasterbob_point[]){{200, 100}, {280, 180}};
    check(rasterbob_fill_shape(&screen, &shape, 0xffffe080, RASTERBOB_BLEND_OVER));
    check(rasterbob_fill(&screen, (rasterbob_rect){0, 150, WIDTH, 50}, 0xe0102850, RASTERBOB_BLEND_OVER));

    uint8_t indices[][6] = {{0, 0, 1, 0, 0, 0}, {0, 0, 1, 1, 0, 0}, {0, 0, 1, 1, 1, 0},
                            {2, 2, 2, 2, 2, 2}, {0, 2, 2, 2, 2, 0}};
    rasterbob_color palette[] = {0x00000000, 0xffffffff, 0xff803020};
    rasterbob_view boat = {.struct_size = sizeof boat, .format = RASTERBOB_FORMAT_INDEXED8,
                           .pixels = indices, .pitch = 6, .width = 6, .height = 5};
    rasterbob_look look = {.struct_size = sizeof look, .palette = palette, .palette_count = 3};
    check(rasterbob_blit(&screen, &boat, &look, 170, 146));
    check(rasterbob_stretch(&screen, &boat, &look, (rasterbob_rect){130, 138, 24, 20}));
    check(rasterbob_draw(&screen, &boat, &look, &(rasterbob_transform){{10, -2}, {2, 10}, {30, 135}}));

    printf("P6 %d %d 255\n", WIDTH, HEIGHT);
    return fwrite(frame, sizeof frame, 1, stdout) != 1;
}
