// Every drawing call, behind one signature.

#include "check.h"

typedef const rasterbob_view *view;

static const rasterbob_rect rect = {1, 2, 3000, 41};
static const rasterbob_transform turn = {{1.2f, 0.3f}, {-0.3f, 1.2f}, {4, -3}};
static const rasterbob_point corners[] = {{-5, 1}, {2900, 9}, {20, 70}};
static const rasterbob_shape triangle = {
    .struct_size = sizeof triangle, .figure = RASTERBOB_FIGURE_POLYGON, .points = corners, .point_count = 3};
static const rasterbob_look look = {.struct_size = sizeof look,
                                    .flags = RASTERBOB_LOOK_DITHERED,
                                    .filter = RASTERBOB_FILTER_BILINEAR,
                                    .address = RASTERBOB_ADDRESS_WRAP};

static rasterbob_status fill(view target, view source) {
    (void)source;
    return rasterbob_fill(target, rect, 0x80ff8040, RASTERBOB_BLEND_OVER);
}

static rasterbob_status fill_shape(view target, view source) {
    (void)source;
    return rasterbob_fill_shape(target, &triangle, 0x80ff8040, RASTERBOB_BLEND_OVER);
}

static rasterbob_status fill_gradient(view target, view source) {
    (void)source;
    rasterbob_stop stops[] = {{0, 0xffff0000}, {1, 0x800000ff}};
    rasterbob_gradient gradient = {.struct_size = sizeof gradient, .to = {30, 9}, .stops = stops, .stop_count = 2};
    return rasterbob_fill_gradient(target, &triangle, &gradient);
}

static const rasterbob_segment wave[] = {{RASTERBOB_VERB_MOVE_TO, {{-5, 1}}},
                                         {RASTERBOB_VERB_CUBIC_TO, {{30, 9}, {9, 40}, {90, 30}}},
                                         {RASTERBOB_VERB_QUAD_TO, {{99, 0}, {2900, 9}}}};
static const float dashes[] = {19, 7};
static const rasterbob_stroke dashed = {sizeof dashed, 5, RASTERBOB_JOIN_ROUND, RASTERBOB_CAP_ROUND, 0, 2, dashes, 2};
static const rasterbob_shape stroked = {
    .struct_size = sizeof stroked, .figure = RASTERBOB_FIGURE_PATH, .stroke = &dashed, .segments = wave, .segment_count = 3};

static rasterbob_status stroke_path(view target, view source) {
    (void)source;
    return rasterbob_fill_shape(target, &stroked, 0xc0ff8040, RASTERBOB_BLEND_OVER);
}

static rasterbob_status fill_clipped(view target, view mask) {
    if (!target || !mask) return RASTERBOB_NULL_POINTER;
    rasterbob_view clipped = *target;
    rasterbob_clipping outer = {sizeof outer, NULL, &triangle, target->clipping}, inner = {sizeof inner, mask, NULL, &outer};
#ifdef WITHOUT_EFFECTS
    // Firmware clips only to masks.
    outer = (rasterbob_clipping){sizeof outer, mask, NULL, target->clipping};
#endif
    clipped.clipping = &inner;
    return fill(&clipped, NULL);
}

static rasterbob_status fill_mask(view target, view mask) {
    return rasterbob_fill_mask(target, mask, 0xc0ff8040, RASTERBOB_BLEND_OVER);
}

static rasterbob_status stretch_masked(view target, view mask) {
    static uint32_t pixel = 0x00ff8040;
    rasterbob_view source = {sizeof source, RASTERBOB_FORMAT_XRGB8888, &pixel, 4, 1, 1, 0, 0, NULL};
    rasterbob_look masked = {.struct_size = sizeof masked, .mask = mask};
    // To a look, a null mask is none.
    return mask ? rasterbob_stretch(target, &source, &masked, rect) : RASTERBOB_NULL_POINTER;
}

static rasterbob_status blit(view target, view source) { return rasterbob_blit(target, source, &look, 2, 1); }
static rasterbob_status stretch(view target, view source) { return rasterbob_stretch(target, source, &look, rect); }
static rasterbob_status draw(view target, view source) { return rasterbob_draw(target, source, &look, &turn); }

static rasterbob_status blit_parts(view target, view source) {
    static const rasterbob_stamp stamps[] = {{{1, 0, 3000, 9}, 2, 1, 0}, {{-1, 1, 8, 50}, 0, 10, RASTERBOB_LOOK_FLIP_Y}};
    return rasterbob_blit_parts(target, source, &look, stamps, 2);
}

static rasterbob_status draw_shape(view target, view source) {
    return rasterbob_draw_shape(target, source, &look, &turn, &triangle);
}

static rasterbob_status draw_mesh(view target, view source) {
    static const float vertices[][4] = {{-5, 1, 0, 0}, {2900, 9, 9, 0}, {20, 70, 0, 1}};
    rasterbob_mesh mesh = {.struct_size = sizeof mesh, .flags = RASTERBOB_MESH_HAS_UV, .vertices = vertices,
                           .vertex_count = 3, .vertex_size = sizeof *vertices, .uv_offset = 8};
    // To a mesh, a null source is white.
    return source ? rasterbob_draw_mesh(target, source, &look, &mesh) : RASTERBOB_NULL_POINTER;
}

#ifndef WITHOUT_EFFECTS
static rasterbob_status draw_vortex(view target, view source) {
    rasterbob_vortex vortex = {sizeof vortex, 0, {1, 2, 60, 41}, {0.5f, 0.5f}, 0.5f, 20};
    return rasterbob_draw_vortex(target, source, &look, &vortex);
}

static rasterbob_status draw_anis(view target, view source) {
    return rasterbob_draw_anis(target, source, 9, 7, 30, 50);
}
#endif

#define VERB(name, reads) {#name, name, reads}
const verb verbs[] = {
    VERB(fill, READS_NOTHING),  VERB(fill_shape, READS_NOTHING),  VERB(fill_gradient, READS_NOTHING),
    VERB(fill_mask, READS_MASK), VERB(stretch_masked, READS_MASK), VERB(blit, READS_ANY),
    VERB(stretch, READS_ANY),   VERB(draw, READS_ANY),            VERB(draw_shape, READS_ANY),
    VERB(draw_mesh, READS_ANY), VERB(stroke_path, READS_NOTHING), VERB(fill_clipped, READS_MASK),
    VERB(blit_parts, READS_ANY),
#ifndef WITHOUT_EFFECTS
    VERB(draw_vortex, READS_ANY), VERB(draw_anis, READS_OWN_FORMAT),
#endif
};
const int verb_count = COUNT(verbs);
