// What the other parts share: the level in use, memory, and painting rectangles and masks at that level.

enum {
    TASK_TYPES = LV_DRAW_TASK_TYPE_TRIANGLE + 1,
    KEPT_STAMPS = LV_RASTERBOB_VECTORS ? 64 : 24,
    KEPT_BYTES = LV_RASTERBOB_VECTORS ? 48 << 10 : 8 << 10,
    SCRATCH_BYTES = LV_RASTERBOB_VECTORS ? 12 << 10 : 1 << 10,
};

// A colour to paint on a task's layer.
typedef struct {
    lv_draw_task_t *task;
    lv_color_t color;
    lv_opa_t opa;
} pen_t;

// A byte for each pixel, from the top left one.
typedef struct {
    const uint8_t *bytes;
    int32_t stride;
} coverage_t;

// `draw` is called only for a task that `takes` has accepted.
typedef struct {
    bool (*takes)(const lv_draw_task_t *task);
    void (*draw)(lv_draw_task_t *task);
} handler_t;

// What is quickest on a kind of CPU. Its areas are within the task's clip, and not empty.
typedef struct {
    bool (*can_draw_on)(const lv_layer_t *layer);
    void (*fill_rect)(const pen_t *pen, const lv_area_t *area);
    void (*fill_mask)(const pen_t *pen, const lv_area_t *area, coverage_t mask);
    int32_t corner_step; // a corner is widened to a multiple of this
    handler_t handlers[TASK_TYPES];
} level_t;

// All that decides the coverage of a small fill, border or shadow.
typedef struct {
    int16_t width, height, radius;
    int16_t thickness, spread, offset_x, offset_y;
    uint8_t type, sides;
} design_t;

typedef struct {
    design_t design;
    const uint8_t *coverage;
} stamp_t;

typedef struct {
    const level_t *level;
    int32_t stamp_count, stamp_bytes, refusals;
    stamp_t stamps[KEPT_STAMPS];
    uint8_t coverage[KEPT_BYTES];
    union {
        uint16_t pairs[SCRATCH_BYTES / 2];
        uint32_t pixels[SCRATCH_BYTES / 4];
    } scratch;
} state_t;

// Where each thread may have an LVGL of its own, it needs a state too.
#if LV_ENABLE_GLOBAL_CUSTOM
#define PER_LVGL static __thread
#else
#define PER_LVGL static
#endif

// It is not on LVGL's heap, where it could leave a layer waiting for room for ever.
PER_LVGL state_t state;

// LVGL's own functions for areas are calls, which cost as much as a small corner.
static inline int32_t width_of(const lv_area_t *area) { return area->x2 - area->x1 + 1; }
static inline int32_t height_of(const lv_area_t *area) { return area->y2 - area->y1 + 1; }

static inline bool clip_to(lv_area_t *area, const lv_area_t *clip) {
    *area = (lv_area_t){LV_MAX(area->x1, clip->x1), LV_MAX(area->y1, clip->y1), LV_MIN(area->x2, clip->x2),
                        LV_MIN(area->y2, clip->y2)};
    return area->x1 <= area->x2 && area->y1 <= area->y2;
}

static inline pen_t pen_of(lv_draw_task_t *task, lv_color_t color, lv_opa_t opa) {
    return (pen_t){task, color, opa < LV_OPA_MAX ? opa : LV_OPA_COVER};
}

static inline uint8_t *first_pixel(const lv_layer_t *layer, const lv_area_t *area, int32_t pixel_size) {
    return layer->draw_buf->data + (area->y1 - layer->buf_area.y1) * (ptrdiff_t)layer->draw_buf->header.stride +
           (area->x1 - layer->buf_area.x1) * pixel_size;
}

static inline bool clip_to_task(lv_area_t *area, const lv_draw_task_t *task) {
    return clip_to(area, &task->clip_area) && clip_to(area, &task->target_layer->buf_area);
}

static inline void paint_rect(const pen_t *pen, lv_area_t area) {
    if (clip_to_task(&area, pen->task)) state.level->fill_rect(pen, &area);
}

static inline void paint_mask(const pen_t *pen, lv_area_t area, coverage_t mask) {
    lv_area_t shown = area;
    if (!clip_to_task(&shown, pen->task)) return;
    mask.bytes += (shown.y1 - area.y1) * mask.stride + (shown.x1 - area.x1);
    state.level->fill_mask(pen, &shown, mask);
}
