// LVGL as it comes, with a heap of 64 KiB: what fits there without the glue must fit with it.

#define _DEFAULT_SOURCE
#include <lvgl.h>
#include <lvgl_private.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "lv_rasterbob.h"

// LVGL's record of a unit, with the allocator's header.
enum { WIDTH = 320, HEIGHT = 240, RECORD = sizeof(lv_draw_unit_t) + 2 * sizeof(size_t) };

// As LVGL draws it alone, and with the glue.
static uint16_t screens[2][HEIGHT][WIDTH] __attribute__((aligned(64)));

static void flush(lv_display_t *display, const lv_area_t *area, uint8_t *bytes) {
    (void)area, (void)bytes;
    lv_display_flush_ready(display);
}

static lv_obj_t *add_panel(void) {
    lv_obj_t *panel = lv_obj_create(lv_screen_active());
    lv_obj_set_size(panel, 300, 200);
    lv_obj_center(panel);
    lv_obj_t *button = lv_button_create(panel);
    lv_obj_set_size(button, 120, 60);
    lv_obj_center(button);
    lv_label_set_text(lv_label_create(button), "OK");
    return panel;
}

static void layered_panel(void) { lv_obj_set_style_opa_layered(add_panel(), LV_OPA_80, 0); }

// More kinds of corner than the glue keeps.
static void many_corners(void) {
    add_panel();
    for (int i = 0; i < 32; i++) {
        lv_obj_t *box = lv_obj_create(lv_screen_active());
        lv_obj_set_pos(box, i % 8 * 40, i / 8 % 2 * 40 + i / 16 * 160);
        lv_obj_set_size(box, 36, 36);
        lv_obj_set_style_border_color(box, lv_color_black(), 0);
        lv_obj_set_style_radius(box, 1 + i % 16, 0);
        lv_obj_set_style_border_width(box, 1 + i / 16, 0);
    }
}

// Returns the most bytes of the heap that were in use.
static size_t draw(void (*show)(void), bool has_glue) {
    lv_init();
    if (has_glue) lv_rasterbob_init();
    lv_display_t *display = lv_display_create(WIDTH, HEIGHT);
    lv_display_set_color_format(display, LV_COLOR_FORMAT_RGB565);
    lv_memzero(screens[has_glue], sizeof *screens);
    lv_display_set_buffers(display, screens[has_glue], NULL, sizeof *screens, LV_DISPLAY_RENDER_MODE_PARTIAL);
    lv_display_set_flush_cb(display, flush);
    show();
    lv_refr_now(display);
    lv_mem_monitor_t heap;
    lv_mem_monitor(&heap);
    lv_deinit();
    return heap.max_used;
}

static bool fits(void (*show)(void), const char *name) {
    size_t alone = draw(show, false), with_glue = draw(show, true);
    uint16_t button = screens[true][HEIGHT / 2 + 20][WIDTH / 2 + 40];
    bool is_blue = (button & 31) > 24 && button >> 11 < 16;
    int greens_apart = 0;
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            greens_apart = LV_MAX(greens_apart, abs((screens[0][y][x] >> 5 & 63) - (screens[1][y][x] >> 5 & 63)));
    printf("LVGL's heap, %s: %zu bytes alone, %zu with the glue; greens %d steps apart\n", name, alone, with_glue,
           greens_apart);
    // docs/lvgl.md allows two steps of five bits, and a third of an edge's contrast.
    return is_blue && greens_apart <= 4 + 63 / 3 && with_glue <= alone + RECORD;
}

// rasterbob refuses so wide a view, so the glue must leave it to LVGL.
static bool fills_long_canvas(void) {
    static uint16_t pixels[40000] __attribute__((aligned(64)));
    lv_init();
    lv_rasterbob_init();
    lv_display_create(WIDTH, HEIGHT);
    lv_obj_t *canvas = lv_canvas_create(lv_screen_active());
    lv_canvas_set_buffer(canvas, pixels, 40000, 1, LV_COLOR_FORMAT_RGB565);
    lv_layer_t layer;
    lv_canvas_init_layer(canvas, &layer);
    lv_draw_rect_dsc_t white;
    lv_draw_rect_dsc_init(&white);
    lv_draw_rect(&layer, &white, &(lv_area_t){10, 0, 19, 0});
    lv_canvas_finish_layer(canvas, &layer);
    lv_deinit();
    if (pixels[10] != 0xffff) puts("FAILED: nothing was drawn on a long canvas");
    return pixels[10] == 0xffff;
}

static lv_image_decoder_open_f_t open_image;
static int openings;

static lv_result_t count_opening(lv_image_decoder_t *decoder, lv_image_decoder_dsc_t *dsc) {
    openings++;
    return open_image(decoder, dsc);
}

static uint8_t image_format;

static void one_image(void) {
    static uint8_t bytes[16 * 16 * 4 + 1024] __attribute__((aligned(64)));
    static lv_image_dsc_t image;
    image = (lv_image_dsc_t){.header = {.magic = LV_IMAGE_HEADER_MAGIC, .cf = image_format, .w = 16, .h = 16},
                             .data = bytes, .data_size = sizeof bytes};
    image.header.stride = (uint16_t)(2 * lv_color_format_get_bpp(image_format));
    lv_image_decoder_t *decoder = lv_image_decoder_get_next(NULL);
    open_image = decoder->open_cb, decoder->open_cb = count_opening;
    lv_image_set_src(lv_image_create(lv_screen_active()), &image);
}

// Opening an image may decode it, and take memory for that.
static bool opens_images_once(void) {
    const uint8_t formats[] = {LV_COLOR_FORMAT_RGB565A8, LV_COLOR_FORMAT_A8, LV_COLOR_FORMAT_A4,
                               LV_COLOR_FORMAT_AL88,     LV_COLOR_FORMAT_I8, LV_COLOR_FORMAT_ARGB8888};
    for (size_t i = 0; i < sizeof formats; i++) {
        image_format = formats[i], openings = 0;
        draw(one_image, true);
        if (openings == 1) continue;
        printf("FAILED: an image of format %#x was opened %d times\n", image_format, openings);
        return false;
    }
    return true;
}

#if LVGL_VERSION_MAJOR > 9 || LVGL_VERSION_MINOR >= 6
// Its layer is larger than the heap. Before 9.6, LVGL alone waits for ever.
static void rotated_panel(void) { lv_obj_set_style_transform_rotation(add_panel(), 100, 0); }
#endif

int main(void) {
    alarm(20);
#if LVGL_VERSION_MAJOR > 9 || LVGL_VERSION_MINOR >= 6
    draw(rotated_panel, true);
#endif
    return !(fits(layered_panel, "a layered panel") && fits(many_corners, "many corners") && fills_long_canvas() &&
             opens_images_once());
}
