// A draw unit that makes LVGL 9.5 draw with rasterbob. MIT OR Apache-2.0.
//
// A function here that returns false has drawn nothing, and LVGL's own code then takes over.

#include "lv_rasterbob.h"

#include <lvgl.h>
#include <lvgl_private.h>
#include <math.h>
#include <rasterbob.h>
#include <src/draw/sw/lv_draw_sw_grad.h>
#include <string.h>

#if !LV_USE_DRAW_SW
#error "rasterbob leaves some of the drawing to LVGL's software renderer"
#endif

enum {
    UNIT_ID = 82, // any that LVGL's own units do not have
    LONGEST_SIDE = 32767, // of a rasterbob_view
    SCRATCH_PIXELS = 3072,
    KEPT_CORNERS = 16,
    KEPT_BYTES = 6144,
    LARGEST_CORNER = 16,
};

// The coverage of a small rounded box, whose quarters are the corners of larger ones.
typedef struct {
    int32_t width, height, radius, border;
    uint8_t *coverage;
} corners_t;

// Glyphs that wait in the scratch memory, to be blended in one call.
typedef struct {
    rasterbob_view coverage;
    lv_area_t used;
    rasterbob_color color; // 0 if there are none
} run_t;

typedef struct {
    corners_t kept[KEPT_CORNERS];
    size_t kept_count, kept_bytes;
    uint8_t coverage[KEPT_BYTES];
    run_t run;
    uint32_t scratch[SCRATCH_PIXELS];
} memory_t;

// It is not on LVGL's heap, where it could leave a layer waiting for room for ever.
#if LV_ENABLE_GLOBAL_CUSTOM
static __thread memory_t memory; // each thread may have an LVGL of its own
#else
static memory_t memory;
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
    return (rasterbob_rect){area->x1, area->y1, area->x2 - area->x1 + 1, area->y2 - area->y1 + 1};
}

static rasterbob_point point_of(int32_t x, int32_t y, float offset) {
    return (rasterbob_point){(float)x + offset, (float)y + offset};
}

static rasterbob_view view_of(rasterbob_format format, const void *pixels, int32_t stride,
                              rasterbob_rect rect) {
    return (rasterbob_view){.struct_size = sizeof(rasterbob_view), .format = format, .pixels = (void *)pixels,
                            .pitch = stride, .width = rect.width, .height = rect.height, .x = rect.x, .y = rect.y};
}

// The part of a task's layer that is inside its clip.
static rasterbob_view target_of(const lv_draw_task_t *task) {
    const lv_layer_t *layer = task->target_layer;
    rasterbob_view view = view_of(target_format(layer->color_format), layer->draw_buf->data,
                                  layer->draw_buf->header.stride, rect_of(&layer->buf_area));
    rasterbob_clip(&view, rect_of(&task->clip_area));
    return view;
}

static rasterbob_rect bounds_of(const rasterbob_view *view) {
    return (rasterbob_rect){view->x, view->y, view->width, view->height};
}

static rasterbob_view part_of(rasterbob_view view, rasterbob_rect rect) {
    rasterbob_clip(&view, rect);
    return view;
}

static rasterbob_shape shape_of(rasterbob_figure figure, const rasterbob_point *points, size_t count) {
    return (rasterbob_shape){
        .struct_size = sizeof(rasterbob_shape), .figure = figure, .points = points, .point_count = count};
}

static bool fill_shape(const rasterbob_view *target, const rasterbob_shape *shape, rasterbob_color color) {
    return rasterbob_fill_shape(target, shape, color, RASTERBOB_BLEND_OVER) == RASTERBOB_OK;
}

// ---- Boxes ----

// A rounded rectangle or, if `border` is not 0, a band inside it.
typedef struct {
    rasterbob_rect rect;
    int32_t radius, border;
} box_t;

// One colour, or a row or column of them that is stretched over a rectangle.
typedef struct {
    rasterbob_color color;
    const rasterbob_view *ramp;
    rasterbob_rect span;
} paint_t;

static box_t box_of(const lv_area_t *area, int32_t radius, int32_t border) {
    rasterbob_rect rect = rect_of(area);
    int32_t shorter = LV_MIN(rect.width, rect.height);
    return (box_t){rect, LV_CLAMP(0, radius, shorter / 2), 2 * border < shorter ? border : 0};
}

