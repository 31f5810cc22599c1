// rasterbob draws 2D pictures on the CPU, into memory that you own. MIT OR Apache-2.0.
// This file is generated from the Rust source by `make header`.
//
// Fill in structs and call, from any thread. Only a batch is created and freed, or keeps a pointer.
// A call that does not return RASTERBOB_OK has touched nothing. Drawing is clipped to the target.
//
// The effects and batches use the calling thread alone where no other can start, and in a forked
// child whose parent had started their pool.
//
// In a struct that starts with `struct_size`, set that to its sizeof, and zero what you do not set.
// Later versions add fields at the end, and go on accepting today's sizes.
//
// Every call needs these to hold, which it cannot check:
// - A pointer that is not null points to all that it is said to.
// - A view lies in one allocation, with the bytes between its rows.
// - While it runs, no other thread writes to what it is given, or touches the target between its
//   first pixel and its last. So give threads bands of whole rows.

#ifndef RASTERBOB_H
#define RASTERBOB_H

#include <stddef.h>
#include <stdint.h>

// How deep clippings may nest.
#define RASTERBOB_MAX_CLIPPINGS 64

// How deep a batch's layers may nest.
#define RASTERBOB_MAX_LAYERS 64

// Records a frame, and draws it a band at a time in the cache, on a pool of threads, without what is
// hidden. The bytes are those of drawing call by call. Keep it from frame to frame, and use it from
// one thread at a time. It is missing from a library that was built without the standard library.
typedef struct rasterbob_batch rasterbob_batch;

// `RASTERBOB_OK`, or why a call touched nothing.
typedef int32_t rasterbob_status;

// One of `RASTERBOB_FORMAT_*`. Zero is none.
typedef uint32_t rasterbob_format;

// Constants joined by `|`.
typedef uint32_t rasterbob_flags;

// What a shape's points stand for: one of `RASTERBOB_FIGURE_*`.
typedef uint32_t rasterbob_figure;

// A position. Whole numbers lie on the corners of pixels.
typedef struct rasterbob_point {
    // Pixels to the right.
    float x;
    // Pixels down.
    float y;
} rasterbob_point;

// An affine map: a source's point (x, y) lands at `origin + x * x_axis + y * y_axis`.
typedef struct rasterbob_transform {
    // Where a step to the right goes.
    struct rasterbob_point x_axis;
    // Where a step down goes.
    struct rasterbob_point y_axis;
    // Where the top left corner lands.
    struct rasterbob_point origin;
} rasterbob_transform;

// How a stroke goes round a corner: one of `RASTERBOB_JOIN_*`.
typedef uint32_t rasterbob_join;

// How a stroke, and each of its dashes, ends: one of `RASTERBOB_CAP_*`.
typedef uint32_t rasterbob_cap;

// A line along a shape's outline, half on each side. What is left zero has SVG's default. Its
// lengths are in the shape's own coordinates, so the shape's transform scales them.
typedef struct rasterbob_stroke {
    // `sizeof(rasterbob_stroke)`.
    uint32_t struct_size;
    // It draws nothing unless this is positive and finite.
    float width;
    // Its corners.
    rasterbob_join join;
    // Its ends.
    rasterbob_cap cap;
    // The longest mitre, in widths: at least 1. 0 stands for 4.
    float miter_limit;
    // How far into the dashes each contour begins.
    float dash_offset;
    // The lengths of dashes and gaps, by turns. An odd number go round twice. The line stays solid
    // if there are none, if one is negative or not finite, or if all are 0.
    const float *dashes;
    // How many there are.
    size_t dash_count;
} rasterbob_stroke;

// What a segment does: one of `RASTERBOB_VERB_*`.
typedef uint32_t rasterbob_verb;

// One step of a path. It never grows, so it carries no size.
typedef struct rasterbob_segment {
    // What it does.
    rasterbob_verb verb;
    // Those that the verb does not use are ignored.
    struct rasterbob_point points[3];
} rasterbob_segment;

