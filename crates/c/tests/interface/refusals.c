// A bad argument gets its code, and nothing is touched.

#include <math.h>
#include <string.h>

#include "check.h"

#define REFUSED(status, call) (CHECK((call) == (status)), CHECK(are_alike(target, before)))

static rasterbob_view target, before, source;

// Spoils a view in the given way, and returns the code for that; past the last way, RASTERBOB_OK.
static rasterbob_status spoil(rasterbob_view *view, int way) {
    switch (way) {
    case 0: return view->pixels = NULL, RASTERBOB_NULL_POINTER;
    case 1: return view->struct_size = 0, RASTERBOB_BAD_STRUCT_SIZE;
    case 2: return view->struct_size += 8, RASTERBOB_BAD_STRUCT_SIZE;
    case 3: return view->format = 0, RASTERBOB_BAD_FORMAT;
    case 4: return view->format = UINT32_MAX, RASTERBOB_BAD_FORMAT;
    case 5: return view->pitch -= 1, RASTERBOB_BAD_PITCH;
    case 6: return view->pitch = 1 - view->pitch, RASTERBOB_BAD_PITCH;
    case 7: return view->pitch = PTRDIFF_MIN, RASTERBOB_BAD_SIZE;
    case 8: return view->pitch = 1 << 30, RASTERBOB_BAD_SIZE;
    case 9: return view->width = -1, RASTERBOB_BAD_SIZE;
    case 10: return view->width = INT32_MAX, RASTERBOB_BAD_SIZE;
    case 11: return view->height = 32768, RASTERBOB_BAD_SIZE;
    case 12: return view->height = INT32_MIN, RASTERBOB_BAD_SIZE;
    default: return RASTERBOB_OK;
    }
}

static void bad_views(void) {
    rasterbob_view bad;
    rasterbob_status status;
    for (const verb *tried = verbs; tried < verbs + verb_count; tried++) {
        set_case("%s", tried->name);
        bool reads = tried->reads != READS_NOTHING;
        REFUSED(RASTERBOB_NULL_POINTER, tried->call(NULL, &source));
        if (reads) REFUSED(RASTERBOB_NULL_POINTER, tried->call(&target, NULL));
        for (int way = 0; bad = target, (status = spoil(&bad, way)); way++) {
            set_case("%s, spoilt in way %d", tried->name, way);
            REFUSED(status, tried->call(&bad, &source));
            bad = source, spoil(&bad, way);
            if (reads) REFUSED(status, tried->call(&target, &bad));
        }
        bad = target, bad.x = INT32_MAX;
        REFUSED(RASTERBOB_BAD_SIZE, tried->call(&bad, &source));
        bad = source, bad.format = RASTERBOB_FORMAT_GRAY8;
        if (tried->reads == READS_MASK) REFUSED(RASTERBOB_BAD_FORMAT, tried->call(&target, &bad));
        if (tried->reads == READS_OWN_FORMAT) REFUSED(RASTERBOB_NOT_SUPPORTED, tried->call(&target, &bad));

        // No pixels are no fault, and good arguments do draw.
        bad = target, bad.width = 0;
        REFUSED(RASTERBOB_OK, tried->call(&bad, &source));
        bad = copy_of(target);
        OK(tried->call(&bad, &source));
        CHECK(!are_alike(bad, before));
    }
    rasterbob_rect rect = {0, 0, 4, 4}, found = rect;
    for (int way = 0; bad = target, (status = spoil(&bad, way)); way++) {
        CHECK(rasterbob_scan(&bad, rect, 0, 9, &found) == status && found.width == 4);
        CHECK(rasterbob_clip(&bad, rect) == status && bad.width != 4);
    }
    CHECK(rasterbob_clip(NULL, rect) == RASTERBOB_NULL_POINTER);
    CHECK(rasterbob_scan(NULL, rect, 0, 9, &found) == RASTERBOB_NULL_POINTER);
    CHECK(rasterbob_scan(&target, rect, 0, 9, NULL) == RASTERBOB_NULL_POINTER);
}

#define LOOK(...) &(rasterbob_look){.struct_size = sizeof(rasterbob_look), __VA_ARGS__}