// Larger corners are worked out at each draw, which LVGL, keeping its circles, does sooner.
static bool is_quick(box_t box) { return box.radius == 0 || LV_MAX(box.radius, box.border) <= LARGEST_CORNER; }

static rasterbob_shape outline_of(const box_t *box, rasterbob_point ends[2]) {
    ends[0] = point_of(box->rect.x, box->rect.y, 0);
    ends[1] = point_of(box->rect.x + box->rect.width, box->rect.y + box->rect.height, 0);
    rasterbob_shape shape = shape_of(RASTERBOB_FIGURE_RECT, ends, 2);
    shape.radius = (float)box->radius;
    shape.border = (float)box->border;
    return shape;
}

static bool is_shown(const rasterbob_view *target, rasterbob_rect rect) {
    return LV_MAX(rect.x, target->x) < LV_MIN(rect.x + rect.width, target->x + target->width) &&
           LV_MAX(rect.y, target->y) < LV_MIN(rect.y + rect.height, target->y + target->height);
}

static void paint_rect(const rasterbob_view *target, rasterbob_rect rect, const paint_t *paint) {
    if (!is_shown(target, rect)) return;
    if (!paint->ramp) {
        rasterbob_fill(target, rect, paint->color, RASTERBOB_BLEND_OVER);
        return;
    }
    rasterbob_view part = part_of(*target, rect);
    rasterbob_stretch(&part, paint->ramp, NULL, paint->span);
}

static void paint_mask(const rasterbob_view *target, const rasterbob_view *mask, const paint_t *paint) {
    if (!is_shown(target, bounds_of(mask))) return;
    if (!paint->ramp) {
        rasterbob_fill_mask(target, mask, paint->color, RASTERBOB_BLEND_OVER);
        return;
    }
    rasterbob_look look = {.struct_size = sizeof look, .mask = mask};
    rasterbob_stretch(target, paint->ramp, &look, paint->span);
}

// An interface has few kinds of corner and draws them often, so their coverage is kept.
static const corners_t *find_corners(const box_t *box) {
    int32_t side = LV_MAX(box->radius, box->border);
    if (!is_quick(*box)) return NULL;
    // Rows of whole vectors are quicker than shorter ones.
    corners_t wanted = {LV_MIN(box->rect.width, 2 * LV_ALIGN_UP(side, 8)), 2 * side, box->radius, box->border, NULL};
    for (const corners_t *kept = memory.kept; kept < memory.kept + memory.kept_count; kept++)
        if (kept->width == wanted.width && kept->radius == wanted.radius && kept->border == wanted.border) return kept;

    size_t bytes = (size_t)(wanted.width * wanted.height);
    if (memory.kept_count == KEPT_CORNERS || memory.kept_bytes + bytes > KEPT_BYTES)
        memory.kept_count = memory.kept_bytes = 0;
    wanted.coverage = memset(memory.coverage + memory.kept_bytes, 0, bytes);
    memory.kept_bytes += bytes;
    box_t small = {{0, 0, wanted.width, wanted.height}, box->radius, box->border};
    rasterbob_view mask = view_of(RASTERBOB_FORMAT_COVERAGE8, wanted.coverage, wanted.width, small.rect);
    rasterbob_point ends[2];
    rasterbob_shape shape = outline_of(&small, ends);
    fill_shape(&mask, &shape, 0xffffffff);
    memory.kept[memory.kept_count] = wanted;
    return &memory.kept[memory.kept_count++];
}

static void paint_corners(const rasterbob_view *target, rasterbob_rect rect, const corners_t *corners,
                          const paint_t *paint) {
    // Those that touch go in one call.
    int32_t columns = rect.width == corners->width ? rect.width : corners->width / 2;
    int32_t rows = rect.height == corners->height ? rect.height : corners->height / 2;
    for (int32_t top = 0; top < corners->height; top += rows)
        for (int32_t left = 0; left < corners->width; left += columns) {
            rasterbob_rect place = {rect.x + (left ? rect.width - columns : 0), rect.y + (top ? rect.height - rows : 0),
                                    columns, rows};
            const uint8_t *first = corners->coverage + top * corners->width + left;
            rasterbob_view mask = view_of(RASTERBOB_FORMAT_COVERAGE8, first, corners->width, place);
            paint_mask(target, &mask, paint);
        }
}

