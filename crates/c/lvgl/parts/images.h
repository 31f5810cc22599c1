// Images and layers: as they are, scaled, rotated, recoloured or multiplied.

// An image on its way through the scratch memory. Pieces of it are made premultiplied there, which
// is the quickest to filter, and a clear fringe round it smooths its sides.
typedef struct {
    rasterbob_view source, alpha; // alpha has no pixels unless the image keeps that apart
    rasterbob_color recolor;
    rasterbob_format between;
    int32_t fringe;
    rasterbob_transform to_target, to_source;
    rasterbob_look look;
} image_t;

static rasterbob_point map(const rasterbob_transform *by, float x, float y) {
    return (rasterbob_point){by->origin.x + x * by->x_axis.x + y * by->y_axis.x,
                             by->origin.y + x * by->x_axis.y + y * by->y_axis.y};
}

static rasterbob_transform inverse_of(rasterbob_transform given) {
    rasterbob_point right = given.x_axis, down = given.y_axis;
    float scale = 1 / (right.x * down.y - right.y * down.x);
    rasterbob_transform inverse = {{down.y * scale, -right.y * scale}, {-down.x * scale, right.x * scale}, {0, 0}};
    inverse.origin = map(&inverse, -given.origin.x, -given.origin.y);
    return inverse;
}

// LVGL scales and then turns, about the middle of the pivot's pixel. Scaling alone goes from its corner.
static rasterbob_transform turning(const lv_draw_image_dsc_t *dsc, rasterbob_rect box) {
    float angle = (float)dsc->rotation * (3.14159265f / 1800), sine = sinf(angle), cosine = cosf(angle);
    float wide = (float)dsc->scale_x / LV_SCALE_NONE, tall = (float)dsc->scale_y / LV_SCALE_NONE;
    float inside = dsc->rotation ? 0.5f : 0;
    rasterbob_transform turn = {{wide * cosine, wide * sine}, {-tall * sine, tall * cosine},
                                point_of(box.x + dsc->pivot.x, box.y + dsc->pivot.y, inside)};
    turn.origin = map(&turn, -inside - (float)dsc->pivot.x, -inside - (float)dsc->pivot.y);
    return turn;
}

static float factor_of(int32_t texels, int32_t pixels) {
    return LV_MIN(texels, pixels) > 1 ? (float)(pixels - 1) / (float)(texels - 1) : (float)(2 * pixels);
}

// LVGL puts the middles of an upright image's first and last texels on those of pixels.
static rasterbob_transform scaling(rasterbob_rect box, rasterbob_rect reach) {
    float wide = factor_of(box.width, reach.width), tall = factor_of(box.height, reach.height);
    return (rasterbob_transform){{wide, 0}, {0, tall}, {(float)reach.x + (1 - wide) / 2, (float)reach.y + (1 - tall) / 2}};
}

// The texels that a filter reads for these pixels.
static rasterbob_rect texels_under(const image_t *image, const rasterbob_view *target) {
    const rasterbob_transform *by = &image->to_source;
    float across = (float)(target->width - 1) / 2, down = (float)(target->height - 1) / 2;
    rasterbob_point middle = map(by, (float)target->x + 0.5f + across, (float)target->y + 0.5f + down);
    float wide = fabsf(by->x_axis.x) * across + fabsf(by->y_axis.x) * down + 1;
    float tall = fabsf(by->x_axis.y) * across + fabsf(by->y_axis.y) * down + 1;
    return rect_of(&(lv_area_t){LV_MAX((int32_t)floorf(middle.x - wide), -image->fringe),
                                LV_MAX((int32_t)floorf(middle.y - tall), -image->fringe),
                                LV_MIN((int32_t)floorf(middle.x + wide), image->source.width - 1 + image->fringe),
                                LV_MIN((int32_t)floorf(middle.y + tall), image->source.height - 1 + image->fringe)});
}

