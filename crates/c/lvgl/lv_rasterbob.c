// Blend hooks and a draw unit that make LVGL 9.5 draw with rasterbob. MIT OR Apache-2.0.
//
// A function here that returns false has drawn nothing, and LVGL's own code then takes over.

#include "lv_rasterbob.h"

#include <lvgl.h>
#include <lvgl_private.h>
#include <math.h>
#include <rasterbob.h>

#if !LV_USE_DRAW_SW || (LV_USE_OS && LV_DRAW_SW_DRAW_UNIT_CNT > 1)
#error "rasterbob needs LVGL's software renderer, with one thread: threads may not share a row"
#endif

#ifndef LEAST_PIXELS
#define LEAST_PIXELS 32
#endif

// ---- LVGL's values as rasterbob's ----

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
    // LVGL keeps the fourth byte at 255, and some of its drivers show that as alpha.
    case LV_COLOR_FORMAT_XRGB8888: return RASTERBOB_FORMAT_PREMUL_BGRA8888;
    default: return source_format(format);
    }
}

static rasterbob_color color_of(lv_color_t color, lv_opa_t opa) {
    return (uint32_t)opa << 24 | (uint32_t)color.red << 16 | (uint32_t)color.green << 8 | color.blue;
}

static rasterbob_rect rect_of(const lv_area_t *area) {
    return (rasterbob_rect){area->x1, area->y1, area->x2 - area->x1 + 1, area->y2 - area->y1 + 1};
}

static rasterbob_point point_of(int32_t x, int32_t y, float offset) {
    return (rasterbob_point){(float)x + offset, (float)y + offset};
}

static rasterbob_view view_of(rasterbob_format format, const void *pixels, int32_t stride,
                              const lv_area_t *area) {
    rasterbob_rect rect = rect_of(area);
    return (rasterbob_view){sizeof(rasterbob_view), format,     (void *)pixels, stride,
                            rect.width,             rect.height, rect.x,        rect.y};
}

// The part of a task's layer that is inside its clip.
static rasterbob_view target_of(const lv_draw_task_t *task) {
    const lv_layer_t *layer = task->target_layer;
    rasterbob_view view = view_of(target_format(layer->color_format), layer->draw_buf->data,
                                  layer->draw_buf->header.stride, &layer->buf_area);
    rasterbob_clip(&view, rect_of(&task->clip_area));
    return view;
}

static rasterbob_look look_of(lv_opa_t opa) {
    return (rasterbob_look){.struct_size = sizeof(rasterbob_look),
                            .flags = opa < LV_OPA_MAX ? RASTERBOB_LOOK_TINTED : 0,
                            .tint = color_of(lv_color_white(), opa)};
}

// ---- The blend hooks ----

int32_t lv_rasterbob_least_pixels = INT32_MAX;

bool lv_rasterbob_fill(const lv_draw_sw_blend_fill_dsc_t *dsc, int format) {
    lv_area_t area = {0, 0, dsc->dest_w - 1, dsc->dest_h - 1};
    rasterbob_view target = view_of(target_format(format), dsc->dest_buf, dsc->dest_stride, &area);
    rasterbob_color color = color_of(dsc->color, dsc->opa < LV_OPA_MAX ? dsc->opa : LV_OPA_COVER);
    if (!dsc->mask_buf) return rasterbob_fill(&target, rect_of(&area), color, RASTERBOB_BLEND_OVER) == RASTERBOB_OK;
    rasterbob_view mask = view_of(RASTERBOB_FORMAT_COVERAGE8, dsc->mask_buf, dsc->mask_stride, &area);
    return rasterbob_fill_mask(&target, &mask, color, RASTERBOB_BLEND_OVER) == RASTERBOB_OK;
}