// It can fail only for a ramp.
static bool paint_box(const rasterbob_view *target, const box_t *box, const paint_t *paint) {
    if (!is_shown(target, box->rect)) return true;
    int32_t x = box->rect.x, y = box->rect.y, width = box->rect.width, height = box->rect.height;
    // What the corners take of each row, and how many rows they have at each end.
    int32_t taken = 0, rows = box->border;
    if (box->radius > 0) {
        const corners_t *corners = find_corners(box);
        if (!corners) {
            rasterbob_point ends[2];
            rasterbob_shape shape = outline_of(box, ends);
            return !paint->ramp && fill_shape(target, &shape, paint->color);
        }
        paint_corners(target, box->rect, corners, paint);
        taken = corners->width, rows = corners->height / 2;
    }
    int32_t thick = box->border ? box->border : rows, middle = height - 2 * rows;
    paint_rect(target, (rasterbob_rect){x + taken / 2, y, width - taken, thick}, paint);
    paint_rect(target, (rasterbob_rect){x + taken / 2, y + height - thick, width - taken, thick}, paint);
    paint_rect(target, (rasterbob_rect){x, y + rows, box->border ? box->border : width, middle}, paint);
    paint_rect(target, (rasterbob_rect){x + width - box->border, y + rows, box->border, middle}, paint);
    return true;
}

static bool fill_box(const lv_draw_task_t *task, box_t box, rasterbob_color color) {
    rasterbob_view target = target_of(task);
    return paint_box(&target, &box, &(paint_t){.color = color});
}

static bool draw_border(const lv_draw_task_t *task, const lv_draw_border_dsc_t *dsc) {
    box_t box = box_of(&task->area, dsc->radius, dsc->width), filled = {box.rect, box.radius, 0};
    paint_t paint = {.color = color_of(dsc->color, dsc->opa)};
    if (box.border <= 0 || !is_quick(box)) return false;
    if ((dsc->side & LV_BORDER_SIDE_FULL) == LV_BORDER_SIDE_FULL) return fill_box(task, box, paint.color);

    // A quarter with both its sides is as in a whole border. One side alone is a slice of the box.
    rasterbob_view target = target_of(task);
    for (int quarter = 0; quarter < 4; quarter++) {
        bool is_right = quarter & 1, is_low = quarter & 2;
        bool has_upright = dsc->side & (is_right ? LV_BORDER_SIDE_RIGHT : LV_BORDER_SIDE_LEFT);
        bool has_level = dsc->side & (is_low ? LV_BORDER_SIDE_BOTTOM : LV_BORDER_SIDE_TOP);
        if (!has_upright && !has_level) continue;
        rasterbob_rect rect = box.rect;
        rect.width = has_level ? (rect.width + is_right) / 2 : box.border;
        rect.height = has_upright ? (rect.height + is_low) / 2 : box.border;
        rect.x += is_right ? box.rect.width - rect.width : 0;
        rect.y += is_low ? box.rect.height - rect.height : 0;
        rasterbob_view part = part_of(target, rect);
        paint_box(&part, has_upright && has_level ? &box : &filled, &paint);
    }
    return true;
}

// ---- Gradients ----