// An outline. Each pixel is weighed by how much of it is inside. A shape draws nothing if its size
// is not positive, or its place or size is not finite.
typedef struct rasterbob_shape {
    // `sizeof(rasterbob_shape)`.
    uint32_t struct_size;
    // Any of `RASTERBOB_SHAPE_*`.
    rasterbob_flags flags;
    // What it is.
    rasterbob_figure figure;
    // Of a rectangle's corners, or of the middle of an arc's band.
    float radius;
    // Of a line, or of an arc's band.
    float width;
    // Where an arc starts, in degrees clockwise from the right.
    float start;
    // How many degrees it goes on. 360 makes a ring.
    float sweep;
    // If not 0, only a band of this width just inside the outline is filled.
    float border;
    // Where it lies.
    const struct rasterbob_point *points;
    // How many there are, which must suit the figure.
    size_t point_count;
    // Null, or a map for the outline. Without a flag, what fills it stays where it is.
    const struct rasterbob_transform *transform;
    // Null, or the line to fill along the outline, instead of the inside.
    const struct rasterbob_stroke *stroke;
    // Those of a path.
    const struct rasterbob_segment *segments;
    // How many there are.
    size_t segment_count;
    // Unless all are 0, a radius for each of a rectangle's corners, clockwise from the top left.
    float radii[4];
} rasterbob_shape;

// A mask or a shape, in the target's coordinates, outside which nothing is drawn. Its coverage
// weighs what each call draws against what lay there. An index is stored where it is 128 or more.
//
// A shape is rasterized again by every call. To draw often in one, fill it into a `COVERAGE8` view
// and clip to that mask. Firmware must: there a shape is `RASTERBOB_NOT_SUPPORTED`, since every call
// would otherwise link the rasterizer.
typedef struct rasterbob_clipping {
    // `sizeof(rasterbob_clipping)`.
    uint32_t struct_size;
    // A `COVERAGE8` view, which lies at its own `x` and `y`, or null for a shape.
    const struct rasterbob_view *mask;
    // A shape, or null for a mask.
    const struct rasterbob_shape *shape;
    // Null, or the clipping that this one lies within. Their coverages are multiplied.
    const struct rasterbob_clipping *outer;
} rasterbob_clipping;

// Pixels in your memory, at any alignment. A view has at most 32,767 pixels a side, spans less
// than 2 GiB, and has edges that fit an `int32_t`.
//
// What a call reads may lie beside its target in one buffer. If they share bytes, the call
// returns `RASTERBOB_NOT_SUPPORTED`, except as `rasterbob_blit` says.
typedef struct rasterbob_view {
    // `sizeof(rasterbob_view)`.
    uint32_t struct_size;
    // What a pixel holds.
    rasterbob_format format;
    // The top left pixel. Only a target's pixels are written to.
    void *pixels;
    // Bytes from a row to the one below it: negative if the bottom row comes first in memory.
    ptrdiff_t pitch;
    // Its columns.
    int32_t width;
    // Its rows.
    int32_t height;
    // The column of its top left pixel, as for a camera or a strip. A source's is ignored.
    int32_t x;
    // The row of that pixel. A source's is ignored.
    int32_t y;
    // Null, or what else a target is clipped to. That of a source or a mask is ignored.
    const struct rasterbob_clipping *clipping;
} rasterbob_view;

// A rectangle of pixels, with y running down. It is empty unless both sides are positive.
typedef struct rasterbob_rect {
    // Its first column.
    int32_t x;
    // Its first row.
    int32_t y;
    // Its columns.
    int32_t width;
    // Its rows.
    int32_t height;
} rasterbob_rect;

// `0xAARRGGBB` with straight alpha or, where indices are drawn or keyed, an index from 0 to 255.
typedef uint32_t rasterbob_color;

// One of `RASTERBOB_BLEND_*`. An indexed target supports only `OVER` and `REPLACE`.
typedef uint32_t rasterbob_blend;

// How a source is read between its pixels: one of `RASTERBOB_FILTER_*`.
typedef uint32_t rasterbob_filter;

// What lies beyond a source's edges or a gradient's ends: one of `RASTERBOB_ADDRESS_*`.
typedef uint32_t rasterbob_address;

