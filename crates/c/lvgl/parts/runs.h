// Labels for vectors: a line's glyphs are joined into one mask, since each alone has rows too short to gain.

enum { WIDEST_RUN = 192, LARGEST_GLYPH = 1024 };

// Glyphs that wait in the scratch memory.
PER_LVGL struct {
    lv_area_t room, used;
    pen_t pen; // it has no task if there are none
} run;

static void end_run(void) {
    if (!run.pen.task) return;
    int32_t stride = width_of(&run.room);
    run.used.x2 = run.used.x1 + LV_ALIGN_UP(width_of(&run.used), 16) - 1;
    paint_mask(&run.pen, run.used, (coverage_t){(const uint8_t *)&state.scratch + (run.used.y1 - run.room.y1) * stride, stride});
    run.pen.task = NULL;
}

// Sees that the run has the glyph's colour and room for it, or that no run can.
static bool make_room(lv_draw_task_t *task, const lv_draw_glyph_dsc_t *glyph) {
    const lv_area_t *box = glyph->letter_coords, *room = &run.room;
    pen_t pen = pen_of(task, glyph->color, glyph->opa);
    if (run.pen.task && color_of(pen.color, pen.opa) == color_of(run.pen.color, run.pen.opa) && box->x1 >= room->x1 &&
        box->x2 <= room->x2 && box->y1 >= room->y1 && box->y2 <= room->y2) {
        run.used = (lv_area_t){room->x1, LV_MIN(run.used.y1, box->y1), LV_MAX(run.used.x2, box->x2), LV_MAX(run.used.y2, box->y2)};
        return true;
    }
    end_run();
    int32_t rest = LV_CLAMP(0, task->area.x2 - box->x2, WIDEST_RUN), width = LV_ALIGN_UP(glyph->g->box_w + rest, 16);
    run.room = (lv_area_t){box->x1, LV_MIN(box->y1, glyph->bg_coords->y1), box->x1 + width - 1, LV_MAX(box->y2, glyph->bg_coords->y2)};
    size_t bytes = (size_t)width * (size_t)height_of(room);
    // A word of the last row may reach past its end.
    if (bytes + 8 > SCRATCH_BYTES) return false;
    memset(&state.scratch, 0, bytes);
    run.used = *box;
    run.pen = pen;
    return true;
}

// Puts a glyph of four bits a pixel over the run's coverage, eight pixels at a time.
static void add_to_run(const uint8_t *nibbles, rasterbob_rect box) {
    uint16_t pairs[LARGEST_GLYPH / 2 + 4];
    widen(pairs, nibbles, box.width * box.height);
    memset(pairs + (box.width * box.height + 1) / 2, 0, 8);

    const int32_t stride = width_of(&run.room);
    uint8_t *const corner = (uint8_t *)&state.scratch + (box.y - run.room.y1) * stride + (box.x - run.room.x1);
    for (int32_t x = 0; x < box.width; x += 8) {
        uint64_t inside = box.width - x < 8 ? ~(UINT64_MAX << 8 * (box.width - x)) : UINT64_MAX;
        const uint8_t *from = (const uint8_t *)pairs + x;
        uint8_t *to = corner + x;
        for (int32_t y = 0; y < box.height; y++, from += box.width, to += stride) {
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

static void add_part_of_label(lv_draw_task_t *task, lv_draw_glyph_dsc_t *glyph, lv_draw_fill_dsc_t *fill, const lv_area_t *area) {
    const uint8_t *nibbles = glyph && glyph->format != LV_FONT_GLYPH_FORMAT_NONE ? packed_bits(glyph, 4) : NULL;
    if (nibbles && glyph->g->box_w * glyph->g->box_h <= LARGEST_GLYPH && make_room(task, glyph)) {
        add_to_run(nibbles, rect_of(glyph->letter_coords));
        return;
    }
    end_run();
    draw_part_of_label(task, glyph, fill, area);
}

static void draw_label_in_runs(lv_draw_task_t *task) {
    lv_draw_label_iterate_characters(task, task->draw_dsc, &task->area, add_part_of_label);
    end_run();
}