bool lv_rasterbob_blit(const lv_draw_sw_blend_image_dsc_t *dsc, int format) {
    lv_area_t area = {0, 0, dsc->dest_w - 1, dsc->dest_h - 1};
    rasterbob_view target = view_of(target_format(format), dsc->dest_buf, dsc->dest_stride, &area);
    // LVGL leaves the stride of a single row at 0.
    int32_t stride = dsc->dest_h == 1 ? 4 * dsc->dest_w : dsc->src_stride;
    rasterbob_view source = view_of(source_format(dsc->src_color_format), dsc->src_buf, stride, &area);
    rasterbob_view mask = view_of(RASTERBOB_FORMAT_COVERAGE8, dsc->mask_buf, dsc->mask_stride, &area);
    rasterbob_look look = look_of(dsc->opa);
    look.mask = dsc->mask_buf ? &mask : NULL;
    return rasterbob_blit(&target, &source, &look, 0, 0) == RASTERBOB_OK;
}

// ---- Gradients ----

// LVGL mixes colour and opacity apart, and rasterbob mixes their product. With this many pieces
// between two stops, they stay within a level of each other.
#define PIECES 8

typedef struct {
    rasterbob_gradient gradient;
    rasterbob_stop stops[PIECES * LV_GRADIENT_MAX_STOPS];
} ramp_t;

// LVGL puts a stop at a whole one of `steps`.
static void set_stops(ramp_t *ramp, const lv_grad_dsc_t *grad, lv_opa_t opa, int32_t steps) {
    size_t count = 0;
    for (int i = 0; i < grad->stops_count; i++) {
        const lv_grad_stop_t *from = &grad->stops[i ? i - 1 : 0], *to = &grad->stops[i];
        int32_t first = from->frac * steps >> 8, last = to->frac * steps >> 8;
        int pieces = from->opa == to->opa || lv_color_eq(from->color, to->color) ? 1 : PIECES;
        for (int piece = 1; piece <= pieces; piece++) {
            int mix = 255 * piece / pieces;
            int alpha = (to->opa * mix + from->opa * (255 - mix)) * opa / (255 * 255);
            ramp->stops[count++] = (rasterbob_stop){
                (float)(first * pieces + (last - first) * piece) / (float)(steps * pieces),
                color_of(lv_color_mix(to->color, from->color, (uint8_t)mix), (lv_opa_t)alpha)};
        }
    }
    ramp->gradient.stops = ramp->stops;
    ramp->gradient.stop_count = count;
}

#if LV_USE_DRAW_SW_COMPLEX_GRADIENTS
static rasterbob_point place_in(rasterbob_rect box, lv_point_t place) {
    return point_of(box.x + lv_pct_to_px(place.x, box.width),
                    box.y + lv_pct_to_px(place.y, box.height), 0.5f);
}

static bool is_same(rasterbob_point one, rasterbob_point other) {
    return one.x == other.x && one.y == other.y;
}

static bool set_complex(rasterbob_gradient *gradient, const lv_grad_dsc_t *grad, rasterbob_rect box) {
    gradient->address = grad->extend == LV_GRAD_EXTEND_PAD      ? RASTERBOB_ADDRESS_CLAMP
                        : grad->extend == LV_GRAD_EXTEND_REPEAT ? RASTERBOB_ADDRESS_WRAP
                                                                : RASTERBOB_ADDRESS_MIRROR;
    if (grad->dir == LV_GRAD_DIR_LINEAR) {
        gradient->from = place_in(box, grad->params.linear.start);
        gradient->to = place_in(box, grad->params.linear.end);
        return !is_same(gradient->from, gradient->to);
    }
    if (grad->dir != LV_GRAD_DIR_RADIAL) return false;
    rasterbob_point center = place_in(box, grad->params.radial.end);
    rasterbob_point rim = place_in(box, grad->params.radial.end_extent);
    gradient->flags = RASTERBOB_GRADIENT_RADIAL;
    gradient->from = center;
    // LVGL's radius is whole.
    gradient->to = (rasterbob_point){center.x + floorf(hypotf(rim.x - center.x, rim.y - center.y)),
                                     center.y};
    return is_same(center, place_in(box, grad->params.radial.focal)) &&
           is_same(center, place_in(box, grad->params.radial.focal_extent));
}
#endif

