// What release 647c24a's header declares. If this builds, a program that was written or compiled
// against that header still finds each name, value, field and function.

#include <rasterbob.h>

#define IS(name, value) _Static_assert(RASTERBOB_##name == value, #name)
// The offsets are those of 64-bit CPUs.
#define AT(type, field, offset) _Static_assert(offsetof(rasterbob_##type, field) == offset, #field)

IS(OK, 0); IS(NOT_SUPPORTED, 1); IS(NULL_POINTER, 2); IS(BAD_STRUCT_SIZE, 3); IS(BAD_FORMAT, 4); IS(BAD_PITCH, 5);
IS(BAD_SIZE, 6); IS(BAD_VALUE, 7); IS(FORMAT_INDEXED8, 1); IS(FORMAT_COVERAGE8, 2); IS(FORMAT_RGB565, 3);
IS(FORMAT_RGB565_SWAPPED, 4); IS(FORMAT_RGB555, 5); IS(FORMAT_BGR555, 6); IS(FORMAT_RGB888, 7);
IS(FORMAT_RGBA8888, 8); IS(FORMAT_PREMUL_RGBA8888, 9); IS(FORMAT_PREMUL_BGRA8888, 10); IS(FORMAT_RGBX8888, 11);
IS(FORMAT_XRGB8888, 12); IS(FORMAT_BGRA8888, 13); IS(FORMAT_BGR888, 14); IS(FORMAT_BGR565, 15);
IS(FORMAT_ARGB1555, 16); IS(FORMAT_ARGB4444, 17); IS(FORMAT_GRAY8, 18); IS(BLEND_OVER, 0); IS(BLEND_REPLACE, 1);
IS(BLEND_ADD, 2); IS(BLEND_SUBTRACT, 3); IS(BLEND_MULTIPLY, 4); IS(BLEND_SCREEN, 5); IS(BLEND_DARKEN, 6);
IS(BLEND_LIGHTEN, 7); IS(BLEND_OVERLAY, 8); IS(BLEND_DIFFERENCE, 9); IS(BLEND_CLEAR, 10); IS(BLEND_DESTINATION, 11);
IS(BLEND_DESTINATION_OVER, 12); IS(BLEND_SOURCE_IN, 13); IS(BLEND_DESTINATION_IN, 14); IS(BLEND_SOURCE_OUT, 15);
IS(BLEND_DESTINATION_OUT, 16); IS(BLEND_SOURCE_ATOP, 17); IS(BLEND_DESTINATION_ATOP, 18); IS(BLEND_XOR, 19);
IS(BLEND_FADE, 20); IS(FILTER_NEAREST, 0); IS(FILTER_BILINEAR, 1); IS(FILTER_SHARP_BILINEAR, 2); IS(FILTER_AREA, 3);
IS(ADDRESS_CLAMP, 0); IS(ADDRESS_WRAP, 1); IS(ADDRESS_MIRROR, 2); IS(ADDRESS_TRANSPARENT, 3); IS(LOOK_FLIP_X, 1);
IS(LOOK_FLIP_Y, 2); IS(LOOK_KEYED, 4); IS(LOOK_TINTED, 8); IS(LOOK_DITHERED, 16); IS(FIGURE_RECT, 1);
IS(FIGURE_ELLIPSE, 2); IS(FIGURE_LINE, 3); IS(FIGURE_ARC, 4); IS(FIGURE_POLYGON, 5); IS(SHAPE_ROUND_ENDS, 1);
IS(SHAPE_HARD_EDGES, 2); IS(SHAPE_EVEN_ODD, 4); IS(GRADIENT_RADIAL, 1); IS(GRADIENT_DITHERED, 2); IS(MESH_HAS_Z, 1);
IS(MESH_HAS_UV, 2); IS(MESH_HAS_COLOR, 4); IS(MESH_PREMULTIPLIED, 8); IS(MESH_CULL_CLOCKWISE, 16);
IS(MESH_CULL_COUNTERCLOCKWISE, 32); IS(MESH_KEEP_DEPTHS, 64); IS(VORTEX_CIRCULAR, 1);