static void draw_in_pieces(rasterbob_view target, const image_t *image) {
    rasterbob_rect texels = texels_under(image, &target), rect = bounds_of(&target);
    if (texels.width <= 0 || texels.height <= 0) return;
    if (texels.width * texels.height > SCRATCH_BYTES / 4) {
        bool is_wide = rect.width > 2 * rect.height || rect.height == 1;
        int32_t left = is_wide ? rect.width / 2 : 0, top = is_wide ? 0 : rect.height / 2;
        draw_in_pieces(part_of(target, (rasterbob_rect){rect.x + left, rect.y + top, rect.width, rect.height}), image);
        *(is_wide ? &target.width : &target.height) = left + top;
        draw_in_pieces(target, image);
        return;
    }
    rasterbob_view piece = view_of(image->between, state.scratch.pixels, 4 * texels.width, texels);
    rasterbob_look look = {.struct_size = sizeof look, .flash = image->recolor};
    look.mask = image->alpha.pixels ? &image->alpha : NULL;
    look.blend = look.mask ? RASTERBOB_BLEND_OVER : RASTERBOB_BLEND_REPLACE;
    if (image->fringe || look.mask) memset(state.scratch.pixels, 0, (size_t)(piece.pitch * piece.height));
    rasterbob_blit(&piece, &image->source, &look, 0, 0);
    rasterbob_transform place = image->to_target;
    place.origin = map(&place, (float)texels.x, (float)texels.y);
    rasterbob_draw(&target, &piece, &image->look, &place);
}

static rasterbob_rect reach_of_image(const lv_draw_image_dsc_t *dsc, const lv_area_t *area) {
    lv_area_t reach;
    lv_image_buf_get_transformed_area(&reach, width_of(area), height_of(area), dsc->rotation, (uint16_t)dsc->scale_x,
                                      (uint16_t)dsc->scale_y, &dsc->pivot);
    lv_area_move(&reach, area->x1, area->y1);
    return rect_of(&reach);
}

static bool is_transformed(const lv_draw_image_dsc_t *dsc) {
    return dsc->rotation || dsc->scale_x != LV_SCALE_NONE || dsc->scale_y != LV_SCALE_NONE;
}

static bool can_read(const lv_draw_image_dsc_t *dsc, int format) {
    return source_format(format) || (format == LV_COLOR_FORMAT_RGB565A8 && is_transformed(dsc));
}

// False, with nothing drawn, for pixels that rasterbob cannot read.
static bool paint_image(const lv_draw_task_t *task, const lv_draw_image_dsc_t *dsc, const lv_draw_buf_t *decoded,
                        const lv_area_t *area, const lv_area_t *shown) {
    rasterbob_rect box = rect_of(area), texels = {0, 0, box.width, box.height};
    int32_t format = decoded->header.cf, stride = decoded->header.stride;
    bool is_unmoved = !is_transformed(dsc);
    if (!can_read(dsc, format) || decoded->header.w != box.width || decoded->header.h != box.height) return false;
    image_t image = {.source = view_of(source_format(format), decoded->data, stride, texels)};
    if (format == LV_COLOR_FORMAT_RGB565A8) {
        image.source.format = RASTERBOB_FORMAT_RGB565;
        image.alpha = view_of(RASTERBOB_FORMAT_COVERAGE8, decoded->data + stride * box.height, stride / 2, texels);
    }
    if (rasterbob_clip(&image.source, texels) != RASTERBOB_OK) return false;

    rasterbob_view target = part_of_layer(task->target_layer, shown);
    image.look = (rasterbob_look){.struct_size = sizeof image.look, .tint = color_of(lv_color_white(), dsc->opa)};
    image.look.flags = dsc->opa < LV_OPA_MAX ? RASTERBOB_LOOK_TINTED : 0;
    if (dsc->blend_mode == LV_BLEND_MODE_MULTIPLY) {
        image.look.blend = RASTERBOB_BLEND_MULTIPLY;
        // This mode reads the fourth byte, which LVGL does not always write.
        if (target.format == RASTERBOB_FORMAT_PREMUL_BGRA8888) rasterbob_fill(&target, rect_of(shown), 0xff000000, RASTERBOB_BLEND_ADD);
    }
    // LVGL does not recolour greys.
    if (dsc->recolor_opa > LV_OPA_MIN && format != LV_COLOR_FORMAT_L8) image.recolor = color_of(dsc->recolor, dsc->recolor_opa);
    if (is_unmoved && !image.recolor && format != LV_COLOR_FORMAT_L8 && format != LV_COLOR_FORMAT_RGB888)
        return rasterbob_blit(&target, &image.source, &image.look, box.x, box.y) == RASTERBOB_OK;

    image.look.filter = dsc->antialias && !is_unmoved ? RASTERBOB_FILTER_BILINEAR : RASTERBOB_FILTER_NEAREST;
    image.look.flags |= RASTERBOB_LOOK_HARD_EDGES; // pieces abut
    image.fringe = dsc->antialias && dsc->rotation;
    bool is_opaque = !image.fringe && !lv_color_format_has_alpha(decoded->header.cf);
    image.between = is_opaque ? RASTERBOB_FORMAT_XRGB8888 : RASTERBOB_FORMAT_PREMUL_BGRA8888;
    // A layer may be one strip of a widget, which must meet the next.
    image.to_target = dsc->rotation || task->type == LV_DRAW_TASK_TYPE_LAYER ? turning(dsc, box) : scaling(box, reach_of_image(dsc, area));
    image.to_source = inverse_of(image.to_target);
    draw_in_pieces(target, &image);
    return true;
}