// For one that runs straight across or down.
static bool fill_ramp(const lv_draw_task_t *task, const lv_draw_fill_dsc_t *dsc, const box_t *box) {
    rasterbob_view target = part_of(target_of(task), box->rect);
    bool is_across = dsc->grad.dir == LV_GRAD_DIR_HOR;
    int32_t first = is_across ? target.x - box->rect.x : target.y - box->rect.y;
    int32_t count = is_across ? target.width : target.height;
    // A ramp is slow through corners, so they must be a small part of the box.
    if (count > SCRATCH_PIXELS || 32 * (int64_t)box->radius * box->radius > target.width * target.height) return false;

    uint32_t *colors = memory.scratch, least = 255;
    for (int32_t i = 0; i < count; i++) {
        lv_color_t color;
        lv_opa_t opa;
        lv_draw_sw_grad_color_calculate(&dsc->grad, is_across ? box->rect.width : box->rect.height, first + i, &color, &opa);
        uint32_t alpha = color_of(color, (lv_opa_t)(opa * dsc->opa / 255)) >> 24;
        colors[i] = alpha << 24 | (color.red * alpha + 127) / 255 << 16 | (color.green * alpha + 127) / 255 << 8 |
                    (color.blue * alpha + 127) / 255;
        least = LV_MIN(least, alpha);
    }
    rasterbob_view ramp = view_of(least == 255 ? RASTERBOB_FORMAT_XRGB8888 : RASTERBOB_FORMAT_PREMUL_BGRA8888, colors,
                                  is_across ? 4 * count : 4,
                                  (rasterbob_rect){0, 0, is_across ? count : 1, is_across ? 1 : count});
    return paint_box(&target, box, &(paint_t){.ramp = &ramp, .span = bounds_of(&target)});
}

static bool draw_fill(const lv_draw_task_t *task, const lv_draw_fill_dsc_t *dsc) {
    box_t box = box_of(&task->area, dsc->radius, 0);
    switch (dsc->grad.dir) {
    case LV_GRAD_DIR_NONE:
        return (is_quick(box) || dsc->opa < LV_OPA_MAX) && fill_box(task, box, color_of(dsc->color, dsc->opa));
    case LV_GRAD_DIR_HOR:
    case LV_GRAD_DIR_VER: return fill_ramp(task, dsc, &box);
    default: return false;
    }
}

// ---- Triangles, arcs and lines ----

static bool draw_triangle(const lv_draw_task_t *task, const lv_draw_triangle_dsc_t *dsc) {
    rasterbob_view target = target_of(task);
    rasterbob_point corners[3];
    for (int i = 0; i < 3; i++) corners[i] = point_of((int32_t)dsc->p[i].x, (int32_t)dsc->p[i].y, 0);
    rasterbob_shape shape = shape_of(RASTERBOB_FIGURE_POLYGON, corners, 3);
    return dsc->grad.dir == LV_GRAD_DIR_NONE && fill_shape(&target, &shape, color_of(dsc->color, dsc->opa));
}

static bool draw_arc(const lv_draw_task_t *task, const lv_draw_arc_dsc_t *dsc) {
    int32_t start = (int32_t)dsc->start_angle, sweep = (int32_t)dsc->end_angle - start;
    rasterbob_color color = color_of(dsc->color, dsc->opa);
    if (dsc->img_src || dsc->width <= 0) return false;
    box_t ring = box_of(&task->area, LV_RADIUS_CIRCLE, dsc->width);
    if (LV_ABS(sweep) == 360) return is_quick(ring) && fill_box(task, ring, color);
    sweep = (sweep % 360 + 360) % 360;
    // LVGL's time follows the whole circle's area, and rasterbob's the length of the arc.
    if (sweep == 0 || sweep > 120 || (dsc->rounded && dsc->radius < 32)) return false;

    rasterbob_view target = target_of(task);
    rasterbob_point center = point_of(dsc->center.x, dsc->center.y, 0);
    rasterbob_shape arc = shape_of(RASTERBOB_FIGURE_ARC, &center, 1);
    arc.flags = dsc->rounded ? RASTERBOB_SHAPE_ROUND_ENDS : 0;
    arc.width = (float)LV_MIN(dsc->width, dsc->radius);
    arc.radius = (float)dsc->radius - arc.width / 2;
    arc.start = (float)start;
    arc.sweep = (float)sweep;
    return fill_shape(&target, &arc, color);
}

// LVGL makes a line a whole number of pixels thick along one axis, with any odd one on the far side.
static void fill_slanted(const lv_draw_task_t *task, lv_point_t from, lv_point_t to, int32_t width,
                         rasterbob_color color) {
    float across = (float)LV_ABS(to.x - from.x), down = (float)LV_ABS(to.y - from.y);
    float slant = sqrtf(across * across + down * down) / LV_MAX(across, down);
    int32_t thickness = (int32_t)((float)width * slant + 0.49f);
    rasterbob_point ends[] = {point_of(from.x, from.y, 0), point_of(to.x, to.y, 0)};
    for (int i = 0; i < 2; i++) *(across > down ? &ends[i].y : &ends[i].x) += thickness % 2 ? 0.5f : 0;
    rasterbob_shape line = shape_of(RASTERBOB_FIGURE_LINE, ends, 2);
    line.width = (float)thickness / slant;
    rasterbob_view target = target_of(task);
    fill_shape(&target, &line, color);
}

