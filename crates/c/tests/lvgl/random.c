// Seeded fills, borders, shadows, lines and text on a canvas. Without vectors the glue must match LVGL to its rounding,
// whatever their sizes and clips, and however many kinds there are for it to keep.

#define _DEFAULT_SOURCE
#include <lvgl.h>
#include <lvgl_private.h>
#include <unistd.h>

#include "../picture.h"
#include "lv_rasterbob.h"

enum { WIDTH = 112, HEIGHT = 96, CASES = 1500 };

static uint32_t seed;

static int32_t between(int32_t least, int32_t most) {
    seed = seed * 1664525 + 1013904223;
    return least + (int32_t)((seed >> 8) % (uint32_t)(most - least + 1));
}

static void draw_something(lv_layer_t *layer) {
    int32_t x = between(-20, 60), y = between(-20, 50), kind = between(0, 4);
    int32_t width = between(1, between(0, 1) ? 12 : 100), height = between(1, between(0, 1) ? 12 : 80);
    int32_t radius = between(0, 5) ? between(0, 14) : LV_RADIUS_CIRCLE, thickness = between(1, 12);
    lv_area_t area = {x, y, x + width - 1, y + height - 1};
    lv_color_t color = lv_color_hex((uint32_t)between(0, 0xffffff));
    lv_opa_t opa = between(0, 1) ? LV_OPA_COVER : (lv_opa_t)between(0, 255);
    if (kind == 0) {
        lv_draw_fill(layer, &(lv_draw_fill_dsc_t){.color = color, .opa = opa, .radius = radius}, &area);
    } else if (kind == 1) {
        lv_draw_border_dsc_t border = {.color = color, .opa = opa, .radius = radius, .width = thickness};
        border.side = (unsigned)(between(0, 1) ? LV_BORDER_SIDE_FULL : between(1, 15)) & LV_BORDER_SIDE_FULL;
        lv_draw_border(layer, &border, &area);
    } else if (kind == 2) {
        lv_draw_box_shadow_dsc_t shadow = {.color = color, .opa = opa, .radius = radius, .width = thickness};
        shadow.spread = between(-3, 5), shadow.ofs_x = between(-6, 6), shadow.ofs_y = between(-6, 6);
        // LVGL overruns its buffers for a shadow that shrinks to nothing.
        if (LV_MIN(width, height) + 2 * shadow.spread > 2) lv_draw_box_shadow(layer, &shadow, &area);
    } else if (kind == 3) {
        lv_draw_line_dsc_t line = {.color = color, .opa = opa, .width = thickness, .p1 = {x, y}, .p2 = {x, y}};
        *(between(0, 1) ? &line.p2.x : &line.p2.y) += between(-40, 40);
        line.round_start = between(0, 1) > 0, line.round_end = between(0, 1) > 0;
        lv_draw_line(layer, &line);
    } else {
        lv_draw_label_dsc_t label;
        lv_draw_label_dsc_init(&label);
        label.color = color, label.opa = opa, label.text = "Quick jig, 42";
        lv_draw_label(layer, &label, &area);
    }
}

// Draws every case, and keeps its pixels or, with the glue, counts the cases whose channels are further from those.
static int draw_cases(lv_color_format_t format, int levels, bool has_glue) {
    static uint32_t buffer[WIDTH * HEIGHT] __attribute__((aligned(64))), kept[CASES][WIDTH * HEIGHT];
    uint32_t pixels[WIDTH * HEIGHT];
    int failures = 0, drawn = 0;
    lv_init();
    if (has_glue) lv_rasterbob_init();
    lv_display_create(WIDTH, HEIGHT);
    lv_obj_t *canvas = lv_canvas_create(lv_screen_active());
    lv_canvas_set_buffer(canvas, buffer, WIDTH, HEIGHT, format);
    for (int number = 0; number < CASES; number++) {
        seed = (uint32_t)number * 2654435761u;
        lv_memset(buffer, 0x6b, sizeof buffer);
        lv_layer_t layer;
        lv_canvas_init_layer(canvas, &layer);
        if (number % 2) layer._clip_area = (lv_area_t){number % 23, number % 19, 40 + number % 61, 20 + number % 67};
        draw_something(&layer);
        lv_canvas_finish_layer(canvas, &layer);

        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            uint32_t word = ((const uint16_t *)buffer)[i];
            if (format == LV_COLOR_FORMAT_RGB565_SWAPPED) word = (word & 255) << 8 | word >> 8;
            uint32_t steps = word >> 11 << 16 | (word >> 5 & 63) << 8 | (word & 31);
            (has_glue ? pixels : kept[number])[i] = format == LV_COLOR_FORMAT_XRGB8888 ? buffer[i] & 0xffffff : steps;
        }
        if (!has_glue) continue;
        picture theirs = {WIDTH, HEIGHT, kept[number]}, ours = {WIDTH, HEIGHT, pixels};
        drawn += count_edges(theirs) > 0;
        int strays = compare(theirs, ours, (tolerance){levels, 0}).strays;
        if (strays && failures++ < 8) printf("FAILED case %d: %d strays\n", number, strays);
    }
    // Only a refresh frees the circles that LVGL keeps.
    lv_draw_sw_mask_cleanup();
    lv_deinit();
    if (has_glue) printf("LVGL, random, %d bits: %d cases drew, %d failed\n", lv_color_format_get_bpp(format), drawn, failures);
    return failures + (has_glue && drawn < CASES / 2);
}

static int check(lv_color_format_t format, int levels) {
    draw_cases(format, levels, false);
    return draw_cases(format, levels, true);
}

int main(void) {
    alarm(600);
    return check(LV_COLOR_FORMAT_RGB565, 2) + check(LV_COLOR_FORMAT_RGB565_SWAPPED, 2) + check(LV_COLOR_FORMAT_XRGB8888, 4) > 0;
}
