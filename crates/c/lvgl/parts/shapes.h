// What goes through rasterbob's paths: large corners, gradients, arcs, triangles and slanted lines.

static rasterbob_shape shape_of(rasterbob_figure figure, const rasterbob_point *points, size_t count) {
    return (rasterbob_shape){
        .struct_size = sizeof(rasterbob_shape), .figure = figure, .points = points, .point_count = count};
}

// Fills the part of a shape that lies in an area, with the pen's colour or, if there is one, a gradient over that area.
static void paint_shape(const pen_t *pen, const rasterbob_shape *shape, const lv_area_t *area, const lv_grad_dsc_t *grad) {
    lv_area_t shown = *area;
    if (!clip_to_task(&shown, pen->task)) return;
    rasterbob_view target = part_of_layer(pen->task->target_layer, &shown);
    if (grad && grad->dir != LV_GRAD_DIR_NONE) {
        gradient_t made;
        make_gradient(&made, grad, area, pen->opa);
        rasterbob_fill_gradient(&target, shape, &made.gradient);
    } else {
        rasterbob_fill_shape(&target, shape, color_of(pen->color, pen->opa), RASTERBOB_BLEND_OVER);
    }
}

// For a fill, or a border on all four sides.
static void paint_box(const pen_t *pen, const box_t *box, const lv_grad_dsc_t *grad) {
    const lv_area_t *area = &box->area;
    rasterbob_point ends[] = {point_of(area->x1, area->y1, 0), point_of(area->x2, area->y2, 1)};
    rasterbob_shape shape = shape_of(RASTERBOB_FIGURE_RECT, ends, 2);
    shape.radius = (float)radius_of(box);
    shape.border = 2 * box->thickness < LV_MIN(width_of(area), height_of(area)) ? (float)box->thickness : 0;
    paint_shape(pen, &shape, area, grad);
}

static bool takes_any_box(const lv_draw_task_t *task) {
    const lv_draw_fill_dsc_t *dsc = task->draw_dsc;
    return dsc->grad.dir == LV_GRAD_DIR_NONE || takes_box(task) || takes_gradient(task, &dsc->grad);
}

static void draw_any_box(lv_draw_task_t *task) {
    const lv_draw_fill_dsc_t *dsc = task->draw_dsc;
    if (takes_box(task)) {
        draw_box(task);
        return;
    }
    pen_t pen = pen_of(task, dsc->color, dsc->opa);
    box_t box = filled_box(&task->area, dsc->radius);
    paint_box(&pen, &box, &dsc->grad);
}

static bool is_whole_border(const lv_draw_task_t *task) {
    box_t box = border_of(task);
    return is_hollow(&box) && (box.sides & LV_BORDER_SIDE_FULL) == LV_BORDER_SIDE_FULL;
}

static bool takes_any_border(const lv_draw_task_t *task) { return is_whole_border(task) || takes_border(task); }

static void draw_any_border(lv_draw_task_t *task) {
    const lv_draw_border_dsc_t *dsc = task->draw_dsc;
    if (!is_whole_border(task) || takes_border(task)) {
        draw_border(task);
        return;
    }
    pen_t pen = pen_of(task, dsc->color, dsc->opa);
    box_t box = border_of(task);
    paint_box(&pen, &box, NULL);
}

static bool takes_triangle(const lv_draw_task_t *task) {
    const lv_draw_triangle_dsc_t *dsc = task->draw_dsc;
    return dsc->grad.dir == LV_GRAD_DIR_NONE || (is_ramp(&dsc->grad) && takes_gradient(task, &dsc->grad));
}

static void draw_triangle(lv_draw_task_t *task) {
    const lv_draw_triangle_dsc_t *dsc = task->draw_dsc;
    rasterbob_point corners[3];
    for (int i = 0; i < 3; i++) corners[i] = point_of((int32_t)dsc->p[i].x, (int32_t)dsc->p[i].y, 0);
    rasterbob_shape shape = shape_of(RASTERBOB_FIGURE_POLYGON, corners, 3);
    pen_t pen = pen_of(task, dsc->color, dsc->opa);
    paint_shape(&pen, &shape, &task->area, &dsc->grad);
}

