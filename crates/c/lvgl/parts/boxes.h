// Fills, borders, shadows and straight lines, from rectangles and stamps.

static inline box_t filled_box(const lv_area_t *area, int32_t radius) {
    return (box_t){.type = LV_DRAW_TASK_TYPE_FILL, .area = *area, .radius = radius};
}

static inline box_t border_box(const lv_area_t *area, int32_t radius, int32_t thickness, lv_border_side_t sides) {
    return (box_t){.type = LV_DRAW_TASK_TYPE_BORDER, .area = *area, .radius = radius, .thickness = thickness, .sides = sides};
}

static bool takes_box(const lv_draw_task_t *task) {
    const lv_draw_fill_dsc_t *dsc = task->draw_dsc;
    if (dsc->radius <= 0) return dsc->grad.dir == LV_GRAD_DIR_NONE || dsc->grad.dir == LV_GRAD_DIR_VER;
    if (dsc->grad.dir != LV_GRAD_DIR_NONE) return false;
    box_t box = filled_box(&task->area, dsc->radius);
    return can_stamp(&box);
}

// LVGL works out the colours of all a box's rows, even for a strip that shows few of them.
static void paint_vertical_ramp(lv_draw_task_t *task, const lv_draw_fill_dsc_t *dsc) {
    lv_area_t shown = task->area;
    if (!clip_to_task(&shown, task)) return;
    for (int32_t y = shown.y1; y <= shown.y2; y++) {
        lv_color_t color;
        lv_opa_t opa;
        lv_draw_sw_grad_color_calculate(&dsc->grad, height_of(&task->area), y - task->area.y1, &color, &opa);
        pen_t pen = pen_of(task, color, dsc->opa < LV_OPA_MAX ? LV_OPA_MIX2(opa, dsc->opa) : opa);
        if (pen.opa > LV_OPA_MIN) state.level->fill_rect(&pen, &(lv_area_t){shown.x1, y, shown.x2, y});
    }
}

static void draw_box(lv_draw_task_t *task) {
    const lv_draw_fill_dsc_t *dsc = task->draw_dsc;
    if (dsc->grad.dir == LV_GRAD_DIR_VER) {
        paint_vertical_ramp(task, dsc);
        return;
    }
    pen_t pen = pen_of(task, dsc->color, dsc->opa);
    if (dsc->radius <= 0) {
        paint_rect(&pen, task->area);
        return;
    }
    box_t box = filled_box(&task->area, dsc->radius);
    stamp_box(&pen, &box);
}

// A border with square corners. No pixel is painted twice, however thick it is.
static void paint_frame(const pen_t *pen, lv_area_t rest, int32_t thickness, lv_border_side_t sides) {
    if (sides & LV_BORDER_SIDE_TOP) {
        paint_rect(pen, (lv_area_t){rest.x1, rest.y1, rest.x2, LV_MIN(rest.y2, rest.y1 + thickness - 1)});
        rest.y1 += thickness;
    }
    if (sides & LV_BORDER_SIDE_BOTTOM) {
        paint_rect(pen, (lv_area_t){rest.x1, LV_MAX(rest.y1, rest.y2 - thickness + 1), rest.x2, rest.y2});
        rest.y2 -= thickness;
    }
    if (sides & LV_BORDER_SIDE_LEFT) {
        paint_rect(pen, (lv_area_t){rest.x1, rest.y1, LV_MIN(rest.x2, rest.x1 + thickness - 1), rest.y2});
        rest.x1 += thickness;
    }
    if (sides & LV_BORDER_SIDE_RIGHT) paint_rect(pen, (lv_area_t){LV_MAX(rest.x1, rest.x2 - thickness + 1), rest.y1, rest.x2, rest.y2});
}

static inline box_t border_of(const lv_draw_task_t *task) {
    const lv_draw_border_dsc_t *dsc = task->draw_dsc;
    return border_box(&task->area, dsc->radius, dsc->width, dsc->side);
}

// Where opposite sides overlap, LVGL blends twice.
static inline bool is_hollow(const box_t *border) {
    return border->thickness > 0 && 2 * border->thickness + 1 < LV_MIN(width_of(&border->area), height_of(&border->area));
}