// How a source is drawn. A null look is one of zeros: the source as it is, over the target.
//
// An indexed target takes only an indexed source, whose indices it copies. It supports flips, the
// key, the address and the mask, and ignores the palette.
typedef struct rasterbob_look {
    // `sizeof(rasterbob_look)`.
    uint32_t struct_size;
    // Any of `RASTERBOB_LOOK_*`.
    rasterbob_flags flags;
    // The blend mode.
    rasterbob_blend blend;
    // How the source is sampled when scaled or rotated.
    rasterbob_filter filter;
    // What shapes, meshes and the vortex find beyond its edges.
    rasterbob_address address;
    // The colour that is transparent or, for an indexed source, the index.
    rasterbob_color key;
    // Multiplies every pixel. Its alpha is the opacity.
    rasterbob_color tint;
    // Is mixed into every pixel's colour, before the tint. Its alpha is the amount.
    rasterbob_color flash;
    // The colours of an indexed source. Indices past the last are opaque black.
    const rasterbob_color *palette;
    // How many there are: at most 256.
    size_t palette_count;
    // Null, or a `COVERAGE8` view that lies on the target at its own `x` and `y`. The source is
    // drawn through it, and not beyond it.
    const struct rasterbob_view *mask;
} rasterbob_look;

// A rectangle of a source, and where it goes. It never grows, so it carries no size.
typedef struct rasterbob_stamp {
    // The source's pixels that are drawn. What lies outside the source draws nothing.
    struct rasterbob_rect part;
    // The column at which the part's top left corner lands.
    int32_t x;
    // Its row.
    int32_t y;
    // Any of `RASTERBOB_LOOK_FLIP_*`, which mirror what is drawn, on top of the look's.
    rasterbob_flags flags;
} rasterbob_stamp;

// A colour of a gradient.
typedef struct rasterbob_stop {
    // From 0 to 1. One that lies before an earlier one moves up to it.
    float place;
    // The colour there.
    rasterbob_color color;
} rasterbob_stop;

// Colours that change along a line, outwards from a point, or round one.
typedef struct rasterbob_gradient {
    // `sizeof(rasterbob_gradient)`.
    uint32_t struct_size;
    // Any of `RASTERBOB_GRADIENT_*`.
    rasterbob_flags flags;
    // The blend mode.
    rasterbob_blend blend;
    // What lies before 0 and past 1.
    rasterbob_address address;
    // Where place 0 is.
    struct rasterbob_point from;
    // Where place 1 is.
    struct rasterbob_point to;
    // Its colours, in order.
    const struct rasterbob_stop *stops;
    // How many there are. Up to 32 are supported.
    size_t stop_count;
    // Null, or a map for all its points and circles.
    const struct rasterbob_transform *transform;
    // The centre of the circle at place 0.
    struct rasterbob_point focus;
    // That circle's radius.
    float focal_radius;
    // Multiplies every stop's alpha, in 255ths.
    uint8_t opacity;
} rasterbob_gradient;

// Triangles, whose vertices are read where they lie, at any alignment.
typedef struct rasterbob_mesh {
    // `sizeof(rasterbob_mesh)`.
    uint32_t struct_size;
    // Any of `RASTERBOB_MESH_*`.
    rasterbob_flags flags;
    // An array of your own struct.
    const void *vertices;
    // How many there are.
    size_t vertex_count;
    // The `sizeof` one.
    size_t vertex_size;
    // The `offsetof` its x and y, which are floats.
    size_t position_offset;
    // That of its place in the source, if it has one.
    size_t uv_offset;
    // That of its colour, if it has one.
    size_t color_offset;
    // Three numbers of vertices for each triangle.
    const void *indices;
    // How many numbers there are.
    size_t index_count;
    // 2 or 4 bytes; or 0 for no indices, and a triangle for every three vertices.
    size_t index_size;
    // Null, or a map for x and y.
    const struct rasterbob_transform *transform;
    // Null if positions are then pixels. Or 16 floats, column by column, that take them to clip
    // space, where y is up and z runs from 0 to 1.
    const float *camera;
    // Null, or a depth for each pixel of the viewport, row by row. A pixel is drawn if it is no
    // farther than that, and stores its own. They may share no memory with other arguments.
    float *depths;
    // The pixels that the camera and the depths cover. With either, nothing is drawn beyond it.
    struct rasterbob_rect viewport;
} rasterbob_mesh;