// In degrees, from 0 to 360.
static int32_t sweep_of(const lv_draw_arc_dsc_t *dsc) {
    int32_t sweep = (int32_t)dsc->end_angle - (int32_t)dsc->start_angle;
    return LV_ABS(sweep) == 360 ? 360 : (sweep % 360 + 360) % 360;
}

static bool takes_arc(const lv_draw_task_t *task) {
    const lv_draw_arc_dsc_t *dsc = task->draw_dsc;
    return !dsc->img_src && dsc->width > 0 && sweep_of(dsc) > 0;
}

static void draw_arc(lv_draw_task_t *task) {
    const lv_draw_arc_dsc_t *dsc = task->draw_dsc;
    pen_t pen = pen_of(task, dsc->color, dsc->opa);
    int32_t width = LV_MIN(dsc->width, dsc->radius);
    if (sweep_of(dsc) == 360) {
        box_t ring = border_box(&task->area, LV_RADIUS_CIRCLE, width, LV_BORDER_SIDE_FULL);
        if (can_stamp(&ring)) stamp_box(&pen, &ring);
        else paint_box(&pen, &ring, NULL);
        return;
    }
    rasterbob_point center = point_of(dsc->center.x, dsc->center.y, 0);
    rasterbob_shape arc = shape_of(RASTERBOB_FIGURE_ARC, &center, 1);
    arc.flags = dsc->rounded ? RASTERBOB_SHAPE_ROUND_ENDS : 0;
    arc.width = (float)width;
    arc.radius = (float)dsc->radius - arc.width / 2;
    arc.start = (float)(int32_t)dsc->start_angle;
    arc.sweep = (float)sweep_of(dsc);
    paint_shape(&pen, &arc, &task->area, NULL);
}

// LVGL makes a line a whole number of pixels thick along one axis, with any odd one on the far side.
static void draw_segment(lv_draw_task_t *task, const lv_draw_line_dsc_t *dsc) {
    if (is_straight(dsc)) {
        draw_straight_segment(task, dsc);
        return;
    }
    lv_point_t from = lv_point_from_precise(&dsc->p1), to = lv_point_from_precise(&dsc->p2);
    float across = (float)LV_ABS(to.x - from.x), down = (float)LV_ABS(to.y - from.y);
    float slant = sqrtf(across * across + down * down) / LV_MAX(across, down);
    int32_t thickness = (int32_t)((float)dsc->width * slant + 0.49f);
    rasterbob_point ends[] = {point_of(from.x, from.y, 0), point_of(to.x, to.y, 0)};
    for (int i = 0; i < 2; i++) *(across > down ? &ends[i].y : &ends[i].x) += thickness % 2 ? 0.5f : 0;
    rasterbob_shape line = shape_of(RASTERBOB_FIGURE_LINE, ends, 2);
    line.width = (float)thickness / slant;
    pen_t pen = pen_of(task, dsc->color, dsc->opa);
    lv_area_t reach = {LV_MIN(from.x, to.x) - thickness, LV_MIN(from.y, to.y) - thickness,
                       LV_MAX(from.x, to.x) + thickness, LV_MAX(from.y, to.y) + thickness};
    paint_shape(&pen, &line, &reach, NULL);
    paint_round_ends(&pen, dsc);
}

static bool takes_any_line(const lv_draw_task_t *task) {
    const lv_draw_line_dsc_t *dsc = task->draw_dsc;
    // A slanted line with raw ends goes on as far as its box.
    return dsc->raw_end ? takes_straight_line(task) : is_plain_line(dsc);
}

static void draw_any_line(lv_draw_task_t *task) { lv_draw_line_iterate(task, task->draw_dsc, draw_segment); }