static void draw_segment(lv_draw_task_t *task, const lv_draw_line_dsc_t *dsc) {
    lv_point_t from = lv_point_from_precise(&dsc->p1), to = lv_point_from_precise(&dsc->p2);
    rasterbob_color color = color_of(dsc->color, dsc->opa);
    int32_t width = dsc->width, across = LV_ABS(to.x - from.x), down = LV_ABS(to.y - from.y);
    if (width <= 0 || across + down == 0 || (across && down ? dsc->raw_end : dsc->dash_gap && dsc->dash_width)) {
        lv_draw_sw_line(task, dsc);
        return;
    }
    int32_t left = LV_MIN(from.x, to.x), top = LV_MIN(from.y, to.y);
    if (across && down) fill_slanted(task, from, to, width, color);
    else if (across) fill_box(task, (box_t){.rect = {left, top - width / 2, across, width}}, color);
    else fill_box(task, (box_t){.rect = {left - width / 2, top, width, down}}, color);

    // LVGL's round ends are discs on top, which show in a translucent line.
    for (int i = 0; i < 2; i++) {
        lv_point_t end = i ? to : from;
        box_t disc = {{end.x - width / 2, end.y - width / 2, width, width}, width / 2, 0};
        if (i ? dsc->round_end : dsc->round_start) fill_box(task, disc, color);
    }
}

// ---- Text ----

enum { WIDEST_RUN = 192, LARGEST_GLYPH = 1024 };

static void end_run(const lv_draw_task_t *task) {
    run_t *run = &memory.run;
    if (!run->color) return;
    rasterbob_rect used = rect_of(&run->used);
    used.width = LV_ALIGN_UP(used.width, 16);
    rasterbob_view target = target_of(task), mask = part_of(run->coverage, used);
    rasterbob_fill_mask(&target, &mask, run->color, RASTERBOB_BLEND_OVER);
    run->color = 0;
}

// Sees that the run has the glyph's colour and room for it, or that no run can.
static bool make_room(const lv_draw_task_t *task, const lv_draw_glyph_dsc_t *glyph) {
    run_t *run = &memory.run;
    const rasterbob_view *room = &run->coverage;
    const lv_area_t *box = glyph->letter_coords;
    rasterbob_color color = color_of(glyph->color, glyph->opa);
    if (run->color == color && box->x1 >= room->x && box->x2 < room->x + room->width && box->y1 >= room->y &&
        box->y2 < room->y + room->height) {
        run->used = (lv_area_t){room->x, LV_MIN(run->used.y1, box->y1), LV_MAX(run->used.x2, box->x2),
                                LV_MAX(run->used.y2, box->y2)};
        return true;
    }
    end_run(task);
    int32_t rest = LV_CLAMP(0, task->area.x2 - box->x2, WIDEST_RUN), width = LV_ALIGN_UP(glyph->g->box_w + rest, 16);
    rasterbob_rect rect = rect_of(&(lv_area_t){box->x1, LV_MIN(box->y1, glyph->bg_coords->y1), box->x1 + width - 1,
                                               LV_MAX(box->y2, glyph->bg_coords->y2)});
    // A word of the last row may reach past its end.
    if ((size_t)rect.width * (size_t)rect.height + 8 > sizeof memory.scratch) return false;
    memset(memory.scratch, 0, (size_t)(rect.width * rect.height));
    *run = (run_t){view_of(RASTERBOB_FORMAT_COVERAGE8, memory.scratch, width, rect), *box, color};
    return true;
}