// A swirl. At a distance d from its centre, the source rotates by 8 angle (1 - d / radius)^2.
// Places and distances are fractions of the source, so a radius of 0.5 reaches from its middle to
// its edges.
typedef struct rasterbob_vortex {
    // `sizeof(rasterbob_vortex)`.
    uint32_t struct_size;
    // Any of `RASTERBOB_VORTEX_*`.
    rasterbob_flags flags;
    // The rectangle of the target that it fills.
    struct rasterbob_rect rect;
    // Where it is strongest.
    struct rasterbob_point center;
    // Beyond this, nothing moves.
    float radius;
    // In degrees.
    float angle;
} rasterbob_vortex;

// It is done.
#define RASTERBOB_OK 0

// The request makes sense, but rasterbob cannot do it. Fall back on your own code.
#define RASTERBOB_NOT_SUPPORTED 1

// A pointer that is needed is null.
#define RASTERBOB_NULL_POINTER 2

// A `struct_size` is none that this version knows.
#define RASTERBOB_BAD_STRUCT_SIZE 3

// A format is unknown, or wrong for its use.
#define RASTERBOB_BAD_FORMAT 4

// A view's pitch is shorter than its rows.
#define RASTERBOB_BAD_PITCH 5

// A view or an array is past the limits.
#define RASTERBOB_BAD_SIZE 6

// A constant, flag, index, count or offset is out of range, or an array is misaligned.
#define RASTERBOB_BAD_VALUE 7

// The heap cannot hold what the call needs. Only `rasterbob_draw_anis` and a batch need any.
#define RASTERBOB_OUT_OF_MEMORY 8

// A byte that picks an entry of a palette.
#define RASTERBOB_FORMAT_INDEXED8 1

// A byte of coverage, for glyphs and masks. It reads as white with that alpha.
#define RASTERBOB_FORMAT_COVERAGE8 2

// A 16-bit word, with red in the high bits.
#define RASTERBOB_FORMAT_RGB565 3

// The same with its high byte first, as SPI displays take it.
#define RASTERBOB_FORMAT_RGB565_SWAPPED 4

// A 16-bit word: a bit of padding, then red, green and blue.
#define RASTERBOB_FORMAT_RGB555 5

// A 16-bit word: a bit of padding, then blue, green and red.
#define RASTERBOB_FORMAT_BGR555 6

// Bytes red, green and blue.
#define RASTERBOB_FORMAT_RGB888 7

// Bytes red, green, blue and straight alpha.
#define RASTERBOB_FORMAT_RGBA8888 8

// Bytes red, green, blue and alpha, premultiplied.
#define RASTERBOB_FORMAT_PREMUL_RGBA8888 9

// The word 0xAARRGGBB, premultiplied, as Cairo and pixman have it.
#define RASTERBOB_FORMAT_PREMUL_BGRA8888 10

// Bytes red, green, blue and padding, which is written as 255.
#define RASTERBOB_FORMAT_RGBX8888 11

// The word 0x00RRGGBB.
#define RASTERBOB_FORMAT_XRGB8888 12

// The word 0xAARRGGBB with straight alpha, which SDL and LVGL call ARGB8888.
#define RASTERBOB_FORMAT_BGRA8888 13

// Bytes blue, green and red.
#define RASTERBOB_FORMAT_BGR888 14

// A 16-bit word, with blue in the high bits.
#define RASTERBOB_FORMAT_BGR565 15

// A 16-bit word, with a bit of alpha at the top.
#define RASTERBOB_FORMAT_ARGB1555 16

// A 16-bit word, with straight alpha at the top.
#define RASTERBOB_FORMAT_ARGB4444 17

// A byte of grey.
#define RASTERBOB_FORMAT_GRAY8 18

// The word 0xRRGGBBAA with straight alpha, which SDL calls RGBA8888.
#define RASTERBOB_FORMAT_ABGR8888 19

// No pixels, but a batch that records what is drawn. Only `rasterbob_batch_begin` makes such a view.
#define RASTERBOB_FORMAT_BATCH 65536

// Source-over: the default. A premultiplied colour whose alpha is 0 is added, as on a GPU.
#define RASTERBOB_BLEND_OVER 0

// Stores the source, transparent and keyed pixels too. On a target without alpha it lies over black.
#define RASTERBOB_BLEND_REPLACE 1

// Adds the source, weighed by its alpha.
#define RASTERBOB_BLEND_ADD 2

