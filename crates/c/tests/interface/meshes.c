// Vertices are read as their layout says, and placed, culled and tested for depth.

#include "check.h"

typedef struct {
    uint8_t color[4];
    float uv[2], position[3];
} vertex;

static const uint16_t narrow[] = {0, 1, 2, 0, 2, 3};
static const uint32_t wide[] = {0, 1, 2, 0, 2, 3};
static vertex corners[4];

// A rectangle that runs clockwise in pixels.
static rasterbob_mesh quad(float left, float top, float right, float bottom, float z, rasterbob_flags flags) {
    for (int i = 0; i < 4; i++) {
        bool is_right = i == 1 || i == 2, is_low = i > 1;
        corners[i] = (vertex){{0x33, 0x00, 0x05, 0x33}, {is_right, is_low},
                              {is_right ? right : left, is_low ? bottom : top, z}};
    }
    return (rasterbob_mesh){.struct_size = sizeof(rasterbob_mesh), .flags = flags, .vertices = corners,
                            .vertex_count = 4, .vertex_size = sizeof(vertex),
                            .position_offset = offsetof(vertex, position), .uv_offset = offsetof(vertex, uv),
                            .color_offset = offsetof(vertex, color), .indices = narrow, .index_count = 6,
                            .index_size = 2};
}

// The mesh gives this colour inside the rectangle, and draws nothing else.
static void covers(rasterbob_mesh mesh, rasterbob_rect rect, uint32_t color) {
    set_case("mesh with flags %u", mesh.flags);
    rasterbob_view target = filled_view(16, 16, 0);
    OK(rasterbob_draw_mesh(&target, NULL, NULL, &mesh));
    for (int y = 0; y < 16; y++)
        for (int x = 0; x < 16; x++) {
            bool is_inside = x >= rect.x && x < rect.x + rect.width && y >= rect.y && y < rect.y + rect.height;
            CHECK(value_at(target, x, y) == (is_inside ? color : 0));
        }
}

static void colors_and_places(void) {
    rasterbob_rect rect = {2, 3, 7, 5};
    covers(quad(2, 3, 9, 8, 0, 0), rect, 0xffffffff);
    covers(quad(2, 3, 9, 8, 0, RASTERBOB_MESH_HAS_COLOR), rect, 0x330a0001);
    covers(quad(2, 3, 9, 8, 0, RASTERBOB_MESH_HAS_COLOR | RASTERBOB_MESH_PREMULTIPLIED), rect, 0x33330005);
    covers(quad(2, 3, 9, 8, 0, RASTERBOB_MESH_CULL_CLOCKWISE), rect, 0);
    covers(quad(2, 3, 9, 8, 0, RASTERBOB_MESH_CULL_COUNTERCLOCKWISE), rect, 0xffffffff);
    covers(quad(9, 3, 2, 8, 0, RASTERBOB_MESH_CULL_COUNTERCLOCKWISE), rect, 0);

    rasterbob_mesh mesh = quad(2, 3, 9, 8, 0, 0);
    mesh.indices = wide, mesh.index_size = 4;
    covers(mesh, rect, 0xffffffff);
    vertex listed[6];
    for (int i = 0; i < 6; i++) listed[i] = corners[narrow[i]];
    mesh.vertices = listed, mesh.vertex_count = 6, mesh.index_count = mesh.index_size = 0;
    covers(mesh, rect, 0xffffffff);

    mesh = quad(0, 0, 1, 1, 0, 0);
    mesh.transform = &(rasterbob_transform){{7, 0}, {0, 5}, {2, 3}};
    covers(mesh, rect, 0xffffffff);

    // Moved left by a half and up by a quarter of the viewport.
    mesh = quad(0, 0, 1, 0.5f, 0, 0);
    mesh.camera = (const float[]){1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -1, 0.5f, 0, 1};
    mesh.viewport = (rasterbob_rect){2, 3, 12, 8};
    covers(mesh, (rasterbob_rect){2, 3, 6, 2}, 0xffffffff);
}

static void textures(rasterbob_format format) {
    rasterbob_view source = new_view(format, 7, 5), target = new_view(format, 14, 5);
    rasterbob_mesh mesh = quad(0, 0, 14, 5, 0, RASTERBOB_MESH_HAS_UV);
    OK(rasterbob_draw_mesh(&target, &source, NULL, &mesh));
    for (int i = 0; i < 14 * 5; i++) CHECK(value_at(target, i % 14, i / 14) == value_at(source, i % 14 / 2, i / 14));
}

static void depths(rasterbob_flags flags) {
    float stored[] = {0.25f, 0.75f, 0.75f, 0.25f};
    rasterbob_view target = filled_view(4, 4, 0);
    rasterbob_mesh mesh = quad(1, 2, 3, 4, 0.5f, RASTERBOB_MESH_HAS_Z | flags);
    mesh.depths = stored, mesh.viewport = (rasterbob_rect){1, 2, 2, 2};
    rasterbob_look red = {.struct_size = sizeof red, .flags = RASTERBOB_LOOK_TINTED, .tint = 0xffff0000};
    OK(rasterbob_draw_mesh(&target, NULL, &red, &mesh));
    for (int i = 0; i < 4; i++) {
        bool is_nearer = i == 1 || i == 2;
        CHECK(value_at(target, 1 + i % 2, 2 + i / 2) == (is_nearer ? 0xffff0000 : 0));
        CHECK(stored[i] == (!is_nearer ? 0.25f : flags ? 0.75f : 0.5f));
    }
}

void test_meshes(void) {
    colors_and_places();
    textures(RASTERBOB_FORMAT_RGB888);
    textures(RASTERBOB_FORMAT_INDEXED8);
    depths(0);
    depths(RASTERBOB_MESH_KEEP_DEPTHS);
}
