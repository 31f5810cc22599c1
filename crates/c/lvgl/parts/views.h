// LVGL's values as rasterbob's, and rectangles and masks through the library.

enum { LONGEST_SIDE = 32767 }; // of a rasterbob_view

static rasterbob_format source_format(int format) {
    switch (format) {
    case LV_COLOR_FORMAT_L8: return RASTERBOB_FORMAT_GRAY8;
    case LV_COLOR_FORMAT_RGB565: return RASTERBOB_FORMAT_RGB565;
    case LV_COLOR_FORMAT_RGB565_SWAPPED: return RASTERBOB_FORMAT_RGB565_SWAPPED;
    case LV_COLOR_FORMAT_RGB888: return RASTERBOB_FORMAT_BGR888;
    case LV_COLOR_FORMAT_XRGB8888: return RASTERBOB_FORMAT_XRGB8888;
    case LV_COLOR_FORMAT_ARGB8888: return RASTERBOB_FORMAT_BGRA8888;
    case LV_COLOR_FORMAT_ARGB8888_PREMULTIPLIED: return RASTERBOB_FORMAT_PREMUL_BGRA8888;
    default: return 0;
    }
}

static rasterbob_format target_format(int format) {
    switch (format) {
    // LVGL weighs colours into grey its own way.
    case LV_COLOR_FORMAT_L8: return 0;
    // This keeps the fourth byte at 255, as LVGL's fills do: a display may show it as alpha.
    case LV_COLOR_FORMAT_XRGB8888: return RASTERBOB_FORMAT_PREMUL_BGRA8888;
    default: return source_format(format);
    }
}

static rasterbob_color color_of(lv_color_t color, lv_opa_t opa) {
    uint32_t alpha = opa < LV_OPA_MAX ? opa : 255;
    return alpha << 24 | (uint32_t)color.red << 16 | (uint32_t)color.green << 8 | color.blue;
}

static rasterbob_rect rect_of(const lv_area_t *area) {
    return (rasterbob_rect){area->x1, area->y1, width_of(area), height_of(area)};
}

static rasterbob_point point_of(int32_t x, int32_t y, float offset) {
    return (rasterbob_point){(float)x + offset, (float)y + offset};
}

static rasterbob_view view_of(rasterbob_format format, const void *pixels, int32_t stride,
                              rasterbob_rect rect) {
    return (rasterbob_view){.struct_size = sizeof(rasterbob_view), .format = format, .pixels = (void *)pixels,
                            .pitch = stride, .width = rect.width, .height = rect.height, .x = rect.x, .y = rect.y};
}

// The area must be within the layer.
static inline rasterbob_view part_of_layer(const lv_layer_t *layer, const lv_area_t *area) {
    return view_of(target_format(layer->color_format), first_pixel(layer, area, LV_COLOR_FORMAT_GET_SIZE(layer->color_format)),
                   layer->draw_buf->header.stride, rect_of(area));
}

static rasterbob_rect bounds_of(const rasterbob_view *view) {
    return (rasterbob_rect){view->x, view->y, view->width, view->height};
}

static rasterbob_view part_of(rasterbob_view view, rasterbob_rect rect) {
    rasterbob_clip(&view, rect);
    return view;
}

static bool vector_can_draw_on(const lv_layer_t *layer) {
    return target_format(layer->color_format) && LV_MAX(width_of(&layer->buf_area), height_of(&layer->buf_area)) <= LONGEST_SIDE;
}

// LVGL's NEON blends RGB565 sooner than rasterbob, which also dithers it.
static bool is_lvgls_to_blend(const lv_draw_task_t *task) {
    return LV_USE_DRAW_SW_ASM == LV_DRAW_SW_ASM_NEON && task->target_layer->color_format == LV_COLOR_FORMAT_RGB565;
}

static void vector_fill_rect(const pen_t *pen, const lv_area_t *area) {
    if (pen->opa < LV_OPA_COVER && width_of(area) >= 8 && is_lvgls_to_blend(pen->task)) {
        blend_by_lvgl(pen, area, (coverage_t){NULL, 0});
        return;
    }
    rasterbob_view target = part_of_layer(pen->task->target_layer, area);
    rasterbob_fill(&target, rect_of(area), color_of(pen->color, pen->opa), RASTERBOB_BLEND_OVER);
}

static void vector_fill_mask(const pen_t *pen, const lv_area_t *area, coverage_t mask) {
    if (is_lvgls_to_blend(pen->task)) {
        blend_by_lvgl(pen, area, mask);
        return;
    }
    rasterbob_view target = part_of_layer(pen->task->target_layer, area);
    rasterbob_view coverage = view_of(RASTERBOB_FORMAT_COVERAGE8, mask.bytes, mask.stride, rect_of(area));
    rasterbob_fill_mask(&target, &coverage, color_of(pen->color, pen->opa), RASTERBOB_BLEND_OVER);
}
