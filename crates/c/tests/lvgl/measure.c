#include "measure.h"

#include <lvgl_private.h>
#include <math.h>

typedef struct {
    uint32_t frame, drawing;
} cost;

// The drawing is the tasks alone, without the widgets' layout, styles and events, or choosing a unit.
static int32_t (*dispatchers[RENDERERS + 1])(lv_draw_unit_t *, lv_layer_t *);
static uint32_t drawing;

static int32_t timed_dispatch(lv_draw_unit_t *unit, lv_layer_t *layer) {
    uint32_t start = now();
    int32_t taken = dispatchers[unit->idx](unit, layer);
    if (taken > 0) drawing += now() - start;
    return taken;
}

static void lower_cost(cost *least, scene shown, renderer by, int frames) {
    open_scene(shown, by);
    // The first frame fills the caches.
    draw_frame();
    for (int i = 0; i < frames; i++) {
        uint32_t start = now();
        draw_frame();
        uint32_t frame = now() - start;
        least->frame = LV_MIN(least->frame, frame);
    }
    for (lv_draw_unit_t *unit = LV_GLOBAL_DEFAULT()->draw_info.unit_head; unit; unit = unit->next) {
        dispatchers[unit->idx] = unit->dispatch_cb;
        unit->dispatch_cb = timed_dispatch;
    }
    for (int i = 0; i < frames; i++) {
        drawing = 0;
        draw_frame();
        least->drawing = LV_MIN(least->drawing, drawing);
    }
}

double compare_costs(lv_color_format_t format, int strips, int turns, int frames) {
    double drawing_logs = 0, frame_logs = 0, lowest = INFINITY;
    printf("\n| %s | LVGL's drawing, thousands | Ratio | LVGL's frame | Ratio |\n|---|--:|--:|--:|--:|\n",
           format == LV_COLOR_FORMAT_RGB565 ? "RGB565" : "XRGB8888");
    for (int number = 0; number < demo_count; number++) {
        cost theirs = {UINT32_MAX, UINT32_MAX}, ours = theirs;
        scene shown = {number, format, LV_OPA_COVER, strips};
        // They take turns, so that both meet the machine at its quietest.
        for (int turn = 0; turn < turns; turn++) {
            lower_cost(&theirs, shown, BY_LVGL, frames);
            lower_cost(&ours, shown, BY_RASTERBOB, frames);
        }
        double drawing_ratio = (double)theirs.drawing / ours.drawing, frame_ratio = (double)theirs.frame / ours.frame;
        printf("| %s | %.0f | %.2f | %.0f | %.2f |\n", scene_name(number), theirs.drawing / 1e3, drawing_ratio,
               theirs.frame / 1e3, frame_ratio);
        drawing_logs += log(drawing_ratio), frame_logs += log(frame_ratio), lowest = fmin(lowest, frame_ratio);
    }
    printf("| geometric mean | | %.2f | | %.2f |\n", exp(drawing_logs / demo_count), exp(frame_logs / demo_count));
    return lowest;
}

// Paints the memory below the stack, and sees how far down a frame spoils it.
static __attribute__((noinline)) int stack_of_frame(scene shown, renderer by) {
    enum { OWN_WORDS = 128, WATCHED_WORDS = 48 << 10, PAINT = 0x5a5a5a5a };
    open_scene(shown, by);
    volatile uint32_t *const top = __builtin_frame_address(0), *word;
    for (word = top - WATCHED_WORDS; word < top - OWN_WORDS; word++) *word = PAINT;
    draw_frame();
    for (word = top - WATCHED_WORDS; *word == PAINT;) word++;
    int depth = 4 * (int)(top - word);
    // A board takes what is not zero for used.
    for (word = top - WATCHED_WORDS; word < top - depth / 4; word++) *word = 0;
    return depth;
}

int compare_stacks(int strips) {
    int deepest[RENDERERS] = {0};
    for (int number = 0; number < demo_count; number++)
        for (renderer by = BY_LVGL; by < RENDERERS; by++)
            deepest[by] = larger(deepest[by], stack_of_frame((scene){number, LV_COLOR_FORMAT_RGB565, LV_OPA_50, strips}, by));
    printf("\nA frame's stack: %d bytes alone, %d with the glue\n", deepest[BY_LVGL], deepest[BY_RASTERBOB]);
    return deepest[BY_RASTERBOB];
}