static bool takes_border(const lv_draw_task_t *task) {
    box_t box = border_of(task);
    return is_hollow(&box) && (box.radius <= 0 || can_stamp(&box));
}

static void draw_border(lv_draw_task_t *task) {
    const lv_draw_border_dsc_t *dsc = task->draw_dsc;
    pen_t pen = pen_of(task, dsc->color, dsc->opa);
    box_t box = border_of(task);
    if (box.radius <= 0) paint_frame(&pen, box.area, box.thickness, box.sides);
    else stamp_box(&pen, &box);
}

static inline box_t shadow_of(const lv_draw_task_t *task) {
    const lv_draw_box_shadow_dsc_t *dsc = task->draw_dsc;
    return (box_t){.type = LV_DRAW_TASK_TYPE_BOX_SHADOW, .area = task->area, .radius = dsc->radius,
                   .thickness = dsc->width, .spread = dsc->spread, .offset = {dsc->ofs_x, dsc->ofs_y}};
}

static bool takes_shadow(const lv_draw_task_t *task) {
    box_t box = shadow_of(task);
    return box.thickness > 0 && can_stamp(&box);
}

static void draw_shadow(lv_draw_task_t *task) {
    const lv_draw_box_shadow_dsc_t *dsc = task->draw_dsc;
    pen_t pen = pen_of(task, dsc->color, dsc->opa);
    box_t box = shadow_of(task);
    stamp_box(&pen, &box);
}

// LVGL's round ends are discs on top, which show in a translucent line.
static inline box_t disc_at(const lv_point_precise_t *end, int32_t width) {
    int32_t x = (int32_t)end->x - width / 2, y = (int32_t)end->y - width / 2;
    return filled_box(&(lv_area_t){x, y, x + width - 1, y + width - 1}, LV_RADIUS_CIRCLE);
}

static inline bool is_straight(const lv_draw_line_dsc_t *dsc) {
    return (int32_t)dsc->p1.x == (int32_t)dsc->p2.x || (int32_t)dsc->p1.y == (int32_t)dsc->p2.y;
}

// All that a line needs, whichever way it runs.
static bool is_plain_line(const lv_draw_line_dsc_t *dsc) {
    if (dsc->width <= 0 || (dsc->dash_gap && dsc->dash_width)) return false;
    if (!dsc->round_start && !dsc->round_end) return true;
    box_t disc = disc_at(&dsc->p1, dsc->width);
    return can_stamp(&disc);
}

static void paint_round_ends(const pen_t *pen, const lv_draw_line_dsc_t *dsc) {
    for (int end = 0; end < 2; end++) {
        if (!(end ? dsc->round_end : dsc->round_start)) continue;
        box_t disc = disc_at(end ? &dsc->p2 : &dsc->p1, dsc->width);
        stamp_box(pen, &disc);
    }
}

static void draw_straight_segment(lv_draw_task_t *task, const lv_draw_line_dsc_t *dsc) {
    if (dsc->p1.x == dsc->p2.x && dsc->p1.y == dsc->p2.y) return;
    int32_t left = (int32_t)LV_MIN(dsc->p1.x, dsc->p2.x), right = (int32_t)LV_MAX(dsc->p1.x, dsc->p2.x);
    int32_t top = (int32_t)LV_MIN(dsc->p1.y, dsc->p2.y), bottom = (int32_t)LV_MAX(dsc->p1.y, dsc->p2.y);
    if (top == bottom) top -= dsc->width / 2, bottom = top + dsc->width;
    else left -= dsc->width / 2, right = left + dsc->width;
    pen_t pen = pen_of(task, dsc->color, dsc->opa);
    paint_rect(&pen, (lv_area_t){left, top, right - 1, bottom - 1});
    paint_round_ends(&pen, dsc);
}

static bool takes_straight_line(const lv_draw_task_t *task) {
    const lv_draw_line_dsc_t *dsc = task->draw_dsc;
    return !dsc->points && is_straight(dsc) && is_plain_line(dsc);
}

static void draw_straight_line(lv_draw_task_t *task) { draw_straight_segment(task, task->draw_dsc); }
