// LVGL's demos through the glue, beside LVGL alone. RASTERBOB_SIMD=scalar tries it as firmware has it.

#define _DEFAULT_SOURCE
#include <math.h>
#include <rasterbob.h>
#include <string.h>
#include <unistd.h>

#include "scene.h"

static bool has_vectors;

// docs/lvgl.md explains these bounds.
static const struct {
    lv_color_format_t code;
    const char *name;
    int levels;
    double mean;
    int scalar_levels;
} formats[] = {{LV_COLOR_FORMAT_RGB565, "RGB565", 17, 2.5, 9},
               {LV_COLOR_FORMAT_XRGB8888, "XRGB8888", 8, 1.5, 4},
               {LV_COLOR_FORMAT_RGB565_SWAPPED, "RGB565_SWAPPED", 17, 2.5, 9},
               {LV_COLOR_FORMAT_RGB888, "RGB888", 8, 1.5, 4}};
enum { PIXELS_FOR_A_STRAY = 5000 };

static double shift_of(const char *name) {
    const char *shifted[] = {"image", "layer", "blend_mode", "line-", "triangle", "linear", "radial", "conical"};
    for (size_t i = 0; i < sizeof shifted / sizeof *shifted; i++)
        if (!strncmp(name, shifted[i], strlen(shifted[i]))) return 1;
    return 1 / 3.0;
}

// LVGL alone cannot blend RGB565_SWAPPED onto XRGB8888, and leaves that image out. The glue draws it.
static void excuse_swapped_image(picture theirs, picture ours) {
    for (int y = 70; y < 100; y++)
        memcpy(&theirs.pixels[y * theirs.width + 75], &ours.pixels[y * ours.width + 75], 30 * sizeof *ours.pixels);
}

static picture draw_scene(scene drawn, renderer by) {
    static uint32_t pixels[RENDERERS][MOST_PIXELS];
    open_scene(drawn, by);
    picture made = take_picture(pixels[by]);
    // LVGL sometimes clears the fourth byte, which rasterbob keeps at 255.
    bool is_cleared = drawn.format == LV_COLOR_FORMAT_XRGB8888 && (by == BY_LVGL || !has_vectors);
    for (int i = 0; i < made.width * made.height && is_cleared; i++) made.pixels[i] |= 0xff000000;
    return made;
}

static bool check_format(int format, int first_scene, const char *folder) {
    int failures = 0, unchanged = 0, count = 2 * (scene_count - first_scene);
    difference worst = {0, 0};
    for (int i = 0; i < count; i++) {
        // Opaque and whole, and then translucent and in strips.
        scene drawn = {first_scene + i / 2, formats[format].code, i % 2 ? LV_OPA_50 : LV_OPA_COVER, i % 2 ? 8 : 1};
        char name[100];
        snprintf(name, sizeof name, "%s-%s%s", scene_name(drawn.number), formats[format].name, i % 2 ? "-strips" : "");
        picture theirs = draw_scene(drawn, BY_LVGL), ours = draw_scene(drawn, BY_RASTERBOB);
        if (folder) save(theirs, folder, name, "lvgl"), save(ours, folder, name, "rasterbob");
        if (has_vectors && strstr(name, "_2-XRGB8888")) excuse_swapped_image(theirs, ours);

        tolerance allowed = {formats[format].levels, shift_of(name)}, scalar = {formats[format].scalar_levels, 0};
        difference found = compare(theirs, ours, has_vectors ? allowed : scalar);
        worst = (difference){larger(worst.strays, found.strays), fmax(worst.mean, found.mean)};
        unchanged += found.mean == 0;
        int most_strays = has_vectors ? ours.width * ours.height / PIXELS_FOR_A_STRAY : 0;
        if (found.strays <= most_strays && found.mean <= formats[format].mean && count_edges(theirs) > 500) continue;
        printf("FAILED %s: %d strays, mean %.2f\n", name, found.strays, found.mean);
        failures++;
    }
    printf("LVGL, %s, %s: %d pictures, %d identical, %d failed; at worst %d strays, mean %.2f\n", rasterbob_simd_level(),
           formats[format].name, count, unchanged, failures, worst.strays, worst.mean);
    // With vectors, rounding makes most pictures differ somewhere, unless the glue was never called.
    return !failures && (!has_vectors || unchanged < count / 2);
}

int main(int count, char **words) {
    if (count > 2) {
        fprintf(stderr, "Usage: %s [FOLDER_FOR_PICTURES]\n", words[0]);
        return 2;
    }
    // LVGL's assertions loop for ever.
    alarm(1200);
    has_vectors = strcmp(rasterbob_simd_level(), "scalar") && strcmp(rasterbob_simd_level(), "sse2");
    bool passes = true;
    // The rarer formats get only the extra scenes.
    for (int format = 0; format < 4; format++) passes &= check_format(format, format < 2 ? 0 : demo_count, words[1]);
    return !passes;
}
