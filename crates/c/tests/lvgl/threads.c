// The glue beside LVGL's draw threads: they get what it does not draw, and the pictures are still LVGL's.

#define _DEFAULT_SOURCE
#include <lvgl_private.h>
#include <pthread.h>
#include <unistd.h>

#include "scene.h"

static pthread_t caller;
static int on_caller, on_threads;

// The linker sends LVGL's calls of its blender here.
void __real_lv_draw_sw_blend(lv_draw_task_t *task, const lv_draw_sw_blend_dsc_t *dsc);
void __wrap_lv_draw_sw_blend(lv_draw_task_t *task, const lv_draw_sw_blend_dsc_t *dsc) {
    bool is_stamp = task->target_layer->color_format == LV_COLOR_FORMAT_A8;
    if (!is_stamp) __atomic_fetch_add(pthread_equal(pthread_self(), caller) ? &on_caller : &on_threads, 1, __ATOMIC_RELAXED);
    __real_lv_draw_sw_blend(task, dsc);
}

int main(void) {
    static uint32_t pixels[RENDERERS][MOST_PIXELS];
    alarm(600);
    caller = pthread_self();
    int failures = 0, beside_glue = 0;
    for (int number = 0; number < scene_count; number++) {
        scene shown = {number, LV_COLOR_FORMAT_RGB565, LV_OPA_COVER, 2};
        open_scene(shown, BY_LVGL);
        picture theirs = take_picture(pixels[BY_LVGL]);
        open_scene(shown, BY_RASTERBOB);
        on_threads = 0;
        picture ours = take_picture(pixels[BY_RASTERBOB]);
        beside_glue += on_threads;
        // A task drawn out of order, or not at all, is far beyond this.
        int strays = compare(theirs, ours, (tolerance){17, 1}).strays;
        if (strays > ours.width * ours.height / 5000) printf("FAILED %s: %d strays\n", scene_name(number), strays), failures++;
    }
    printf("LVGL's own blends beside the glue: %d on its threads, %d on the caller's\n", beside_glue, on_caller);
    return failures || on_caller || !beside_glue;
}