static void bad_looks(void) {
    const rasterbob_color palette[1] = {0};
    const rasterbob_look *bad[] = {LOOK(.flags = 1u << 31), LOOK(.blend = 99), LOOK(.filter = 99),
                                   LOOK(.address = 99), LOOK(.palette = palette, .palette_count = 257)};
    for (int i = 0; i < COUNT(bad); i++) REFUSED(RASTERBOB_BAD_VALUE, rasterbob_blit(&target, &source, bad[i], 0, 0));
    REFUSED(RASTERBOB_BAD_STRUCT_SIZE, rasterbob_blit(&target, &source, &(rasterbob_look){0}, 0, 0));
    REFUSED(RASTERBOB_NULL_POINTER, rasterbob_blit(&target, &source, LOOK(.palette_count = 1), 0, 0));
    REFUSED(RASTERBOB_NULL_POINTER, rasterbob_draw(&target, &source, NULL, NULL));
    REFUSED(RASTERBOB_BAD_VALUE, rasterbob_fill(&target, (rasterbob_rect){0, 0, 9, 9}, 0xffffffff, 99));

    rasterbob_view indices = source, indexed = target;
    indices.format = indexed.format = RASTERBOB_FORMAT_INDEXED8;
    rasterbob_rect all = {0, 0, 99, 99};
    REFUSED(RASTERBOB_NULL_POINTER, rasterbob_blit(&target, &indices, NULL, 0, 0));
    REFUSED(RASTERBOB_NOT_SUPPORTED, rasterbob_blit(&indexed, &source, NULL, 0, 0));
    REFUSED(RASTERBOB_NOT_SUPPORTED, rasterbob_blit(&indexed, &indices, LOOK(.flags = RASTERBOB_LOOK_TINTED), 0, 0));
    REFUSED(RASTERBOB_NOT_SUPPORTED, rasterbob_fill(&indexed, all, 1, RASTERBOB_BLEND_ADD));
    REFUSED(RASTERBOB_BAD_VALUE, rasterbob_fill(&indexed, all, 256, RASTERBOB_BLEND_OVER));
}

static void bad_shapes(void) {
    rasterbob_point points[] = {{0, 0}, {9, 9}, {0, 9}};
    const rasterbob_shape good = {
        .struct_size = sizeof good, .figure = RASTERBOB_FIGURE_RECT, .points = points, .point_count = 2};
    rasterbob_shape shape;
#define SHAPE_WITH(change, status) \
    (shape = good, shape.change, REFUSED(status, rasterbob_fill_shape(&target, &shape, 0xffffffff, 0)))
    SHAPE_WITH(struct_size = 4, RASTERBOB_BAD_STRUCT_SIZE);
    SHAPE_WITH(figure = 0, RASTERBOB_BAD_VALUE);
    SHAPE_WITH(flags = 1u << 31, RASTERBOB_BAD_VALUE);
    SHAPE_WITH(point_count = 3, RASTERBOB_BAD_VALUE);
    SHAPE_WITH(point_count = SIZE_MAX, RASTERBOB_BAD_SIZE);
    SHAPE_WITH(points = NULL, RASTERBOB_NULL_POINTER);
    SHAPE_WITH(points = ((rasterbob_point[]){{0, 0}, {NAN, INFINITY}}), RASTERBOB_OK);
    SHAPE_WITH(figure = RASTERBOB_FIGURE_PATH, RASTERBOB_BAD_VALUE);
    SHAPE_WITH(segment_count = 1, RASTERBOB_NULL_POINTER);
    SHAPE_WITH(stroke = &(rasterbob_stroke){0}, RASTERBOB_BAD_STRUCT_SIZE);
#define STROKE(...) stroke = (&(rasterbob_stroke){.struct_size = sizeof(rasterbob_stroke), __VA_ARGS__})
    SHAPE_WITH(STROKE(.width = 2, .join = 3), RASTERBOB_BAD_VALUE);
    SHAPE_WITH(STROKE(.width = 2, .cap = 3), RASTERBOB_BAD_VALUE);
    SHAPE_WITH(STROKE(.width = 2, .dash_count = 1), RASTERBOB_NULL_POINTER);
    SHAPE_WITH(STROKE(.width = NAN, .miter_limit = NAN, .dash_offset = NAN), RASTERBOB_OK);
    rasterbob_segment segments[] = {{RASTERBOB_VERB_LINE_TO, {{9, 0}}}, {RASTERBOB_VERB_LINE_TO, {{9, 9}}}, {5, {{0, 9}}}};
    shape = (rasterbob_shape){
        .struct_size = sizeof shape, .figure = RASTERBOB_FIGURE_PATH, .segments = segments, .segment_count = 3};
    REFUSED(RASTERBOB_BAD_VALUE, rasterbob_fill_shape(&target, &shape, 0xffffffff, 0));
    REFUSED(RASTERBOB_NULL_POINTER, rasterbob_fill_shape(&target, NULL, 0xffffffff, 0));
    REFUSED(RASTERBOB_NULL_POINTER, rasterbob_fill_gradient(&target, &good, NULL));
    REFUSED(RASTERBOB_NULL_POINTER, rasterbob_draw_shape(&target, &source, NULL, NULL, &good));
    REFUSED(RASTERBOB_NULL_POINTER, rasterbob_draw_vortex(&target, &source, NULL, NULL));

    rasterbob_stop stops[33] = {{0, 0xffffffff}};
    rasterbob_gradient gradient = {.struct_size = sizeof gradient, .to = {9, 9}, .stop_count = 33};
    REFUSED(RASTERBOB_NULL_POINTER, rasterbob_fill_gradient(&target, &good, &gradient));
    gradient.stops = stops;
    REFUSED(RASTERBOB_NOT_SUPPORTED, rasterbob_fill_gradient(&target, &good, &gradient));
    gradient.stop_count = 2, gradient.flags = RASTERBOB_GRADIENT_RADIAL | RASTERBOB_GRADIENT_CONIC;
    REFUSED(RASTERBOB_BAD_VALUE, rasterbob_fill_gradient(&target, &good, &gradient));
    gradient.flags = RASTERBOB_GRADIENT_FOCAL;
    REFUSED(RASTERBOB_BAD_VALUE, rasterbob_fill_gradient(&target, &good, &gradient));
    gradient.flags = 0, gradient.struct_size -= 8;
    REFUSED(RASTERBOB_BAD_STRUCT_SIZE, rasterbob_fill_gradient(&target, &good, &gradient));
}