// Takes the source, weighed by its alpha, from the target's colour.
#define RASTERBOB_BLEND_SUBTRACT 3

// The product of the colours.
#define RASTERBOB_BLEND_MULTIPLY 4

// The inverse of the product of their inverses.
#define RASTERBOB_BLEND_SCREEN 5

// The lesser of each channel.
#define RASTERBOB_BLEND_DARKEN 6

// The greater of each channel.
#define RASTERBOB_BLEND_LIGHTEN 7

// Multiplies where the target is dark, and screens where it is light.
#define RASTERBOB_BLEND_OVERLAY 8

// The distance between the colours.
#define RASTERBOB_BLEND_DIFFERENCE 9

// Transparent, or black on a target without alpha.
#define RASTERBOB_BLEND_CLEAR 10

// Leaves the target.
#define RASTERBOB_BLEND_DESTINATION 11

// The source behind the target.
#define RASTERBOB_BLEND_DESTINATION_OVER 12

// The source where the target is.
#define RASTERBOB_BLEND_SOURCE_IN 13

// The target where the source is.
#define RASTERBOB_BLEND_DESTINATION_IN 14

// The source where the target is not.
#define RASTERBOB_BLEND_SOURCE_OUT 15

// The target where the source is not: it erases.
#define RASTERBOB_BLEND_DESTINATION_OUT 16

// The source over the target, only where the target is.
#define RASTERBOB_BLEND_SOURCE_ATOP 17

// The source behind the target, only where the source is.
#define RASTERBOB_BLEND_DESTINATION_ATOP 18

// Each where the other is not.
#define RASTERBOB_BLEND_XOR 19

// Source-over, but every channel moves at least one step, so that repeating it arrives.
#define RASTERBOB_BLEND_FADE 20

// Like `DIFFERENCE`, with less contrast.
#define RASTERBOB_BLEND_EXCLUSION 22

// Brightens the target, by dividing it by the source's inverse.
#define RASTERBOB_BLEND_COLOR_DODGE 23

// Darkens the target, by dividing its inverse by the source.
#define RASTERBOB_BLEND_COLOR_BURN 24

// Like `HARD_LIGHT`, but gentler.
#define RASTERBOB_BLEND_SOFT_LIGHT 25

// The source's hue, with the target's saturation and luminosity.
#define RASTERBOB_BLEND_HUE 26

// The source's saturation, with the target's hue and luminosity.
#define RASTERBOB_BLEND_SATURATION 27

// The source's hue and saturation, with the target's luminosity.
#define RASTERBOB_BLEND_COLOR 28

// The source's luminosity, with the target's hue and saturation.
#define RASTERBOB_BLEND_LUMINOSITY 29

// Multiplies where the source is dark, and screens where it is light.
#define RASTERBOB_BLEND_HARD_LIGHT 30

// The pixel that the position falls in.
#define RASTERBOB_FILTER_NEAREST 0

// The four nearest pixels, weighed by distance.
#define RASTERBOB_FILTER_BILINEAR 1

// Sharp pixels whose seams are smoothed: for pixel art at a fractional zoom.
#define RASTERBOB_FILTER_SHARP_BILINEAR 2

// The mean of all that a pixel covers: for shrinking.
#define RASTERBOB_FILTER_AREA 3

// The colour at the edge.
#define RASTERBOB_ADDRESS_CLAMP 0

// The same again.
#define RASTERBOB_ADDRESS_WRAP 1

// The same again, mirrored every other time.
#define RASTERBOB_ADDRESS_MIRROR 2

// Nothing: the target stays.
#define RASTERBOB_ADDRESS_TRANSPARENT 3

// Left and right change places.
#define RASTERBOB_LOOK_FLIP_X 1

// Top and bottom change places.
#define RASTERBOB_LOOK_FLIP_Y 2

// The look's `key` counts.
#define RASTERBOB_LOOK_KEYED 4

// The look's `tint` counts.
#define RASTERBOB_LOOK_TINTED 8

// On a 16-bit target, even pixels that are only stored are dithered, as blended and filtered ones are.
#define RASTERBOB_LOOK_DITHERED 16

// `rasterbob_draw` anti-aliases the sides of the source's rectangle. With neither this flag nor the
// next, it does so only for a filtered source that is not axis-aligned.
#define RASTERBOB_LOOK_SMOOTH_EDGES 32