static bool fill_gradient(const rasterbob_view *target, const rasterbob_shape *shape,
                          const lv_grad_dsc_t *grad, lv_opa_t opa, rasterbob_rect box) {
    ramp_t ramp;
    rasterbob_point corner = point_of(box.x, box.y, 0.5f);
    ramp.gradient = (rasterbob_gradient){.struct_size = sizeof ramp.gradient, .from = corner, .to = corner};
    int32_t steps = 256;
    if (grad->dir == LV_GRAD_DIR_HOR) ramp.gradient.to.x += (float)(steps = box.width);
    else if (grad->dir == LV_GRAD_DIR_VER) ramp.gradient.to.y += (float)(steps = box.height);
#if LV_USE_DRAW_SW_COMPLEX_GRADIENTS
    else if (!set_complex(&ramp.gradient, grad, box)) return false;
#else
    else return false;
#endif
    set_stops(&ramp, grad, opa, steps);
    return rasterbob_fill_gradient(target, shape, &ramp.gradient) == RASTERBOB_OK;
}

// ---- Shapes ----

static rasterbob_shape shape_of(rasterbob_figure figure, const rasterbob_point *points, size_t count) {
    return (rasterbob_shape){.struct_size = sizeof(rasterbob_shape),
                             .figure = figure,
                             .points = points,
                             .point_count = count};
}

static bool fill_shape(const rasterbob_view *target, const rasterbob_shape *shape, rasterbob_color color) {
    return rasterbob_fill_shape(target, shape, color, RASTERBOB_BLEND_OVER) == RASTERBOB_OK;
}

typedef struct {
    rasterbob_rect rect;
    int32_t radius;
    rasterbob_point corners[2];
} box_t;

static box_t box_of(const lv_area_t *area, int32_t radius) {
    rasterbob_rect rect = rect_of(area);
    return (box_t){rect, LV_MIN(radius, LV_MIN(rect.width, rect.height) / 2),
                   {point_of(area->x1, area->y1, 0), point_of(area->x2, area->y2, 1)}};
}

static rasterbob_shape outline_of(const box_t *box, int32_t border) {
    rasterbob_shape shape = shape_of(RASTERBOB_FIGURE_RECT, box->corners, 2);
    shape.radius = (float)box->radius;
    shape.border = (float)border;
    return shape;
}

// An interface has few kinds of corner and draws them often, so their coverage is kept.
#define KEPT_CORNERS 8
#define LARGEST_KEPT 32

typedef struct {
    int32_t radius, border;
    uint8_t *coverage; // the four corners as one square
} corners_t;

typedef struct {
    lv_draw_unit_t base;
    corners_t kept[KEPT_CORNERS];
    size_t oldest;
} unit_t;

static bool find_corners(unit_t *unit, int32_t radius, int32_t border, rasterbob_view *mask) {
    int32_t side = 2 * LV_MAX(radius, border);
    if (side > 2 * LARGEST_KEPT) return false;
    lv_area_t square = {0, 0, side - 1, side - 1};
    *mask = view_of(RASTERBOB_FORMAT_COVERAGE8, NULL, side, &square);
    for (const corners_t *kept = unit->kept; kept < unit->kept + KEPT_CORNERS; kept++)
        if (kept->radius == radius && kept->border == border) mask->pixels = kept->coverage;
    if (mask->pixels) return true;

    if (!(mask->pixels = lv_malloc_zeroed((size_t)(side * side)))) return false;
    corners_t *replaced = &unit->kept[unit->oldest++ % KEPT_CORNERS];
    lv_free(replaced->coverage);
    *replaced = (corners_t){radius, border, mask->pixels};
    box_t box = box_of(&square, radius);
    rasterbob_shape shape = outline_of(&box, border);
    return fill_shape(mask, &shape, 0xffffffff);
}