// Puts a glyph of four bits a pixel over the run's coverage, eight pixels at a time.
static void add_to_run(const run_t *run, const uint8_t *nibbles, rasterbob_rect box) {
    uint16_t pairs[LARGEST_GLYPH / 2 + 4];
    int32_t count = (box.width * box.height + 1) / 2;
    for (int32_t i = 0; i < count; i++) pairs[i] = (uint16_t)((nibbles[i] >> 4 | (nibbles[i] & 15) << 8) * 17);
    memset(pairs + count, 0, 8);

    const rasterbob_view room = run->coverage;
    for (int32_t x = 0; x < box.width; x += 8) {
        uint64_t inside = box.width - x < 8 ? ~(UINT64_MAX << 8 * (box.width - x)) : UINT64_MAX;
        const uint8_t *from = (const uint8_t *)pairs + x;
        uint8_t *to = (uint8_t *)room.pixels + (box.y - room.y) * room.pitch + (box.x - room.x) + x;
        for (int32_t y = 0; y < box.height; y++, from += box.width, to += room.pitch) {
            uint64_t added, there;
            memcpy(&added, from, 8);
            memcpy(&there, to, 8);
            if (there & inside) {
                for (int32_t i = 0; i < LV_MIN(8, box.width - x); i++) to[i] += (uint8_t)(from[i] * (255 - to[i]) / 255);
            } else {
                there |= added & inside;
                memcpy(to, &there, 8);
            }
        }
    }
}

static void draw_glyph(lv_draw_task_t *task, lv_draw_glyph_dsc_t *glyph) {
    rasterbob_rect box = rect_of(glyph->letter_coords);
    const lv_font_fmt_txt_dsc_t *font = glyph->g->resolved_font->dsc;
    bool is_plain = font->bitmap_format == LV_FONT_FMT_TXT_PLAIN && font->bpp == 4 && !font->stride;
    if (is_plain && box.width * box.height <= LARGEST_GLYPH && make_room(task, glyph)) {
        add_to_run(&memory.run, font->glyph_bitmap + font->glyph_dsc[glyph->g->gid.index].bitmap_index, box);
        return;
    }
    end_run(task);
    const lv_draw_buf_t *unpacked = lv_font_get_glyph_bitmap(glyph->g, glyph->_draw_buf);
    if (!unpacked) return;
    rasterbob_view target = target_of(task);
    rasterbob_view mask = view_of(RASTERBOB_FORMAT_COVERAGE8, unpacked->data, unpacked->header.stride, box);
    rasterbob_fill_mask(&target, &mask, color_of(glyph->color, glyph->opa), RASTERBOB_BLEND_OVER);
}

static void draw_part_of_label(lv_draw_task_t *task, lv_draw_glyph_dsc_t *glyph, lv_draw_fill_dsc_t *fill,
                               const lv_area_t *area) {
    if (glyph && glyph->format != LV_FONT_GLYPH_FORMAT_NONE) {
        draw_glyph(task, glyph);
        return;
    }
    end_run(task);
    if (!glyph) fill_box(task, box_of(area, 0, 0), color_of(fill->color, fill->opa));
    else if (LV_USE_FONT_PLACEHOLDER) fill_box(task, box_of(glyph->bg_coords, 0, 1), color_of(glyph->color, glyph->opa));
}

static bool draw_label(lv_draw_task_t *task, const lv_draw_label_dsc_t *dsc) {
    if (dsc->rotation % 3600) return false;
    for (const lv_font_t *font = dsc->font; font; font = font->fallback)
        if (font->get_glyph_bitmap != lv_font_get_bitmap_fmt_txt) return false;
    lv_draw_label_iterate_characters(task, dsc, &task->area, draw_part_of_label);
    end_run(task);
    return true;
}

// ---- Images ----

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
    if (texels.width * texels.height > SCRATCH_PIXELS) {
        bool is_wide = rect.width > 2 * rect.height || rect.height == 1;
        int32_t left = is_wide ? rect.width / 2 : 0, top = is_wide ? 0 : rect.height / 2;
        draw_in_pieces(part_of(target, (rasterbob_rect){rect.x + left, rect.y + top, rect.width, rect.height}), image);
        *(is_wide ? &target.width : &target.height) = left + top;
        draw_in_pieces(target, image);
        return;
    }
    rasterbob_view piece = view_of(image->between, memory.scratch, 4 * texels.width, texels);
    rasterbob_look look = {.struct_size = sizeof look, .flash = image->recolor};
    look.mask = image->alpha.pixels ? &image->alpha : NULL;
    look.blend = look.mask ? RASTERBOB_BLEND_OVER : RASTERBOB_BLEND_REPLACE;
    if (image->fringe || look.mask) memset(memory.scratch, 0, (size_t)(piece.pitch * piece.height));
    rasterbob_blit(&piece, &image->source, &look, 0, 0);
    rasterbob_transform place = image->to_target;
    place.origin = map(&place, (float)texels.x, (float)texels.y);
    rasterbob_draw(&target, &piece, &image->look, &place);
}

