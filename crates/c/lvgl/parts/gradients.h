// LVGL's gradients as rasterbob's.

enum { MOST_STOPS = 32 }; // of a rasterbob_gradient

typedef struct {
    rasterbob_gradient gradient;
    rasterbob_stop stops[MOST_STOPS];
} gradient_t;

#if LV_USE_DRAW_SW_COMPLEX_GRADIENTS
// The middle of a pixel that is given from the area's corner, perhaps in percent.
static rasterbob_point place_in(const lv_area_t *area, lv_point_t given) {
    return point_of(area->x1 + lv_pct_to_px(given.x, width_of(area)), area->y1 + lv_pct_to_px(given.y, height_of(area)), 0.5f);
}

static float distance(rasterbob_point from, rasterbob_point to) { return hypotf(to.x - from.x, to.y - from.y); }

static void place_radial(rasterbob_gradient *gradient, const lv_grad_dsc_t *grad, const lv_area_t *area) {
    gradient->from = place_in(area, grad->params.radial.end);
    gradient->focus = place_in(area, grad->params.radial.focal);
    float radius = floorf(distance(gradient->from, place_in(area, grad->params.radial.end_extent)));
    gradient->to = (rasterbob_point){gradient->from.x + radius, gradient->from.y};
    gradient->focal_radius = floorf(distance(gradient->focus, place_in(area, grad->params.radial.focal_extent)));
    bool is_simple = gradient->focal_radius == 0 && distance(gradient->focus, gradient->from) == 0;
    gradient->flags |= RASTERBOB_GRADIENT_RADIAL | (is_simple ? 0 : RASTERBOB_GRADIENT_FOCAL);
}

// In degrees, from 1 to 360.
static int32_t conic_sweep(const lv_grad_dsc_t *grad) {
    int32_t sweep = grad->params.conical.end_angle % 360 - grad->params.conical.start_angle % 360;
    return sweep > 0 ? sweep : sweep + 360;
}

// rasterbob's goes once round, so LVGL's stops are squeezed into their sweep, and repeated.
static int32_t conic_periods(const lv_grad_dsc_t *grad) {
    return grad->extend == LV_GRAD_EXTEND_PAD ? 1 : (359 + conic_sweep(grad)) / conic_sweep(grad);
}

static void place_conic(gradient_t *made, const lv_grad_dsc_t *grad, const lv_area_t *area) {
    rasterbob_gradient *gradient = &made->gradient;
    float start = (float)grad->params.conical.start_angle * (3.14159265f / 180), period = (float)conic_sweep(grad) / 360;
    gradient->flags |= RASTERBOB_GRADIENT_CONIC;
    gradient->address = RASTERBOB_ADDRESS_CLAMP;
    gradient->from = place_in(area, grad->params.conical.center);
    gradient->to = (rasterbob_point){gradient->from.x + 256 * cosf(start), gradient->from.y + 256 * sinf(start)};

    // A period holds its first and last colours out to its ends.
    rasterbob_stop one[LV_GRADIENT_MAX_STOPS + 2];
    int32_t count = grad->stops_count + 2, total = count * conic_periods(grad);
    memcpy(one + 1, made->stops, grad->stops_count * sizeof *one);
    one[0] = (rasterbob_stop){0, one[1].color};
    one[count - 1] = (rasterbob_stop){1, one[count - 2].color};
    for (int32_t i = 0; i < total; i++) {
        bool is_back = grad->extend == LV_GRAD_EXTEND_REFLECT && i / count % 2;
        rasterbob_stop stop = one[is_back ? count - 1 - i % count : i % count];
        made->stops[i] = (rasterbob_stop){((float)(i / count) + (is_back ? 1 - stop.place : stop.place)) * period, stop.color};
    }
    gradient->stop_count = (size_t)total;
}
#endif

static bool is_ramp(const lv_grad_dsc_t *grad) { return grad->dir == LV_GRAD_DIR_HOR || grad->dir == LV_GRAD_DIR_VER; }

