#include "check.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char current_case[200];
static long checks;

void check(bool holds, const char *text, const char *file, int line) {
    checks++;
    if (holds) return;
    fprintf(stderr, "%s:%d: FAILED: %s (%s)\n", file, line, text, current_case);
    exit(1);
}

void set_case(const char *format, ...) {
    va_list values;
    va_start(values, format);
    vsnprintf(current_case, sizeof current_case, format, values);
    va_end(values);
}

int random_below(int limit) { return rand() % limit; }

int pixel_size(rasterbob_format format) {
    switch (format) {
    case RASTERBOB_FORMAT_INDEXED8:
    case RASTERBOB_FORMAT_COVERAGE8:
    case RASTERBOB_FORMAT_GRAY8: return 1;
    case RASTERBOB_FORMAT_RGB888:
    case RASTERBOB_FORMAT_BGR888: return 3;
    case RASTERBOB_FORMAT_RGBA8888:
    case RASTERBOB_FORMAT_ABGR8888:
    case RASTERBOB_FORMAT_BGRA8888:
    case RASTERBOB_FORMAT_PREMUL_RGBA8888:
    case RASTERBOB_FORMAT_PREMUL_BGRA8888:
    case RASTERBOB_FORMAT_RGBX8888:
    case RASTERBOB_FORMAT_XRGB8888: return 4;
    default: return 2;
    }
}

static void *allocations[1000];
static int allocation_count;

static rasterbob_view allocate(rasterbob_format format, int width, int height) {
    int pitch = width * pixel_size(format);
    CHECK(allocation_count < COUNT(allocations));
    void *pixels = allocations[allocation_count++] = malloc((size_t)(pitch * height));
    return (rasterbob_view){sizeof(rasterbob_view), format, pixels, pitch, width, height, 0, 0, NULL};
}

rasterbob_view new_view(rasterbob_format format, int width, int height) {
    rasterbob_view view = allocate(format, width, height);
    uint32_t state = (uint32_t)rand();
    for (int i = 0; i < view.pitch * height; i++) {
        state = state * 1664525 + 1013904223;
        ((uint8_t *)view.pixels)[i] = (uint8_t)(state >> 24);
    }
    return view;
}

rasterbob_view filled_view(int width, int height, rasterbob_color color) {
    rasterbob_view view = allocate(RASTERBOB_FORMAT_PREMUL_BGRA8888, width, height);
    for (int i = 0; i < width * height; i++) ((uint32_t *)view.pixels)[i] = color;
    return view;
}

rasterbob_view copy_of(rasterbob_view view) {
    rasterbob_view copy = allocate(view.format, view.width, view.height);
    copy.x = view.x, copy.y = view.y;
    for (int row = 0; row < view.height; row++)
        memcpy(pixel_at(copy, 0, row), pixel_at(view, 0, row), (size_t)copy.pitch);
    return copy;
}

void free_views(void) {
    while (allocation_count) free(allocations[--allocation_count]);
}

uint8_t *pixel_at(rasterbob_view view, int column, int row) {
    return (uint8_t *)view.pixels + row * view.pitch + column * pixel_size(view.format);
}

uint32_t value_at(rasterbob_view view, int column, int row) {
    uint32_t value = 0;
    memcpy(&value, pixel_at(view, column, row), (size_t)pixel_size(view.format));
    return value;
}

bool are_alike(rasterbob_view one, rasterbob_view other) {
    size_t row_size = (size_t)(one.width * pixel_size(one.format));
    for (int row = 0; row < one.height; row++)
        if (memcmp(pixel_at(one, 0, row), pixel_at(other, 0, row), row_size)) return false;
    return true;
}

bool is_near(uint32_t one, uint32_t other, int levels) {
    for (int shift = 0; shift < 32; shift += 8)
        if (abs((int)(one >> shift & 255) - (int)(other >> shift & 255)) > levels) return false;
    return true;
}

int main(void) {
    void (*tests[])(void) = {test_refusals, test_layouts, test_colors, test_sources,
                             test_shapes,   test_meshes,  test_effects, test_clippings,
                             test_batches};
    for (int i = 0; i < COUNT(tests); i++) {
        set_case("%s", "");
        tests[i]();
        free_views();
    }
    printf("The C interface: %ld checks passed\n", checks);
    return 0;
}