// `rasterbob_draw` leaves those sides aliased, so that rotated tiles abut. It overrides the last flag.
#define RASTERBOB_LOOK_HARD_EDGES 64

// Begins a contour at the first point.
#define RASTERBOB_VERB_MOVE_TO 0

// A straight line to the first point.
#define RASTERBOB_VERB_LINE_TO 1

// A quadratic Bezier curve: its control point, and its end.
#define RASTERBOB_VERB_QUAD_TO 2

// A cubic Bezier curve: its two control points, and its end.
#define RASTERBOB_VERB_CUBIC_TO 3

// A line back to where the contour began, which a stroke joins there.
#define RASTERBOB_VERB_CLOSE 4

// To a point, or bevelled if that is past the stroke's `miter_limit`.
#define RASTERBOB_JOIN_MITER 0

// In an arc.
#define RASTERBOB_JOIN_ROUND 1

// Cut straight across.
#define RASTERBOB_JOIN_BEVEL 2

// Cut square at the end.
#define RASTERBOB_CAP_BUTT 0

// With half a circle.
#define RASTERBOB_CAP_ROUND 1

// With half a square.
#define RASTERBOB_CAP_SQUARE 2

// Two points, top left and bottom right. Its corners have the shape's `radius` or `radii`.
#define RASTERBOB_FIGURE_RECT 1

// Two points: the top left and bottom right of the box round it.
#define RASTERBOB_FIGURE_ELLIPSE 2

// Two points, joined by a line of the shape's `width`.
#define RASTERBOB_FIGURE_LINE 3

// One point: the centre of a band that has the shape's `radius`, `width`, `start` and `sweep`.
#define RASTERBOB_FIGURE_ARC 4

// Any number of corners. The last joins the first.
#define RASTERBOB_FIGURE_POLYGON 5

// Any number of points, which a stroke leaves open.
#define RASTERBOB_FIGURE_POLYLINE 6

// No points, but the shape's `segments`.
#define RASTERBOB_FIGURE_PATH 7

// A line or an arc ends in half circles.
#define RASTERBOB_SHAPE_ROUND_ENDS 1

// A pixel is filled if its centre is inside, with no anti-aliasing, as on an indexed target.
#define RASTERBOB_SHAPE_HARD_EDGES 2

// A polygon or a path holds what it winds round an odd number of times, instead of any.
#define RASTERBOB_SHAPE_EVEN_ODD 4

// The shape's transform also maps the gradient or source that fills it, as in SVG.
#define RASTERBOB_SHAPE_FILL_FOLLOWS 8

// It runs outwards from `from`, to the circle that `to` lies on.
#define RASTERBOB_GRADIENT_RADIAL 1

// It changes nothing: every gradient is dithered on a 16-bit target.
#define RASTERBOB_GRADIENT_DITHERED 2

// It runs once clockwise round `from`, and starts towards `to`. It cannot be radial too.
#define RASTERBOB_GRADIENT_CONIC 4

// A radial one runs from the circle of its `focus` and `focal_radius`. Unless one circle lies inside
// the other, it fills only the cone that touches both. It needs `RASTERBOB_GRADIENT_RADIAL` too.
#define RASTERBOB_GRADIENT_FOCAL 8

// Colour and alpha are interpolated apart, as in SVG, instead of premultiplied, as in CSS.
#define RASTERBOB_GRADIENT_STRAIGHT 16

// Its `opacity` counts.
#define RASTERBOB_GRADIENT_HAS_OPACITY 32

// A position has a third float, z: from 0 (near) to 1 (far), unless there is a camera.
#define RASTERBOB_MESH_HAS_Z 1

// A vertex has two floats that say where it lies in the source, from 0 to 1 across and down.
#define RASTERBOB_MESH_HAS_UV 2

// A vertex has bytes red, green, blue and alpha, which multiply the source.
#define RASTERBOB_MESH_HAS_COLOR 4

// Those colours are premultiplied.
#define RASTERBOB_MESH_PREMULTIPLIED 8

// Triangles that run clockwise on the target are left out.
#define RASTERBOB_MESH_CULL_CLOCKWISE 16

// Those that run the other way are left out. A mesh may not cull both.
#define RASTERBOB_MESH_CULL_COUNTERCLOCKWISE 32