static bool takes_gradient(const lv_draw_task_t *task, const lv_grad_dsc_t *grad) {
    const lv_area_t *area = &task->area;
    lv_color_format_t format = task->target_layer->color_format;
    // On straight alpha rasterbob blends in floats.
    if (grad->stops_count < 2 || grad->stops_count > MOST_STOPS || format == LV_COLOR_FORMAT_ARGB8888) return false;
    switch (grad->dir) {
    // LVGL only copies such a ramp's row, where at 16 bits rasterbob would dither it.
    case LV_GRAD_DIR_HOR: return LV_COLOR_FORMAT_GET_BPP(format) == 32;
    // In a box, such a ramp's rows are plain fills. In a triangle, LVGL masks every pixel.
    case LV_GRAD_DIR_VER: return task->type == LV_DRAW_TASK_TYPE_TRIANGLE && LV_COLOR_FORMAT_GET_BPP(format) == 32;
#if LV_USE_DRAW_SW_COMPLEX_GRADIENTS
    case LV_GRAD_DIR_LINEAR: return distance(place_in(area, grad->params.linear.start), place_in(area, grad->params.linear.end)) > 0;
    case LV_GRAD_DIR_RADIAL: {
        rasterbob_gradient radial = {0};
        place_radial(&radial, grad, area);
        // LVGL's square roots are coarse, so the seams of one that repeats lie a pixel or two from their true places.
        // Where one circle is not inside the other, it fills more than their cone.
        return grad->extend != LV_GRAD_EXTEND_REPEAT &&
               distance(radial.focus, radial.from) + radial.focal_radius < radial.to.x - radial.from.x;
    }
    case LV_GRAD_DIR_CONICAL:
        // A period that is cut short would need a stop past the end.
        return grad->params.conical.start_angle >= 0 && grad->params.conical.end_angle >= 0 &&
               (grad->extend == LV_GRAD_EXTEND_PAD || 360 % conic_sweep(grad) == 0) &&
               (grad->stops_count + 2) * conic_periods(grad) <= MOST_STOPS;
#endif
    default: LV_UNUSED(area); return false;
    }
}

// For one that takes_gradient has accepted.
static void make_gradient(gradient_t *made, const lv_grad_dsc_t *grad, const lv_area_t *area, lv_opa_t opa) {
    rasterbob_gradient *gradient = &made->gradient;
    *gradient = (rasterbob_gradient){.struct_size = sizeof *gradient, .flags = RASTERBOB_GRADIENT_STRAIGHT,
                                     .stops = made->stops, .stop_count = grad->stops_count};
    // LVGL puts a ramp's stops on whole pixels, and any other's on the entries of a table.
    int32_t steps = grad->dir == LV_GRAD_DIR_HOR ? width_of(area) : grad->dir == LV_GRAD_DIR_VER ? height_of(area) : 256;
    for (int i = 0; i < grad->stops_count; i++) {
        const lv_grad_stop_t *stop = &grad->stops[i];
        made->stops[i] = (rasterbob_stop){(float)(stop->frac * steps >> 8) / (float)steps,
                                          color_of(stop->color, (lv_opa_t)(stop->opa * opa / 255))};
    }
    if (is_ramp(grad)) {
        // Just past a pixel's middle, which then has the first of two stops in one place.
        gradient->from = gradient->to = point_of(area->x1, area->y1, 0.5f + 1.0f / 64);
        *(grad->dir == LV_GRAD_DIR_HOR ? &gradient->to.x : &gradient->to.y) += (float)steps;
        return;
    }
#if LV_USE_DRAW_SW_COMPLEX_GRADIENTS
    gradient->address = grad->extend == LV_GRAD_EXTEND_PAD      ? RASTERBOB_ADDRESS_CLAMP
                        : grad->extend == LV_GRAD_EXTEND_REPEAT ? RASTERBOB_ADDRESS_WRAP
                                                                : RASTERBOB_ADDRESS_MIRROR;
    if (grad->dir == LV_GRAD_DIR_RADIAL) place_radial(gradient, grad, area);
    else if (grad->dir == LV_GRAD_DIR_CONICAL) place_conic(made, grad, area);
    else gradient->from = place_in(area, grad->params.linear.start), gradient->to = place_in(area, grad->params.linear.end);
#endif
}