static void fill_rect(const rasterbob_view *target, rasterbob_rect rect, rasterbob_color color) {
    if (rect.width > 0 && rect.height > 0) rasterbob_fill(target, rect, color, RASTERBOB_BLEND_OVER);
}

// Fills a rounded rectangle or, if `border` is not 0, a band inside it.
static bool fill_box(lv_draw_task_t *task, const lv_area_t *area, int32_t radius, int32_t border,
                     rasterbob_color color) {
    rasterbob_view target = target_of(task), all;
    box_t box = box_of(area, radius);
    int32_t x = box.rect.x, y = box.rect.y, width = box.rect.width, height = box.rect.height;
    if (2 * border >= LV_MIN(width, height)) border = 0;
    int32_t side = LV_MAX(box.radius, border);
    if (box.radius > 0 && !find_corners((unit_t *)task->draw_unit, box.radius, border, &all)) {
        rasterbob_shape shape = outline_of(&box, border);
        return fill_shape(&target, &shape, color);
    }
    if (box.radius <= 0) {
        side = 0;
    } else {
        // Corners that touch go in one call.
        int32_t columns = width == 2 * side ? width : side, rows = height == 2 * side ? height : side;
        for (int32_t top = 0; top < 2 * side; top += rows)
            for (int32_t left = 0; left < 2 * side; left += columns) {
                rasterbob_view mask = {sizeof mask, all.format, (uint8_t *)all.pixels + top * all.pitch + left,
                                       all.pitch, columns, rows,
                                       left ? x + width - side : x, top ? y + height - side : y};
                rasterbob_fill_mask(&target, &mask, color, RASTERBOB_BLEND_OVER);
            }
    }
    int32_t thick = border ? border : side, inset = LV_MAX(side, thick);
    fill_rect(&target, (rasterbob_rect){x + side, y, width - 2 * side, thick}, color);
    fill_rect(&target, (rasterbob_rect){x + side, y + height - thick, width - 2 * side, thick}, color);
    fill_rect(&target, (rasterbob_rect){x, y + inset, border ? border : width, height - 2 * inset}, color);
    fill_rect(&target, (rasterbob_rect){x + width - border, y + inset, border, height - 2 * inset}, color);
    return true;
}

static bool draw_fill(lv_draw_task_t *task, const lv_draw_fill_dsc_t *dsc) {
    if (dsc->grad.dir == LV_GRAD_DIR_NONE)
        return fill_box(task, &task->area, dsc->radius, 0, color_of(dsc->color, dsc->opa));
    rasterbob_view target = target_of(task);
    box_t box = box_of(&task->area, dsc->radius);
    rasterbob_shape shape = outline_of(&box, 0);
    return fill_gradient(&target, &shape, &dsc->grad, dsc->opa, box.rect);
}

static bool draw_border(lv_draw_task_t *task, const lv_draw_border_dsc_t *dsc) {
    return (dsc->side & LV_BORDER_SIDE_FULL) == LV_BORDER_SIDE_FULL && dsc->width > 0 &&
           fill_box(task, &task->area, dsc->radius, dsc->width, color_of(dsc->color, dsc->opa));
}

static bool draw_triangle(lv_draw_task_t *task, const lv_draw_triangle_dsc_t *dsc) {
    rasterbob_view target = target_of(task);
    rasterbob_point corners[3];
    for (int i = 0; i < 3; i++) corners[i] = point_of((int32_t)dsc->p[i].x, (int32_t)dsc->p[i].y, 0);
    rasterbob_shape shape = shape_of(RASTERBOB_FIGURE_POLYGON, corners, 3);
    switch (dsc->grad.dir) {
    case LV_GRAD_DIR_HOR:
    case LV_GRAD_DIR_VER: return fill_gradient(&target, &shape, &dsc->grad, dsc->opa, rect_of(&task->area));
    default: return fill_shape(&target, &shape, color_of(dsc->color, dsc->opa));
    }
}

