// Rounded fills, borders and shadows, as nine slices of a small one.
//
// An interface has few kinds and draws them often, where LVGL works each out again, row by row. So LVGL
// draws a small one once, as coverage, and that is kept. Its middle row and column stretch to any size.

enum {
    LARGEST_STAMP = KEPT_BYTES / 3,
    // With no room, so many tasks go to LVGL before the stamps are made afresh. Sooner would thrash.
    PATIENCE = 256,
};

// A fill, a border or a shadow, at its full size.
typedef struct {
    lv_draw_task_type_t type;
    lv_area_t area;
    int32_t radius, thickness, spread;
    lv_point_t offset;
    lv_border_side_t sides;
} box_t;

static void forget_stamps(void) { state.stamp_count = state.stamp_bytes = state.refusals = 0; }

static inline int32_t radius_of(const box_t *box) {
    return LV_CLAMP(0, box->radius, LV_MIN(width_of(&box->area), height_of(&box->area)) / 2);
}

// How far a stamp reaches beyond its box, on each side.
static inline int32_t fringe_of(const design_t *design) {
    return design->type == LV_DRAW_TASK_TYPE_BOX_SHADOW ? design->spread + design->thickness / 2 + 1 : 0;
}

static inline int32_t bytes_of(const design_t *design) {
    return (design->width + 2 * fringe_of(design)) * (design->height + 2 * fringe_of(design));
}

// Shrinks a box until one row and one column are all that its corners leave. False if that is still too large.
static inline bool design_for(const box_t *box, design_t *design) {
    if (!LV_DRAW_SW_SUPPORT_A8) return false;
    // LVGL fills a border whose inside is one pixel wide.
    int32_t radius = radius_of(box), across = LV_MAX(radius, box->thickness + 1), down = across;
    if (box->type == LV_DRAW_TASK_TYPE_BOX_SHADOW) {
        int32_t blurred = radius + LV_MAX(0, -box->spread) + box->thickness / 2 + 2;
        across = blurred + LV_ABS(box->offset.x), down = blurred + LV_ABS(box->offset.y);
        // A shadow that spreads may be rounder than its box.
        radius = LV_CLAMP(0, box->radius, radius + LV_MAX(0, box->spread));
    }
    if (LV_MAX(across, down) + LV_ABS(box->spread) > 256) return false;
    int32_t step = state.level->corner_step;
    int32_t width = LV_MIN(width_of(&box->area), 2 * ((across + step - 1) & -step) + 1);
    int32_t height = LV_MIN(height_of(&box->area), 2 * down + 1);
    *design = (design_t){(int16_t)width,       (int16_t)height,        (int16_t)radius,        (int16_t)box->thickness,
                         (int16_t)box->spread, (int16_t)box->offset.x, (int16_t)box->offset.y, (uint8_t)box->type,
                         (uint8_t)box->sides};
    return LV_MIN(width, height) + 2 * LV_MIN(0, box->spread) > 0 && bytes_of(design) <= LARGEST_STAMP;
}

static inline const uint8_t *kept_coverage(const design_t *design) {
    for (const stamp_t *stamp = state.stamps, *end = stamp + state.stamp_count; stamp < end; stamp++) {
        const design_t *kept = &stamp->design;
        if (kept->width == design->width && kept->height == design->height && kept->type == design->type &&
            kept->radius == design->radius && kept->thickness == design->thickness && kept->sides == design->sides &&
            kept->spread == design->spread && kept->offset_x == design->offset_x && kept->offset_y == design->offset_y)
            return stamp->coverage;
    }
    return NULL;
}

static inline bool has_room_for(const design_t *design) {
    return state.stamp_count < KEPT_STAMPS && state.stamp_bytes + bytes_of(design) <= KEPT_BYTES;
}

// Whether a box is worth stamping now.
static bool can_stamp(const box_t *box) {
    design_t design;
    return design_for(box, &design) && (has_room_for(&design) || kept_coverage(&design) || ++state.refusals > PATIENCE);
}

// The area that a stamp covers when its box is at `area`.
static inline lv_area_t reach_of(const design_t *design, const lv_area_t *area) {
    int32_t fringe = fringe_of(design), x = design->offset_x, y = design->offset_y;
    return (lv_area_t){area->x1 + x - fringe, area->y1 + y - fringe, area->x2 + x + fringe, area->y2 + y + fringe};
}

static void draw_by_lvgl(lv_draw_task_t *task, const design_t *design, const lv_area_t *area) {
    if (design->type == LV_DRAW_TASK_TYPE_FILL)
        lv_draw_sw_fill(task, &(lv_draw_fill_dsc_t){.opa = LV_OPA_COVER, .radius = design->radius}, area);
    else if (design->type == LV_DRAW_TASK_TYPE_BORDER)
        lv_draw_sw_border(task, &(lv_draw_border_dsc_t){.opa = LV_OPA_COVER, .radius = design->radius,
                                                        .width = design->thickness, .side = (unsigned)design->sides & LV_BORDER_SIDE_FULL}, area);
    else
        lv_draw_sw_box_shadow(task, &(lv_draw_box_shadow_dsc_t){.opa = LV_OPA_COVER, .radius = design->radius,
                                                                .width = design->thickness, .spread = design->spread,
                                                                .ofs_x = design->offset_x, .ofs_y = design->offset_y}, area);
}