// `depths` are tested but not written: for translucent things.
#define RASTERBOB_MESH_KEEP_DEPTHS 64

// It is a true circle, and its radius is a fraction of the rectangle's shorter side.
#define RASTERBOB_VORTEX_CIRCULAR 1

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// A status in English, as a string that lasts for ever. It is never null.
const char *rasterbob_message(rasterbob_status status);

// Narrows a view to the pixels inside `rect`, which keep their coordinates. It makes a clip of a
// target, and a cell of a source.
rasterbob_status rasterbob_clip(struct rasterbob_view *view, struct rasterbob_rect rect);

// Fills a rectangle.
rasterbob_status rasterbob_fill(const struct rasterbob_view *target,
                                struct rasterbob_rect rect,
                                rasterbob_color color,
                                rasterbob_blend blend);

// Fills through a `COVERAGE8` view, such as a glyph, which lies on the target at its own `x` and
// `y`. Coverage weighs a colour's alpha. An index is stored where coverage is 128 or more.
rasterbob_status rasterbob_fill_mask(const struct rasterbob_view *target,
                                     const struct rasterbob_view *mask,
                                     rasterbob_color color,
                                     rasterbob_blend blend);

// Draws a source with its top left pixel at (`x`, `y`), converting it to the target's format.
//
// The two may share bytes if they have the same pitch and size of pixel, and the look has no flip.
// The result is then as if the source had been copied first.
rasterbob_status rasterbob_blit(const struct rasterbob_view *target,
                                const struct rasterbob_view *source,
                                const struct rasterbob_look *look,
                                int32_t x,
                                int32_t y);

// Draws a source scaled to fill a rectangle.
rasterbob_status rasterbob_stretch(const struct rasterbob_view *target,
                                   const struct rasterbob_view *source,
                                   const struct rasterbob_look *look,
                                   struct rasterbob_rect rect);

// Draws a source rotated, scaled or at a fractional place. A pixel is drawn if its centre falls
// inside. A transform that is singular or not finite draws nothing.
rasterbob_status rasterbob_draw(const struct rasterbob_view *target,
                                const struct rasterbob_view *source,
                                const struct rasterbob_look *look,
                                const struct rasterbob_transform *transform);

// Blits parts of one source, in order: a cell of an atlas, a map's tiles, or a swarm of sprites.
// The arguments are checked and the look is prepared once for them all.
rasterbob_status rasterbob_blit_parts(const struct rasterbob_view *target,
                                      const struct rasterbob_view *source,
                                      const struct rasterbob_look *look,
                                      const struct rasterbob_stamp *stamps,
                                      size_t stamp_count);

// Fills a shape with a colour.
rasterbob_status rasterbob_fill_shape(const struct rasterbob_view *target,
                                      const struct rasterbob_shape *shape,
                                      rasterbob_color color,
                                      rasterbob_blend blend);

// Fills a shape with a source, placed as `rasterbob_draw` would place it.
rasterbob_status rasterbob_draw_shape(const struct rasterbob_view *target,
                                      const struct rasterbob_view *source,
                                      const struct rasterbob_look *look,
                                      const struct rasterbob_transform *transform,
                                      const struct rasterbob_shape *shape);

// Fills a shape with a gradient. An indexed target is not supported.
rasterbob_status rasterbob_fill_gradient(const struct rasterbob_view *target,
                                         const struct rasterbob_shape *shape,
                                         const struct rasterbob_gradient *gradient);

// Draws triangles in order, covered with a source or, if that is null, with white. Those that share
// an edge neither overlap nor leave a gap. One with an index out of range or a value that is not
// finite is left out. An indexed target needs an indexed source, and ignores vertices' colours.
rasterbob_status rasterbob_draw_mesh(const struct rasterbob_view *target,
                                     const struct rasterbob_view *source,
                                     const struct rasterbob_look *look,
                                     const struct rasterbob_mesh *mesh);

// Looks in a rectangle, row by row from the top left, for a pixel whose stored value is from
// `least` to `most`: collision with whatever is painted. Values are the pixel's bytes as a
// little-endian number, without padding bits. `found` gets that pixel, or an empty rectangle.
rasterbob_status rasterbob_scan(const struct rasterbob_view *view,
                                struct rasterbob_rect rect,
                                uint32_t least,
                                uint32_t most,
                                struct rasterbob_rect *found);

