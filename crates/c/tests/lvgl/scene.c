#include "scene.h"

#include <demos/lv_demos.h>

#include "lv_rasterbob.h"

enum { TABS = 3, DEMOS = TABS + LV_DEMO_RENDER_SCENE_NUM };
const int demo_count = DEMOS, scene_count = DEMOS + 2;

#ifdef __linux__
enum { WIDGETS_WIDTH = 800, WIDGETS_HEIGHT = 480 };
#else
enum { WIDGETS_WIDTH = 480, WIDGETS_HEIGHT = 272 };
#endif

static bool is_render_demo(int number) { return number >= TABS && number < DEMOS; }

const char *scene_name(int number) {
    if (is_render_demo(number)) return lv_demo_render_get_scene_name((lv_demo_render_scene_t)(number - TABS));
    return number < TABS ? (const char *[]){"profile", "analytics", "shop"}[number]
                         : (const char *[]){"boxes_and_text", "images_and_arcs"}[number - DEMOS];
}

static uint32_t widen(uint32_t bits, int count) { return bits << (8 - count) | bits >> (2 * count - 8); }

static uint32_t read_pixel(lv_color_format_t format, const uint8_t *bytes) {
    uint32_t word = (uint32_t)bytes[1] << 8 | bytes[0];
    if (format == LV_COLOR_FORMAT_XRGB8888) return (uint32_t)bytes[3] << 24 | (uint32_t)bytes[2] << 16 | word;
    if (format == LV_COLOR_FORMAT_RGB888) return (uint32_t)bytes[2] << 16 | word;
    if (format == LV_COLOR_FORMAT_RGB565_SWAPPED) word = (uint32_t)bytes[0] << 8 | bytes[1];
    return widen(word >> 11, 5) << 16 | widen(word >> 5 & 63, 6) << 8 | widen(word & 31, 5);
}

// Where frames go, if it has pixels.
static picture screen;

static void flush(lv_display_t *display, const lv_area_t *area, uint8_t *bytes) {
    lv_color_format_t format = lv_display_get_color_format(display);
    int size = lv_color_format_get_size(format);
    for (int y = area->y1; y <= area->y2 && screen.pixels; y++)
        for (int x = area->x1; x <= area->x2; x++, bytes += size)
            screen.pixels[y * screen.width + x] = read_pixel(format, bytes);
    lv_display_flush_ready(display);
}

void open_scene(scene shown, renderer by) {
    static uint32_t buffer[MOST_PIXELS] __attribute__((aligned(64)));
    if (lv_is_initialized()) lv_deinit();
    lv_init();
    if (by == BY_RASTERBOB) lv_rasterbob_init();
    screen = is_render_demo(shown.number) ? (picture){480, 272, NULL} : (picture){WIDGETS_WIDTH, WIDGETS_HEIGHT, NULL};
    lv_display_t *display = lv_display_create(screen.width, screen.height);
    lv_display_set_color_format(display, shown.format);
    int size = screen.width * (screen.height / shown.strips) * lv_color_format_get_size(shown.format);
    lv_display_set_buffers(display, buffer, NULL, (uint32_t)size, LV_DISPLAY_RENDER_MODE_PARTIAL);
    lv_display_set_flush_cb(display, flush);
    if (shown.number < TABS) {
        lv_demo_widgets();
        lv_tabview_set_active(lv_obj_get_child(lv_screen_active(), 0), (uint32_t)shown.number, LV_ANIM_OFF);
        // Lets the gauges move off their rests.
        lv_tick_inc(1500);
        lv_anim_refr_now();
    } else if (is_render_demo(shown.number)) {
        lv_demo_render((lv_demo_render_scene_t)(shown.number - TABS), shown.opacity);
    } else {
        show_extra(shown.number - DEMOS, shown.opacity);
    }
    lv_obj_update_layout(lv_screen_active());
}

void draw_frame(void) {
    lv_obj_invalidate(lv_screen_active());
    lv_refr_now(NULL);
}

picture take_picture(uint32_t *pixels) {
    screen.pixels = pixels;
    draw_frame();
    picture taken = screen;
    screen.pixels = NULL;
    return taken;
}
