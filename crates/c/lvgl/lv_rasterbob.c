// A draw unit for LVGL 9.5: which tasks it takes on which CPU, and when. MIT OR Apache-2.0.
//
// The parts are included rather than linked, so that a program has one file to compile.

#include "lv_rasterbob.h"

#include <lvgl.h>
#include <lvgl_private.h>
#include <src/draw/sw/lv_draw_sw_grad.h>
#include <string.h>

#if !LV_USE_DRAW_SW
#error "rasterbob leaves some of the drawing to LVGL's software renderer"
#endif
#if LV_BIG_ENDIAN_SYSTEM
#error "rasterbob needs a little-endian CPU"
#endif

// Without vectors the library's exact blending is slower than LVGL's, and its stack too deep for firmware.
#ifndef LV_RASTERBOB_VECTORS
#if (defined __x86_64__ || defined __aarch64__) && (defined __unix__ || defined __APPLE__ || defined _WIN32)
#define LV_RASTERBOB_VECTORS 1
#else
#define LV_RASTERBOB_VECTORS 0
#endif
#endif

#include "parts/state.h"

#include "parts/scalar.h"
#include "parts/stamps.h"

#include "parts/boxes.h"
#include "parts/glyphs.h"

static const level_t scalar_level = {
    .can_draw_on = scalar_can_draw_on,
    .fill_rect = scalar_fill_rect,
    .fill_mask = scalar_fill_mask,
    .corner_step = 1,
    .handlers = {[LV_DRAW_TASK_TYPE_FILL] = {takes_box, draw_box},
                 [LV_DRAW_TASK_TYPE_BORDER] = {takes_border, draw_border},
                 [LV_DRAW_TASK_TYPE_BOX_SHADOW] = {takes_shadow, draw_shadow},
                 [LV_DRAW_TASK_TYPE_LINE] = {takes_straight_line, draw_straight_line},
                 [LV_DRAW_TASK_TYPE_LABEL] = {takes_label, draw_label}}};

#if LV_RASTERBOB_VECTORS
#include <math.h>
#include <rasterbob.h>

#include "parts/views.h"

#include "parts/gradients.h"
#include "parts/images.h"
#include "parts/runs.h"
#include "parts/shapes.h"

static const level_t vector_level = {
    .can_draw_on = vector_can_draw_on,
    .fill_rect = vector_fill_rect,
    .fill_mask = vector_fill_mask,
    .corner_step = 8,
    .handlers = {[LV_DRAW_TASK_TYPE_FILL] = {takes_any_box, draw_any_box},
                 [LV_DRAW_TASK_TYPE_BORDER] = {takes_any_border, draw_any_border},
                 [LV_DRAW_TASK_TYPE_BOX_SHADOW] = {takes_shadow, draw_shadow},
                 [LV_DRAW_TASK_TYPE_LINE] = {takes_any_line, draw_any_line},
                 [LV_DRAW_TASK_TYPE_LABEL] = {takes_label, draw_label_in_runs},
                 [LV_DRAW_TASK_TYPE_ARC] = {takes_arc, draw_arc},
                 [LV_DRAW_TASK_TYPE_TRIANGLE] = {takes_triangle, draw_triangle},
                 [LV_DRAW_TASK_TYPE_IMAGE] = {takes_image, draw_image},
                 [LV_DRAW_TASK_TYPE_LAYER] = {takes_layer, draw_layer}}};
#endif

enum {
    UNIT_ID = 82, // any that LVGL's own units do not have
    SCORE = 95,   // the software renderer scores 100, and a GPU less than this
};

static int32_t evaluate(lv_draw_unit_t *unit, lv_draw_task_t *task) {
    LV_UNUSED(unit);
    if ((unsigned)task->type >= TASK_TYPES || task->preference_score <= SCORE) return 0;
    const handler_t *handler = &state.level->handlers[task->type];
    if (!handler->takes || !state.level->can_draw_on(task->target_layer) || !handler->takes(task)) return 0;
    // A program that has given LVGL a blender of its own wants it used.
    if (lv_draw_sw_get_blend_handler(task->target_layer->color_format)) return 0;
    task->preference_score = SCORE;
    task->preferred_draw_unit_id = UNIT_ID;
    return 0;
}

// rasterbob must have its rows to itself, where LVGL keeps only tasks' areas apart.
static bool shares_rows(const lv_layer_t *layer, const lv_draw_task_t *task) {
    for (const lv_draw_task_t *other = layer->draw_task_head; LV_USE_OS && other; other = other->next)
        if (other->state == LV_DRAW_TASK_STATE_IN_PROGRESS && other->clip_area.y1 <= task->clip_area.y2 &&
            other->clip_area.y2 >= task->clip_area.y1)
            return true;
    return false;
}

// Most lists have one task, for which LVGL's search costs as much as a small fill.
static lv_draw_task_t *next_task(lv_layer_t *layer) {
    lv_draw_task_t *first = layer->draw_task_head;
    if (first && first->preferred_draw_unit_id == UNIT_ID && first->state == LV_DRAW_TASK_STATE_WAITING) return first;
    return first && first->next ? lv_draw_get_available_task(layer, NULL, UNIT_ID) : NULL;
}

static int32_t dispatch(lv_draw_unit_t *unit, lv_layer_t *layer) {
    lv_draw_task_t *task = next_task(layer);
    if (!task || task->preferred_draw_unit_id != UNIT_ID) return LV_DRAW_UNIT_IDLE;
    if (shares_rows(layer, task)) return 0;
    if (!lv_draw_layer_alloc_buf(layer)) {
        // As LVGL's own units do: from 9.6 they give the task up, and before that they wait for room.
#if LVGL_VERSION_MAJOR > 9 || LVGL_VERSION_MINOR >= 6
        task->state = LV_DRAW_TASK_STATE_FAILED;
#endif
        return LV_DRAW_UNIT_IDLE;
    }
    task->state = LV_DRAW_TASK_STATE_IN_PROGRESS;
    task->draw_unit = unit;
    state.level->handlers[task->type].draw(task);
    task->state = LV_DRAW_TASK_STATE_FINISHED;
    lv_draw_dispatch_request();
    return 1;
}

void lv_rasterbob_init(void) {
    state.level = &scalar_level;
#if LV_RASTERBOB_VECTORS
    // SSE2 has none of the library's fused kernels.
    const char *simd = rasterbob_simd_level();
    if (strcmp(simd, "scalar") && strcmp(simd, "sse2")) state.level = &vector_level;
#endif
    forget_stamps();
    lv_draw_unit_t *unit = lv_draw_create_unit(sizeof *unit);
    unit->name = "rasterbob";
    unit->evaluate_cb = evaluate;
    unit->dispatch_cb = dispatch;
}