AT(view, struct_size, 0); AT(view, format, 4); AT(view, pixels, 8); AT(view, pitch, 16); AT(view, width, 24);
AT(view, height, 28); AT(view, x, 32); AT(view, y, 36);
AT(rect, x, 0); AT(rect, y, 4); AT(rect, width, 8); AT(rect, height, 12);
AT(look, struct_size, 0); AT(look, flags, 4); AT(look, blend, 8); AT(look, filter, 12); AT(look, address, 16);
AT(look, key, 20); AT(look, tint, 24); AT(look, flash, 28); AT(look, palette, 32); AT(look, palette_count, 40);
AT(look, mask, 48);
AT(point, x, 0); AT(point, y, 4);
AT(transform, x_axis, 0); AT(transform, y_axis, 8); AT(transform, origin, 16);
AT(shape, struct_size, 0); AT(shape, flags, 4); AT(shape, figure, 8); AT(shape, radius, 12); AT(shape, width, 16);
AT(shape, start, 20); AT(shape, sweep, 24); AT(shape, border, 28); AT(shape, points, 32);
AT(shape, point_count, 40); AT(shape, transform, 48);
AT(stop, place, 0); AT(stop, color, 4);
AT(gradient, struct_size, 0); AT(gradient, flags, 4); AT(gradient, blend, 8); AT(gradient, address, 12);
AT(gradient, from, 16); AT(gradient, to, 24); AT(gradient, stops, 32); AT(gradient, stop_count, 40);
AT(mesh, struct_size, 0); AT(mesh, flags, 4); AT(mesh, vertices, 8); AT(mesh, vertex_count, 16);
AT(mesh, vertex_size, 24); AT(mesh, position_offset, 32); AT(mesh, uv_offset, 40); AT(mesh, color_offset, 48);
AT(mesh, indices, 56); AT(mesh, index_count, 64); AT(mesh, index_size, 72); AT(mesh, transform, 80);
AT(mesh, camera, 88); AT(mesh, depths, 96); AT(mesh, viewport, 104);
AT(vortex, struct_size, 0); AT(vortex, flags, 4); AT(vortex, rect, 8); AT(vortex, center, 24);
AT(vortex, radius, 32); AT(vortex, angle, 36);

const char *(*released_message)(rasterbob_status) = rasterbob_message;
rasterbob_status (*released_clip)(rasterbob_view *, rasterbob_rect) = rasterbob_clip;
rasterbob_status (*released_fill)(const rasterbob_view *, rasterbob_rect, rasterbob_color, rasterbob_blend) =
    rasterbob_fill;
rasterbob_status (*released_fill_mask)(const rasterbob_view *, const rasterbob_view *, rasterbob_color,
    rasterbob_blend) = rasterbob_fill_mask;
rasterbob_status (*released_blit)(const rasterbob_view *, const rasterbob_view *, const rasterbob_look *, int32_t,
    int32_t) = rasterbob_blit;
rasterbob_status (*released_stretch)(const rasterbob_view *, const rasterbob_view *, const rasterbob_look *,
    rasterbob_rect) = rasterbob_stretch;
rasterbob_status (*released_draw)(const rasterbob_view *, const rasterbob_view *, const rasterbob_look *, const
    rasterbob_transform *) = rasterbob_draw;
rasterbob_status (*released_fill_shape)(const rasterbob_view *, const rasterbob_shape *, rasterbob_color,
    rasterbob_blend) = rasterbob_fill_shape;
rasterbob_status (*released_draw_shape)(const rasterbob_view *, const rasterbob_view *, const rasterbob_look *,
    const rasterbob_transform *, const rasterbob_shape *) = rasterbob_draw_shape;
rasterbob_status (*released_fill_gradient)(const rasterbob_view *, const rasterbob_shape *, const rasterbob_gradient
    *) = rasterbob_fill_gradient;
rasterbob_status (*released_draw_mesh)(const rasterbob_view *, const rasterbob_view *, const rasterbob_look *, const
    rasterbob_mesh *) = rasterbob_draw_mesh;
rasterbob_status (*released_scan)(const rasterbob_view *, rasterbob_rect, uint32_t, uint32_t, rasterbob_rect *) =
    rasterbob_scan;
rasterbob_status (*released_draw_anis)(const rasterbob_view *, const rasterbob_view *, int32_t, int32_t, int32_t,
    int32_t) = rasterbob_draw_anis;
rasterbob_status (*released_draw_vortex)(const rasterbob_view *, const rasterbob_view *, const rasterbob_look *,
    const rasterbob_vortex *) = rasterbob_draw_vortex;

rasterbob_status released_status_type; rasterbob_format released_format_type; rasterbob_color released_color_type;
rasterbob_blend released_blend_type; rasterbob_flags released_flags_type; rasterbob_filter released_filter_type;
rasterbob_address released_address_type; rasterbob_figure released_figure_type;