static void bad_meshes(void) {
    float vertices[] = {0, 0, 9, 9, 0, 9};
    uint16_t indices[] = {0, 1, 2, 0, 1, 3};
    const rasterbob_mesh good = {.struct_size = sizeof good, .vertices = vertices, .vertex_count = 3,
                                 .vertex_size = 8, .indices = indices, .index_count = 3, .index_size = 2,
                                 .viewport = {0, 0, 2, 1}};
    rasterbob_mesh mesh;
#define MESH_WITH(change, status) \
    (mesh = good, mesh.change, REFUSED(status, rasterbob_draw_mesh(&target, NULL, NULL, &mesh)))
    MESH_WITH(struct_size = 4, RASTERBOB_BAD_STRUCT_SIZE);
    MESH_WITH(vertices = NULL, RASTERBOB_NULL_POINTER);
    MESH_WITH(indices = NULL, RASTERBOB_NULL_POINTER);
    MESH_WITH(vertex_count = SIZE_MAX, RASTERBOB_BAD_SIZE);
    MESH_WITH(index_count = SIZE_MAX, RASTERBOB_BAD_SIZE);
    MESH_WITH(vertex_size = 0, RASTERBOB_BAD_VALUE);
    MESH_WITH(index_size = 3, RASTERBOB_BAD_VALUE);
    MESH_WITH(indices = (char *)indices + 1, RASTERBOB_BAD_VALUE);
    MESH_WITH(position_offset = SIZE_MAX, RASTERBOB_BAD_VALUE);
    MESH_WITH(flags = RASTERBOB_MESH_HAS_Z, RASTERBOB_BAD_VALUE);
    MESH_WITH(depths = vertices, RASTERBOB_NOT_SUPPORTED);
    MESH_WITH(depths = target.pixels, RASTERBOB_NOT_SUPPORTED);
    MESH_WITH(indices = indices + 3, RASTERBOB_OK);
    REFUSED(RASTERBOB_NULL_POINTER, rasterbob_draw_mesh(&target, NULL, NULL, NULL));
}

void test_refusals(void) {
    target = new_view(RASTERBOB_FORMAT_COVERAGE8, 20, 12), before = copy_of(target);
    source = new_view(RASTERBOB_FORMAT_COVERAGE8, 9, 8);
    bad_views();
    set_case("%s", "other arguments");
    bad_looks();
    bad_shapes();
    bad_meshes();
    // Each status has a message of its own, and so has one that is none.
    for (rasterbob_status one = -1; one <= RASTERBOB_OUT_OF_MEMORY; one++)
        for (rasterbob_status other = -1; other < one; other++)
            CHECK(*rasterbob_message(one) && strcmp(rasterbob_message(one), rasterbob_message(other)));
}
