// Labels in LVGL's own bitmap fonts, a glyph at a time.

static bool takes_label(const lv_draw_task_t *task) {
    const lv_draw_label_dsc_t *dsc = task->draw_dsc;
    for (const lv_font_t *font = dsc->font; font; font = font->fallback) {
        if (font->get_glyph_bitmap != lv_font_get_bitmap_fmt_txt) return false;
        // Decompressing takes most of such a font's time, in a global that LVGL's threads use.
        if (((const lv_font_fmt_txt_dsc_t *)font->dsc)->bitmap_format != LV_FONT_FMT_TXT_PLAIN) return false;
    }
    return dsc->rotation % 3600 == 0;
}

// A glyph's bits, if it has so many for each pixel and no gaps between its rows.
static inline const uint8_t *packed_bits(const lv_draw_glyph_dsc_t *glyph, int bits) {
    const lv_font_fmt_txt_dsc_t *font = glyph->g->resolved_font->dsc;
    return font->bpp == bits && !font->stride ? font->glyph_bitmap + font->glyph_dsc[glyph->g->gid.index].bitmap_index : NULL;
}

// Widens pixels of four bits to bytes, two at a time.
static inline void widen(uint16_t *pairs, const uint8_t *nibbles, int32_t pixels) {
    for (const uint8_t *end = nibbles + (pixels + 1) / 2; nibbles != end; nibbles++)
        *pairs++ = (uint16_t)((*nibbles * 0x1001 >> 4 & 0x0f0f) * 17);
}

static void draw_glyph(lv_draw_task_t *task, lv_draw_glyph_dsc_t *glyph) {
    pen_t pen = pen_of(task, glyph->color, glyph->opa);
    lv_area_t box = *glyph->letter_coords, shown = box;
    if (!clip_to_task(&shown, task)) return;
    int32_t width = width_of(&box), first = (shown.y1 - box.y1) * width, pixels = first % 2 + height_of(&shown) * width;
    const uint8_t *nibbles = packed_bits(glyph, 4), *bytes = packed_bits(glyph, 8);
    if (nibbles && pixels <= SCRATCH_BYTES) {
        widen(state.scratch.pairs, nibbles + first / 2, pixels);
        bytes = (const uint8_t *)state.scratch.pairs + first % 2 + (shown.x1 - box.x1);
        state.level->fill_mask(&pen, &shown, (coverage_t){bytes, width});
    } else if (bytes) {
        paint_mask(&pen, box, (coverage_t){bytes, width});
    } else {
        const lv_draw_buf_t *unpacked = lv_font_get_glyph_bitmap(glyph->g, glyph->_draw_buf);
        if (unpacked) paint_mask(&pen, box, (coverage_t){unpacked->data, unpacked->header.stride});
    }
}

// A glyph, the outline that stands for a missing one, or an underline or a selection.
static void draw_part_of_label(lv_draw_task_t *task, lv_draw_glyph_dsc_t *glyph, lv_draw_fill_dsc_t *fill,
                               const lv_area_t *area) {
    if (glyph && glyph->format != LV_FONT_GLYPH_FORMAT_NONE) {
        draw_glyph(task, glyph);
        return;
    }
    pen_t pen = glyph ? pen_of(task, glyph->color, glyph->opa) : pen_of(task, fill->color, fill->opa);
    if (!glyph) paint_rect(&pen, *area);
    else if (LV_USE_FONT_PLACEHOLDER) paint_frame(&pen, *glyph->bg_coords, 1, LV_BORDER_SIDE_FULL);
}

static void draw_label(lv_draw_task_t *task) {
    lv_draw_label_iterate_characters(task, task->draw_dsc, &task->area, draw_part_of_label);
}