static void draw_segment(lv_draw_task_t *task, const lv_draw_line_dsc_t *dsc) {
    lv_point_t from = lv_point_from_precise(&dsc->p1), to = lv_point_from_precise(&dsc->p2);
    rasterbob_view target = target_of(task);
    rasterbob_color color = color_of(dsc->color, dsc->opa);
    int32_t width = dsc->width, across = LV_ABS(to.x - from.x), down = LV_ABS(to.y - from.y);
    if (width <= 0 || across == 0 || down == 0 || dsc->raw_end) {
        lv_draw_sw_line(task, dsc);
        return;
    }

    // LVGL makes a line a whole number of pixels thick along one axis, with any odd one on the
    // far side.
    float slant = hypotf((float)across, (float)down) / (float)LV_MAX(across, down);
    float thickness = floorf((float)width * slant + 0.49f);
    float odd = (int32_t)thickness % 2 ? 0.5f : 0;
    rasterbob_point ends[] = {point_of(from.x, from.y, 0), point_of(to.x, to.y, 0)};
    for (int i = 0; i < 2; i++) *(across > down ? &ends[i].y : &ends[i].x) += odd;
    rasterbob_shape line = shape_of(RASTERBOB_FIGURE_LINE, ends, 2);
    line.width = thickness / slant;
    fill_shape(&target, &line, color);

    // Its round ends are discs on top, which show in a translucent line.
    for (int i = 0; i < 2; i++) {
        if (!(i ? dsc->round_end : dsc->round_start)) continue;
        int32_t x = (i ? to : from).x - width / 2, y = (i ? to : from).y - width / 2;
        fill_box(task, &(lv_area_t){x, y, x + width - 1, y + width - 1}, width, 0, color);
    }
}

// ---- Images ----

// An image that LVGL has decoded whole, in a format that rasterbob reads. Close it afterwards.
static bool open_image(lv_image_decoder_dsc_t *decoder, const void *image, rasterbob_view *view) {
    if (lv_image_decoder_open(decoder, image, NULL) != LV_RESULT_OK) return false;
    const lv_draw_buf_t *decoded = decoder->decoded;
    if (!decoded || !source_format(decoded->header.cf)) {
        lv_image_decoder_close(decoder);
        return false;
    }
    lv_area_t area = {0, 0, decoded->header.w - 1, decoded->header.h - 1};
    *view = view_of(source_format(decoded->header.cf), decoded->data, decoded->header.stride, &area);
    return true;
}

// LVGL scales and then turns, about the middle of the pivot's pixel.
static rasterbob_transform transform_of(const lv_draw_image_dsc_t *dsc, const lv_area_t *area) {
    float angle = (float)dsc->rotation * (3.14159265f / 1800), sine = sinf(angle), cosine = cosf(angle);
    float wide = (float)dsc->scale_x / LV_SCALE_NONE, tall = (float)dsc->scale_y / LV_SCALE_NONE;
    rasterbob_point right = {wide * cosine, wide * sine}, down = {-tall * sine, tall * cosine};
    rasterbob_point pivot = point_of(dsc->pivot.x, dsc->pivot.y, 0.5f);
    return (rasterbob_transform){right, down,
                                 {(float)area->x1 + pivot.x - pivot.x * right.x - pivot.y * down.x,
                                  (float)area->y1 + pivot.y - pivot.x * right.y - pivot.y * down.y}};
}

