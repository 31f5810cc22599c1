// Rectangles and masks without vectors, rounded as LVGL rounds them.
//
// The loops here are quicker than LVGL's plain C. Other formats go to LVGL's blender, as all do if that has assembly.

enum { HAS_OWN_LOOPS = LV_USE_DRAW_SW_ASM == LV_DRAW_SW_ASM_NONE };

static bool scalar_can_draw_on(const lv_layer_t *layer) { return LV_COLOR_FORMAT_GET_BPP(layer->color_format) >= 16; }

static void blend_by_lvgl(const pen_t *pen, const lv_area_t *area, coverage_t mask) {
    lv_draw_sw_blend(pen->task, &(lv_draw_sw_blend_dsc_t){.blend_area = area, .color = pen->color, .opa = pen->opa,
                                                          .mask_buf = mask.bytes, .mask_stride = mask.stride,
                                                          .mask_area = area, .mask_res = LV_DRAW_SW_MASK_RES_CHANGED});
}

// Each caller gives constants, for which it gets a loop of its own.
#define SPECIALIZED static inline __attribute__((always_inline))

static inline uint32_t rgb565_of(lv_color_t color) {
    return (uint32_t)((color.red & 0xf8) << 8 | (color.green & 0xfc) << 3 | color.blue >> 3);
}

static inline uint32_t swapped(uint32_t pixel) { return __builtin_bswap16((uint16_t)pixel); }

SPECIALIZED uint32_t *store_words(uint32_t *word, int count, uint32_t pattern) {
#pragma GCC unroll 32
    for (int i = 0; i < count; i++) word[i] = pattern;
    return word + count;
}

// The pattern is one pixel, or two of 16 bits. Rows start at even addresses, or whole words at 32 bits.
static void LV_ATTRIBUTE_FAST_MEM store_rows(uint8_t *row, int32_t length, int32_t rows, int32_t stride, uint32_t pattern) {
    if (length == stride) length *= rows, rows = 1;
    for (; rows > 0; rows--, row += stride) {
        uint8_t *at = row, *end = row + length;
        if ((uintptr_t)at & 2) *(uint16_t *)at = (uint16_t)pattern, at += 2;
        if ((uintptr_t)end & 2) end -= 2, *(uint16_t *)end = (uint16_t)pattern;
        uint32_t *word = (uint32_t *)at, count = (uint32_t)(end - at) / 4;
        if (count & 1) word = store_words(word, 1, pattern);
        if (count & 2) word = store_words(word, 2, pattern);
        if (count & 4) word = store_words(word, 4, pattern);
        if (count & 8) word = store_words(word, 8, pattern);
        if (count & 16) word = store_words(word, 16, pattern);
        while (word != (uint32_t *)end) word = store_words(word, 32, pattern);
    }
}

// With green moved to the high half, one product weighs all three channels by five bits of alpha.
SPECIALIZED uint32_t mix_565(uint32_t color, uint32_t pixel, uint32_t opa, lv_color_format_t format) {
    const uint32_t apart = 0x07e0f81f;
    bool is_swapped = format == LV_COLOR_FORMAT_RGB565_SWAPPED;
    uint32_t above = color * 0x10001 & apart, below = (is_swapped ? swapped(pixel) : pixel) * 0x10001 & apart;
    uint32_t mixed = (below + ((above - below) * ((opa + 4) >> 3) >> 5)) & apart;
    return is_swapped ? swapped(mixed | mixed >> 16) : (uint16_t)(mixed | mixed >> 16);
}

static inline uint32_t mix_888(uint32_t color, uint32_t pixel, uint32_t opa) {
    uint32_t outer = (color & 0xff00ff) * opa + (pixel & 0xff00ff) * (255 - opa);
    uint32_t middle = (color & 0xff00) * opa + (pixel & 0xff00) * (255 - opa);
    return 0xff000000 | (outer >> 8 & 0xff00ff) | (middle >> 8 & 0xff00);
}

// What lies under a translucent fill is mostly flat, so the last pair's result is kept.
SPECIALIZED void tint_565(const pen_t *pen, const lv_area_t *area, lv_color_format_t format) {
    const lv_layer_t *layer = pen->task->target_layer;
    uint32_t color = rgb565_of(pen->color), opa = pen->opa, last = 0, result = mix_565(color, 0, opa, format) * 0x10001;
    int32_t width = width_of(area), stride = layer->draw_buf->header.stride;
    uint8_t *row = first_pixel(layer, area, 2);
    for (int32_t rows = height_of(area); rows > 0; rows--, row += stride) {
        uint16_t *at = (uint16_t *)row, *end = at + width;
        if ((uintptr_t)at & 2) *at = (uint16_t)mix_565(color, *at, opa, format), at++;
        if ((uintptr_t)end & 2) end--, *end = (uint16_t)mix_565(color, *end, opa, format);
        for (uint32_t *pair = (uint32_t *)at; pair != (uint32_t *)end; *pair++ = result) {
            if (__builtin_expect(*pair == last, 1)) continue;
            last = *pair;
            result = mix_565(color, last & 0xffff, opa, format) | mix_565(color, last >> 16, opa, format) << 16;
        }
    }
}