static bool draw_decoded(const lv_draw_task_t *task, const lv_draw_image_dsc_t *dsc, const lv_draw_buf_t *decoded,
                         rasterbob_rect reach) {
    rasterbob_rect box = rect_of(&task->area), texels = {0, 0, box.width, box.height};
    int32_t format = decoded->header.cf, stride = decoded->header.stride;
    bool is_plain = !dsc->rotation && dsc->scale_x == LV_SCALE_NONE && dsc->scale_y == LV_SCALE_NONE;
    if (decoded->header.w != box.width || decoded->header.h != box.height) return false;
    image_t image = {.source = view_of(source_format(format), decoded->data, stride, texels)};
    if (format == LV_COLOR_FORMAT_RGB565A8 && !is_plain) {
        image.source.format = RASTERBOB_FORMAT_RGB565;
        image.alpha = view_of(RASTERBOB_FORMAT_COVERAGE8, decoded->data + stride * box.height, stride / 2, texels);
    }
    if (rasterbob_clip(&image.source, texels) != RASTERBOB_OK) return false;

    rasterbob_view target = part_of(target_of(task), reach);
    image.look = (rasterbob_look){.struct_size = sizeof image.look, .tint = color_of(lv_color_white(), dsc->opa)};
    image.look.flags = dsc->opa < LV_OPA_MAX ? RASTERBOB_LOOK_TINTED : 0;
    if (dsc->blend_mode == LV_BLEND_MODE_MULTIPLY) {
        image.look.blend = RASTERBOB_BLEND_MULTIPLY;
        // This mode reads the fourth byte, which LVGL does not always write.
        if (target.format == RASTERBOB_FORMAT_PREMUL_BGRA8888) rasterbob_fill(&target, reach, 0xff000000, RASTERBOB_BLEND_ADD);
    }
    // LVGL does not recolour greys.
    if (dsc->recolor_opa > LV_OPA_MIN && format != LV_COLOR_FORMAT_L8) image.recolor = color_of(dsc->recolor, dsc->recolor_opa);
    if (is_plain && !image.recolor && format != LV_COLOR_FORMAT_L8 && format != LV_COLOR_FORMAT_RGB888)
        return rasterbob_blit(&target, &image.source, &image.look, box.x, box.y) == RASTERBOB_OK;

    image.look.filter = dsc->antialias && !is_plain ? RASTERBOB_FILTER_BILINEAR : RASTERBOB_FILTER_NEAREST;
    image.look.flags |= RASTERBOB_LOOK_HARD_EDGES; // pieces abut
    image.fringe = dsc->antialias && dsc->rotation;
    bool is_opaque = !image.fringe && !lv_color_format_has_alpha(decoded->header.cf);
    image.between = is_opaque ? RASTERBOB_FORMAT_XRGB8888 : RASTERBOB_FORMAT_PREMUL_BGRA8888;
    // A layer may be one strip of a widget, which must meet the next.
    image.to_target = dsc->rotation || task->type == LV_DRAW_TASK_TYPE_LAYER ? turning(dsc, box) : scaling(box, reach);
    image.to_source = inverse_of(image.to_target);
    draw_in_pieces(target, &image);
    return true;
}

