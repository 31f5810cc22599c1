#define _DEFAULT_SOURCE
#include "scene.h"

#include <demos/lv_demos.h>
#include <lvgl_private.h>
#include <math.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "lv_rasterbob.h"

enum { TABS = 3, DEMOS = TABS + LV_DEMO_RENDER_SCENE_NUM, MOST_PIXELS = 800 * 480 };
const int demo_count = DEMOS, scene_count = DEMOS + 2;

static bool is_render_demo(int number) { return number >= TABS && number < DEMOS; }

const char *scene_name(int number) {
    if (is_render_demo(number)) return lv_demo_render_get_scene_name((lv_demo_render_scene_t)(number - TABS));
    return number < TABS ? (const char *[]){"profile", "analytics", "shop"}[number]
                         : (const char *[]){"boxes_and_text", "images_and_arcs"}[number - DEMOS];
}

// What a child process hands back.
typedef struct {
    timing least;
    int width, height;
    uint32_t pixels[MOST_PIXELS];
} result;

static result *current;

static uint32_t widen(uint32_t bits, int count) { return bits << (8 - count) | bits >> (2 * count - 8); }

static uint32_t read_pixel(lv_color_format_t format, const uint8_t *bytes) {
    uint32_t word = (uint32_t)bytes[1] << 8 | bytes[0];
    if (format == LV_COLOR_FORMAT_XRGB8888) return (uint32_t)bytes[3] << 24 | (uint32_t)bytes[2] << 16 | word;
    if (format == LV_COLOR_FORMAT_RGB888) return (uint32_t)bytes[2] << 16 | word;
    if (format == LV_COLOR_FORMAT_RGB565_SWAPPED) word = (uint32_t)bytes[0] << 8 | bytes[1];
    return widen(word >> 11, 5) << 16 | widen(word >> 5 & 63, 6) << 8 | widen(word & 31, 5);
}

static void keep(lv_display_t *display, const lv_area_t *area, uint8_t *bytes) {
    lv_color_format_t format = lv_display_get_color_format(display);
    int size = lv_color_format_get_size(format);
    for (int y = area->y1; y <= area->y2; y++)
        for (int x = area->x1; x <= area->x2; x++, bytes += size)
            current->pixels[y * current->width + x] = read_pixel(format, bytes);
    lv_display_flush_ready(display);
}

static void drop(lv_display_t *display, const lv_area_t *area, uint8_t *bytes) {
    (void)area, (void)bytes;
    lv_display_flush_ready(display);
}

static void set_up(scene shown, renderer by) {
    static uint32_t buffer[MOST_PIXELS] __attribute__((aligned(64)));
    lv_init();
    if (by == BY_RASTERBOB) lv_rasterbob_init();
    int width = current->width = is_render_demo(shown.number) ? 480 : 800;
    int height = current->height = is_render_demo(shown.number) ? 272 : 480;
    lv_display_t *display = lv_display_create(width, height);
    lv_display_set_color_format(display, shown.format);
    int size = width * (height / shown.strips) * lv_color_format_get_size(shown.format);
    lv_display_set_buffers(display, buffer, NULL, (uint32_t)size, LV_DISPLAY_RENDER_MODE_PARTIAL);
    lv_display_set_flush_cb(display, drop);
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

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e6 + (double)time.tv_nsec / 1e3;
}

static double draw_frame(void) {
    lv_obj_invalidate(lv_screen_active());
    double start = now();
    lv_refr_now(NULL);
    return now() - start;
}

// The drawing is all that the draw units do, without the widgets' layout, styles and events.
static int32_t (*dispatchers[3])(lv_draw_unit_t *, lv_layer_t *);
static double drawing;

static int32_t timed_dispatch(lv_draw_unit_t *unit, lv_layer_t *layer) {
    double start = now();
    int32_t taken = dispatchers[unit->idx](unit, layer);
    if (taken > 0) drawing += now() - start;
    return taken;
}

static timing time_frames(double microseconds) {
    timing least = {INFINITY, INFINITY};
    for (double spent = 0; spent < microseconds / 2;) {
        double frame = draw_frame();
        least.frame = fmin(least.frame, frame);
        spent += frame;
    }
    for (lv_draw_unit_t *unit = LV_GLOBAL_DEFAULT()->draw_info.unit_head; unit; unit = unit->next) {
        dispatchers[unit->idx] = unit->dispatch_cb;
        unit->dispatch_cb = timed_dispatch;
    }
    for (double spent = 0; spent < microseconds / 2; least.drawing = fmin(least.drawing, drawing)) {
        drawing = 0;
        spent += draw_frame();
    }
    return least;
}

// The demos keep state in statics, so each run has a process of its own.
static result *run(scene shown, renderer by, double microseconds) {
    static result *results;
    if (!results)
        results = mmap(NULL, RENDERERS * sizeof *results, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    current = &results[by];
    fflush(stdout);
    pid_t child = fork();
    if (child == 0) {
        // LVGL's assertions loop for ever.
        alarm(120);
        set_up(shown, by);
        lv_memzero(current->pixels, sizeof current->pixels);
        lv_display_set_flush_cb(lv_display_get_default(), microseconds > 0 ? drop : keep);
        draw_frame();
        current->least = time_frames(microseconds);
        _exit(0);
    }
    int status;
    if (child < 0 || waitpid(child, &status, 0) != child || status != 0) {
        fprintf(stderr, "The scene %s did not finish.\n", scene_name(shown.number));
        exit(1);
    }
    return current;
}

picture draw_scene(scene drawn, renderer by) {
    result *made = run(drawn, by, 0);
    // LVGL alone sometimes clears the fourth byte, which the glue keeps at 255.
    for (int i = 0; i < MOST_PIXELS && by == BY_LVGL && drawn.format == LV_COLOR_FORMAT_XRGB8888; i++)
        made->pixels[i] |= 0xff000000;
    return (picture){made->width, made->height, made->pixels};
}

timing time_scene(scene timed, renderer by, double microseconds) {
    return run(timed, by, microseconds)->least;
}