static inline lv_color_format_t format_for_loops(const pen_t *pen) {
    return HAS_OWN_LOOPS ? pen->task->target_layer->color_format : LV_COLOR_FORMAT_UNKNOWN;
}

static void store_rect(const pen_t *pen, const lv_area_t *area, int32_t pixel_size, uint32_t pattern) {
    const lv_layer_t *layer = pen->task->target_layer;
    store_rows(first_pixel(layer, area, pixel_size), width_of(area) * pixel_size, height_of(area),
               layer->draw_buf->header.stride, pattern);
}

static void LV_ATTRIBUTE_FAST_MEM scalar_fill_rect(const pen_t *pen, const lv_area_t *area) {
    lv_color_format_t format = format_for_loops(pen);
    bool is_opaque = pen->opa == LV_OPA_COVER;
    if (format == LV_COLOR_FORMAT_RGB565 && is_opaque) store_rect(pen, area, 2, rgb565_of(pen->color) * 0x10001);
    else if (format == LV_COLOR_FORMAT_RGB565) tint_565(pen, area, LV_COLOR_FORMAT_RGB565);
    else if (format == LV_COLOR_FORMAT_RGB565_SWAPPED && is_opaque) store_rect(pen, area, 2, swapped(rgb565_of(pen->color)) * 0x10001);
    else if (format == LV_COLOR_FORMAT_RGB565_SWAPPED) tint_565(pen, area, LV_COLOR_FORMAT_RGB565_SWAPPED);
    else if ((format == LV_COLOR_FORMAT_XRGB8888 || format == LV_COLOR_FORMAT_ARGB8888) && is_opaque)
        store_rect(pen, area, 4, lv_color_to_u32(pen->color));
    else blend_by_lvgl(pen, area, (coverage_t){NULL, 0});
}

SPECIALIZED void blend_rows(const pen_t *pen, const lv_area_t *area, coverage_t mask, lv_color_format_t format, bool is_opaque) {
    const lv_layer_t *layer = pen->task->target_layer;
    int32_t size = LV_COLOR_FORMAT_GET_SIZE(format), width = width_of(area), stride = layer->draw_buf->header.stride;
    uint32_t color = size == 4 ? lv_color_to_u32(pen->color) : rgb565_of(pen->color), opa = pen->opa;
    uint32_t stored = format == LV_COLOR_FORMAT_RGB565_SWAPPED ? swapped(color) : color;
    uint8_t *row = first_pixel(layer, area, size);
    for (int32_t rows = height_of(area); rows > 0; rows--, row += stride, mask.bytes += mask.stride) {
        uint8_t *pixel = row;
        const uint8_t *next = mask.bytes, *end = next + width;
        do {
            uint32_t share = *next++;
            if (!share) continue;
            bool is_stored = is_opaque && share >= LV_OPA_MAX;
            if (!is_opaque) share = share * opa >> 8;
            if (size == 4) *(uint32_t *)pixel = is_stored ? stored : mix_888(color, *(uint32_t *)pixel, share);
            else *(uint16_t *)pixel = (uint16_t)(is_stored ? stored : mix_565(color, *(uint16_t *)pixel, share, format));
        } while (pixel += size, next != end);
    }
}

SPECIALIZED void blend_mask(const pen_t *pen, const lv_area_t *area, coverage_t mask, lv_color_format_t format) {
    if (pen->opa == LV_OPA_COVER) blend_rows(pen, area, mask, format, true);
    else blend_rows(pen, area, mask, format, false);
}

static void LV_ATTRIBUTE_FAST_MEM scalar_fill_mask(const pen_t *pen, const lv_area_t *area, coverage_t mask) {
    switch (format_for_loops(pen)) {
    case LV_COLOR_FORMAT_RGB565: blend_mask(pen, area, mask, LV_COLOR_FORMAT_RGB565); break;
    case LV_COLOR_FORMAT_RGB565_SWAPPED: blend_mask(pen, area, mask, LV_COLOR_FORMAT_RGB565_SWAPPED); break;
    case LV_COLOR_FORMAT_XRGB8888: blend_mask(pen, area, mask, LV_COLOR_FORMAT_XRGB8888); break;
    default: blend_by_lvgl(pen, area, mask);
    }
}