// Takes the whole image, or each piece of one that is decoded as it is drawn.
static void draw_decoded(lv_draw_task_t *task, const lv_draw_image_dsc_t *dsc, const lv_image_decoder_dsc_t *decoder,
                         lv_draw_image_sup_t *palette, const lv_area_t *area, const lv_area_t *clip) {
    LV_UNUSED(palette);
    lv_area_t shown = *clip;
    if (!clip_to_task(&shown, task) || paint_image(task, dsc, decoder->decoded, area, &shown)) return;
    // A decoder may give what its header did not foretell. LVGL gets those pixels, so as not to decode them again.
    lv_draw_image_dsc_t of_decoded = *dsc;
    of_decoded.src = decoder->decoded;
    lv_draw_sw_image(task, &of_decoded, area);
}

static bool takes_look(const lv_draw_task_t *task, const lv_draw_image_dsc_t *dsc) {
    // In the other modes LVGL saturates before it weighs by alpha, or ignores the target's.
    bool is_multiplied = dsc->blend_mode == LV_BLEND_MODE_MULTIPLY && !lv_color_format_has_alpha(task->target_layer->color_format);
    if (dsc->blend_mode != LV_BLEND_MODE_NORMAL && !is_multiplied) return false;
    if (dsc->tile || dsc->clip_radius || dsc->colorkey || dsc->bitmap_mask_src || dsc->skew_x || dsc->skew_y) return false;
    if (is_lvgls_to_blend(task) && !is_multiplied && !is_transformed(dsc) && dsc->recolor_opa <= LV_OPA_MIN) return false;
    // Few of a shrunken image's texels are read, and all would be converted.
    return LV_MIN(dsc->scale_x, dsc->scale_y) >= LV_SCALE_NONE / 2 && LV_MAX(dsc->scale_x, dsc->scale_y) <= UINT16_MAX;
}

static bool takes_image(const lv_draw_task_t *task) {
    const lv_draw_image_dsc_t *dsc = task->draw_dsc;
    int format = dsc->header.cf;
    // These are decoded to whole colours.
    bool is_encoded = LV_COLOR_FORMAT_IS_INDEXED(format) || format == LV_COLOR_FORMAT_RAW || format == LV_COLOR_FORMAT_RAW_ALPHA;
    return (is_encoded || can_read(dsc, format)) && takes_look(task, dsc);
}

static void draw_image(lv_draw_task_t *task) { lv_draw_image_normal_helper(task, task->draw_dsc, &task->area, draw_decoded, NULL); }

static bool takes_layer(const lv_draw_task_t *task) {
    const lv_draw_image_dsc_t *dsc = task->draw_dsc;
    return can_read(dsc, ((const lv_layer_t *)dsc->src)->color_format) && takes_look(task, dsc);
}

static void draw_layer(lv_draw_task_t *task) {
    lv_draw_image_dsc_t dsc = *(const lv_draw_image_dsc_t *)task->draw_dsc;
    dsc.src = ((const lv_layer_t *)dsc.src)->draw_buf;
    // A layer on which nothing was drawn has no pixels.
    if (dsc.src) lv_draw_image_normal_helper(task, &dsc, &task->area, draw_decoded, NULL);
}