static bool draw_image(const lv_draw_task_t *task, const lv_draw_image_dsc_t *dsc, const void *source) {
    // In the other modes LVGL saturates before it weighs by alpha, or ignores the target's.
    bool is_multiplied = dsc->blend_mode == LV_BLEND_MODE_MULTIPLY && !lv_color_format_has_alpha(task->target_layer->color_format);
    if (dsc->blend_mode != LV_BLEND_MODE_NORMAL && !is_multiplied) return false;
    if (!source || dsc->tile || dsc->clip_radius || dsc->colorkey || dsc->bitmap_mask_src) return false;
    // Few of a shrunken image's texels are read, and all would be converted.
    if (LV_MIN(dsc->scale_x, dsc->scale_y) < LV_SCALE_NONE / 2 || LV_MAX(dsc->scale_x, dsc->scale_y) > UINT16_MAX) return false;

    lv_area_t reach;
    lv_image_buf_get_transformed_area(&reach, lv_area_get_width(&task->area), lv_area_get_height(&task->area),
                                      dsc->rotation, (uint16_t)dsc->scale_x, (uint16_t)dsc->scale_y, &dsc->pivot);
    lv_area_move(&reach, task->area.x1, task->area.y1);
    rasterbob_view target = target_of(task);
    if (!is_shown(&target, rect_of(&reach))) return true;

    lv_image_decoder_dsc_t decoder;
    if (lv_image_decoder_open(&decoder, source, NULL) != LV_RESULT_OK) return false;
    bool is_drawn = decoder.decoded && draw_decoded(task, dsc, decoder.decoded, rect_of(&reach));
    lv_image_decoder_close(&decoder);
    return is_drawn;
}

// ---- The draw unit ----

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
    case LV_DRAW_TASK_TYPE_LABEL:
        if (!draw_label(task, dsc)) lv_draw_sw_label(task, dsc, &task->area);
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
    case LV_DRAW_TASK_TYPE_LABEL:
    case LV_DRAW_TASK_TYPE_LINE: return true;
    // The software renderer refuses the rest, so it could not take over.
    case LV_DRAW_TASK_TYPE_IMAGE:
    case LV_DRAW_TASK_TYPE_LAYER:
        return !image->skew_x && !image->skew_y && !image->bitmap_mask_src &&
               image->header.cf < LV_COLOR_FORMAT_PROPRIETARY_START;
    default: return false;
    }
}

static bool can_draw_on(const lv_layer_t *layer) {
    rasterbob_rect rect = rect_of(&layer->buf_area);
    return target_format(layer->color_format) && LV_MAX(rect.width, rect.height) <= LONGEST_SIDE;
}

static int32_t evaluate(lv_draw_unit_t *unit, lv_draw_task_t *task) {
    LV_UNUSED(unit);
    // The software renderer scores 100, and a GPU less than this.
    if (task->preference_score > 95 && can_draw_on(task->target_layer) && is_wanted(task)) {
        task->preference_score = 95;
        task->preferred_draw_unit_id = UNIT_ID;
    }
    return 0;
}

// With an operating system the software renderer has threads, which may be in the same rows.
static bool is_renderer_busy(const lv_draw_unit_t *unit) {
#if LV_USE_OS
    for (; unit; unit = unit->next)
        for (int i = 0; i < LV_DRAW_SW_DRAW_UNIT_CNT && unit->name && !lv_strncmp(unit->name, "SW", 2); i++)
            if (((const lv_draw_sw_unit_t *)unit)->thread_dscs[i].task_act) return true;
#endif
    LV_UNUSED(unit);
    return false;
}

static int32_t dispatch(lv_draw_unit_t *unit, lv_layer_t *layer) {
    if (is_renderer_busy(unit)) return 0;
    lv_draw_task_t *task = lv_draw_get_available_task(layer, NULL, UNIT_ID);
    if (!task || task->preferred_draw_unit_id != UNIT_ID) return LV_DRAW_UNIT_IDLE;
    if (!lv_draw_layer_alloc_buf(layer)) {
        // As LVGL's own units do: from 9.6 they give the task up, and before that they wait for room.
#if LVGL_VERSION_MAJOR > 9 || LVGL_VERSION_MINOR >= 6
        task->state = LV_DRAW_TASK_STATE_FAILED;
#endif
        return LV_DRAW_UNIT_IDLE;
    }
    task->state = LV_DRAW_TASK_STATE_IN_PROGRESS;
    task->draw_unit = unit;
    draw(task);
    task->state = LV_DRAW_TASK_STATE_FINISHED;
    lv_draw_dispatch_request();
    return 1;
}

void lv_rasterbob_init(void) {
    lv_draw_unit_t *unit = lv_draw_create_unit(sizeof *unit);
    unit->name = "rasterbob";
    unit->evaluate_cb = evaluate;
    unit->dispatch_cb = dispatch;
}