static bool draw_image(lv_draw_task_t *task, const lv_draw_image_dsc_t *dsc, const void *image) {
    rasterbob_look look = look_of(dsc->opa);
    // In the other modes LVGL saturates before it weighs by alpha, and ignores the target's.
    bool is_multiplied = dsc->blend_mode == LV_BLEND_MODE_MULTIPLY &&
                         !lv_color_format_has_alpha(task->target_layer->color_format);
    if (is_multiplied) look.blend = RASTERBOB_BLEND_MULTIPLY;
    else if (dsc->blend_mode != LV_BLEND_MODE_NORMAL) return false;
    if (dsc->tile || dsc->clip_radius || dsc->colorkey || dsc->bitmap_mask_src) return false;
    lv_image_decoder_dsc_t decoder;
    rasterbob_view source;
    if (!image || !open_image(&decoder, image, &source)) return false;

    // LVGL does not recolour greys.
    if (dsc->recolor_opa > LV_OPA_MIN && source.format != RASTERBOB_FORMAT_GRAY8)
        look.flash = color_of(dsc->recolor, dsc->recolor_opa);
    if (dsc->antialias) {
        look.filter = RASTERBOB_FILTER_BILINEAR;
        look.flags |= dsc->rotation ? RASTERBOB_LOOK_SMOOTH_EDGES : 0;
    }
    rasterbob_rect box = rect_of(&task->area);
    rasterbob_clip(&source, (rasterbob_rect){0, 0, box.width, box.height});
    lv_area_t reach;
    lv_image_buf_get_transformed_area(&reach, box.width, box.height, dsc->rotation,
                                      (uint16_t)dsc->scale_x, (uint16_t)dsc->scale_y, &dsc->pivot);
    lv_area_move(&reach, box.x, box.y);
    rasterbob_view target = target_of(task);
    rasterbob_clip(&target, rect_of(&reach));
    rasterbob_status status;
    if (dsc->rotation) {
        rasterbob_transform transform = transform_of(dsc, &task->area);
        status = rasterbob_draw(&target, &source, &look, &transform);
    } else {
        status = rasterbob_stretch(&target, &source, &look, rect_of(&reach));
    }
    lv_image_decoder_close(&decoder);
    return status == RASTERBOB_OK;
}

static bool draw_arc(lv_draw_task_t *task, const lv_draw_arc_dsc_t *dsc) {
    if (dsc->width <= 0 || dsc->start_angle == dsc->end_angle) return true;
    rasterbob_view target = target_of(task), source;
    rasterbob_point center = point_of(dsc->center.x, dsc->center.y, 0);
    int32_t start = (int32_t)dsc->start_angle, sweep = ((int32_t)dsc->end_angle - start) % 360;
    rasterbob_shape arc = shape_of(RASTERBOB_FIGURE_ARC, &center, 1);
    arc.flags = dsc->rounded ? RASTERBOB_SHAPE_ROUND_ENDS : 0;
    arc.width = (float)LV_MIN(dsc->width, dsc->radius);
    arc.radius = (float)dsc->radius - arc.width / 2;
    arc.start = (float)start;
    arc.sweep = (float)(sweep > 0 ? sweep : sweep + 360);
    // Less than a degree must not become a ring.
    if (start == (int32_t)dsc->end_angle) return false;
    if (!dsc->img_src) return fill_shape(&target, &arc, color_of(dsc->color, dsc->opa));

    lv_image_decoder_dsc_t decoder;
    if (!open_image(&decoder, dsc->img_src, &source)) return false;
    rasterbob_look look = look_of(dsc->opa);
    look.address = RASTERBOB_ADDRESS_TRANSPARENT;
    int32_t half = source.width / 2;
    rasterbob_transform place = {{1, 0}, {0, 1}, point_of(dsc->center.x - half, dsc->center.y - half, 0)};
    rasterbob_status status = rasterbob_draw_shape(&target, &source, &look, &place, &arc);
    lv_image_decoder_close(&decoder);
    return status == RASTERBOB_OK;
}

// ---- The draw unit ----

// Any number that LVGL's own units do not have.
#define UNIT_ID 82