static __attribute__((noinline)) const uint8_t *make_stamp(const design_t *design) {
    if (!has_room_for(design)) forget_stamps();
    uint8_t *coverage = memset(state.coverage + state.stamp_bytes, 0, (size_t)bytes_of(design));
    state.stamp_bytes += bytes_of(design);
    state.stamps[state.stamp_count++] = (stamp_t){*design, coverage};

    lv_area_t area = {0, 0, design->width - 1, design->height - 1}, reach = reach_of(design, &area);
    uint16_t width = (uint16_t)width_of(&reach), height = (uint16_t)height_of(&reach);
    lv_draw_buf_t buffer = {.header = {.magic = LV_IMAGE_HEADER_MAGIC, .cf = LV_COLOR_FORMAT_A8, .w = width, .h = height, .stride = width},
                            .data = coverage, .data_size = (uint32_t)bytes_of(design)};
    lv_layer_t layer = {.draw_buf = &buffer, .buf_area = reach, .color_format = LV_COLOR_FORMAT_A8};
    draw_by_lvgl(&(lv_draw_task_t){.target_layer = &layer, .clip_area = reach}, design, &area);
    return coverage;
}

// One direction of a stamp, whose middle pixel is repeated so many more times.
typedef struct {
    int32_t start, length, middle, repeats;
} axis_t;

// Where a stamp's pixel begins.
static inline int32_t place_on(const axis_t *axis, int32_t index) {
    return axis->start + index + (index > axis->middle ? axis->repeats : 0);
}

static inline void paint_shared(const pen_t *pen, lv_area_t area, uint32_t share) {
    if (share == 255) paint_rect(pen, area);
    else if (share) paint_rect(&(pen_t){pen->task, pen->color, (lv_opa_t)(share * (pen->opa + 1u) >> 8)}, area);
}

// Paints rows of a stamp that are not repeated: a mask at each end, and between them a rectangle for each run
// of equal coverage.
static void paint_rows(const pen_t *pen, const uint8_t *coverage, const axis_t *across, int32_t top, int32_t rows) {
    lv_area_t area = {across->start, top, place_on(across, across->length) - 1, top + rows - 1};
    if (area.y1 > pen->task->clip_area.y2 || area.y2 < pen->task->clip_area.y1) return;
    if (!across->repeats) {
        paint_mask(pen, area, (coverage_t){coverage, across->length});
        return;
    }
    int32_t left = place_on(across, across->middle), right = place_on(across, across->middle + 1);
    const uint8_t *share = coverage + across->middle;
    paint_mask(pen, (lv_area_t){area.x1, area.y1, left - 1, area.y2}, (coverage_t){coverage, across->length});
    paint_mask(pen, (lv_area_t){right, area.y1, area.x2, area.y2}, (coverage_t){share + 1, across->length});
    for (int32_t y = area.y1; y <= area.y2;) {
        int32_t first = y;
        uint32_t run = *share;
        do share += across->length;
        while (++y <= area.y2 && *share == run);
        paint_shared(pen, (lv_area_t){left, first, right - 1, y - 1}, run);
    }
}

// Paints one row of a stamp many times, as a rectangle for each run of equal coverage.
static void paint_repeated_row(const pen_t *pen, const uint8_t *shares, const axis_t *across, int32_t top, int32_t rows) {
    if (top > pen->task->clip_area.y2 || top + rows <= pen->task->clip_area.y1) return;
    for (int32_t x = 0; x < across->length;) {
        int32_t first = x;
        while (++x < across->length && shares[x] == shares[first]) {}
        paint_shared(pen, (lv_area_t){place_on(across, first), top, place_on(across, x) - 1, top + rows - 1}, shares[first]);
    }
}

// False, with nothing drawn, if the box's stamp would be too large.
static bool stamp_box(const pen_t *pen, const box_t *box) {
    design_t design;
    if (!design_for(box, &design)) return false;
    lv_area_t reach = reach_of(&design, &box->area), shown = reach;
    if (!clip_to(&shown, &pen->task->clip_area)) return true;
    const uint8_t *coverage = kept_coverage(&design);
    if (!coverage) coverage = make_stamp(&design);

    int32_t fringe = fringe_of(&design);
    axis_t across = {reach.x1, design.width + 2 * fringe, design.width / 2 + fringe - design.offset_x,
                     width_of(&box->area) - design.width};
    axis_t down = {reach.y1, design.height + 2 * fringe, design.height / 2 + fringe - design.offset_y,
                   height_of(&box->area) - design.height};
    if (!down.repeats) {
        paint_rows(pen, coverage, &across, down.start, down.length);
        return true;
    }
    const uint8_t *middle = coverage + down.middle * across.length;
    paint_rows(pen, coverage, &across, down.start, down.middle);
    paint_repeated_row(pen, middle, &across, place_on(&down, down.middle), down.repeats + 1);
    paint_rows(pen, middle + across.length, &across, place_on(&down, down.middle + 1), down.length - down.middle - 1);
    return true;
}