// The vector instructions that drawing uses, named as `RASTERBOB_SIMD` names them: "scalar", "sse2",
// "sse4.2", "avx2", "avx512", "neon" or "simd128". The string lasts for ever.
const char *rasterbob_simd_level(void);

// A batch with no frame, or null if memory has run out.
struct rasterbob_batch *rasterbob_batch_new(void);

// Frees a batch, unless it is null. A frame that it has begun is not drawn.
void rasterbob_batch_free(struct rasterbob_batch *batch);

// Begins a frame on a target that has no clipping, in place of any that is not yet drawn, and fills in
// `recorder`: a view of `RASTERBOB_FORMAT_BATCH` to give the drawing functions instead of the target.
// It has the target's coordinates, and may be copied, narrowed and given clippings as any view may.
//
// Pixels, palettes, vertices and indices are read when the frame is drawn, and must stay as they are
// until then. All else is copied. Anis, a mesh with depths, and whatever lies within the target's
// span cannot be recorded.
rasterbob_status rasterbob_batch_begin(struct rasterbob_batch *batch,
                                       const struct rasterbob_view *target,
                                       struct rasterbob_view *recorder);

// Begins a layer: what follows is drawn apart, and composited as one picture when it is popped or the
// frame is drawn. `opacity` is in 255ths, and `clip` may be null. Layers nest up to
// `RASTERBOB_MAX_LAYERS` deep. An indexed target has none.
rasterbob_status rasterbob_batch_push_layer(struct rasterbob_batch *batch,
                                            uint8_t opacity,
                                            rasterbob_blend blend,
                                            const struct rasterbob_shape *clip);

// Ends the latest layer. Without one, it returns `RASTERBOB_BAD_VALUE`.
rasterbob_status rasterbob_batch_pop_layer(struct rasterbob_batch *batch);

// Draws the frame over what its target holds, and ends it. Outside a frame, this and the functions that
// record return `RASTERBOB_BAD_VALUE`.
rasterbob_status rasterbob_batch_render(struct rasterbob_batch *batch);

// Draws the frame on a background and ends it, but touches only what has changed since the batch last
// redrew the same pixels. `*damage` is set to `*count` rectangles that hold that and do not overlap,
// and last until the batch is next used. Either pointer may be null.
//
// `background` points to a colour or an index. If it is null, the background is what the target held
// before the first of these frames. A batch remembers three buffers of one layout, so pages may be flipped.
rasterbob_status rasterbob_batch_redraw(struct rasterbob_batch *batch,
                                        const rasterbob_color *background,
                                        const struct rasterbob_rect **damage,
                                        size_t *count);

// Promises that a source's pixels are as they were when it last had this `revision`, so
// that this frame's redraw need not read them.
rasterbob_status rasterbob_batch_vouch(struct rasterbob_batch *batch,
                                       const struct rasterbob_view *source,
                                       uint64_t revision);

// Makes the next redraw a first one. Call it when anything else has written to a target, or one
// has been freed.
rasterbob_status rasterbob_batch_forget(struct rasterbob_batch *batch);

// Replaces the whole target with a source wrapped round the pixel (`x`, `y`). The source counts as
// 256x256, and slides by (`u`, `v`): its column is the angle, clockwise from the left, and its row
// the distance. It must have the target's format and some pixels, and may share its bytes.
//
// Each thread keeps a table of about 4 bytes a pixel until it ends, and makes it again, slowly,
// when anything but `u`, `v` and the target's memory changes. A large target is shared among a
// pool of threads. This function is missing from a library that was built without the effects.
rasterbob_status rasterbob_draw_anis(const struct rasterbob_view *target,
                                     const struct rasterbob_view *source,
                                     int32_t x,
                                     int32_t y,
                                     int32_t u,
                                     int32_t v);

// Draws a source swirled. A large rectangle is shared among a pool of threads. This function is
// missing from a library that was built without the effects.
rasterbob_status rasterbob_draw_vortex(const struct rasterbob_view *target,
                                       const struct rasterbob_view *source,
                                       const struct rasterbob_look *look,
                                       const struct rasterbob_vortex *vortex);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* RASTERBOB_H */