static void draw(lv_draw_task_t *task) {
    void *dsc = task->draw_dsc;
    const lv_draw_image_dsc_t *image = dsc;
    switch (task->type) {
    case LV_DRAW_TASK_TYPE_FILL:
        if (!draw_fill(task, dsc)) lv_draw_sw_fill(task, dsc, &task->area);
        break;
    case LV_DRAW_TASK_TYPE_BORDER:
        if (!draw_border(task, dsc)) lv_draw_sw_border(task, dsc, &task->area);
        break;
    case LV_DRAW_TASK_TYPE_TRIANGLE:
        if (!draw_triangle(task, dsc)) lv_draw_sw_triangle(task, dsc);
        break;
    case LV_DRAW_TASK_TYPE_ARC:
        if (!draw_arc(task, dsc)) lv_draw_sw_arc(task, dsc, &task->area);
        break;
    case LV_DRAW_TASK_TYPE_IMAGE:
        if (!draw_image(task, dsc, image->src)) lv_draw_sw_image(task, dsc, &task->area);
        break;
    case LV_DRAW_TASK_TYPE_LAYER:
        if (!draw_image(task, dsc, ((const lv_layer_t *)image->src)->draw_buf))
            lv_draw_sw_layer(task, dsc, &task->area);
        break;
    case LV_DRAW_TASK_TYPE_LINE: lv_draw_line_iterate(task, dsc, draw_segment); break;
    default: break;
    }
}

static bool is_wanted(const lv_draw_task_t *task) {
    const lv_draw_image_dsc_t *image = task->draw_dsc;
    switch (task->type) {
    case LV_DRAW_TASK_TYPE_FILL:
    case LV_DRAW_TASK_TYPE_BORDER:
    case LV_DRAW_TASK_TYPE_TRIANGLE:
    case LV_DRAW_TASK_TYPE_ARC:
    case LV_DRAW_TASK_TYPE_LINE: return true;
    case LV_DRAW_TASK_TYPE_IMAGE: return source_format(image->header.cf) && !image->skew_x && !image->skew_y;
    case LV_DRAW_TASK_TYPE_LAYER: return !image->skew_x && !image->skew_y;
    default: return false;
    }
}

static int32_t evaluate(lv_draw_unit_t *unit, lv_draw_task_t *task) {
    LV_UNUSED(unit);
    // The software renderer scores 100, and a GPU less than this.
    if (task->preference_score > 95 && target_format(task->target_layer->color_format) && is_wanted(task)) {
        task->preference_score = 95;
        task->preferred_draw_unit_id = UNIT_ID;
    }
    return 0;
}

// With an operating system the software renderer has a thread, which may be in the same rows.
static bool is_renderer_busy(const lv_draw_unit_t *unit) {
#if LV_USE_OS
    for (; unit; unit = unit->next)
        if (unit->name && lv_streq(unit->name, "SW"))
            return ((const lv_draw_sw_unit_t *)unit)->thread_dscs[0].task_act != NULL;
#endif
    LV_UNUSED(unit);
    return false;
}

static int32_t dispatch(lv_draw_unit_t *unit, lv_layer_t *layer) {
    if (is_renderer_busy(unit)) return 0;
    lv_draw_task_t *task = lv_draw_get_available_task(layer, NULL, UNIT_ID);
    if (!task || task->preferred_draw_unit_id != UNIT_ID || !lv_draw_layer_alloc_buf(layer))
        return LV_DRAW_UNIT_IDLE;
    task->state = LV_DRAW_TASK_STATE_IN_PROGRESS;
    task->draw_unit = unit;
    draw(task);
    task->state = LV_DRAW_TASK_STATE_FINISHED;
    lv_draw_dispatch_request();
    return 1;
}

static int32_t delete_unit(lv_draw_unit_t *unit) {
    for (size_t i = 0; i < KEPT_CORNERS; i++) lv_free(((unit_t *)unit)->kept[i].coverage);
    return 0;
}

void lv_rasterbob_init(lv_rasterbob_share_t share) {
    lv_rasterbob_least_pixels = LEAST_PIXELS;
    if (share == LV_RASTERBOB_SHAPES) {
        lv_draw_unit_t *unit = lv_draw_create_unit(sizeof(unit_t));
        unit->name = "rasterbob";
        unit->evaluate_cb = evaluate;
        unit->dispatch_cb = dispatch;
        unit->delete_cb = delete_unit;
    }
}
