// LVGL's demos through lv_rasterbob.c, beside LVGL alone.

#include <math.h>
#include <string.h>

#include "scene.h"

// docs/lvgl.md explains these bounds.
static const struct {
    lv_color_format_t code;
    const char *name;
    int levels;
    double mean;
} formats[] = {{LV_COLOR_FORMAT_RGB565, "RGB565", 17, 2.5},
               {LV_COLOR_FORMAT_XRGB8888, "XRGB8888", 8, 1.5},
               {LV_COLOR_FORMAT_RGB565_SWAPPED, "RGB565_SWAPPED", 17, 2.5},
               {LV_COLOR_FORMAT_RGB888, "RGB888", 8, 1.5}};
enum { PIXELS_FOR_A_STRAY = 5000 };

static double shift_of(const char *name) {
    const char *slanted[] = {"image", "layer", "blend_mode", "line-", "triangle"};
    for (size_t i = 0; i < sizeof slanted / sizeof *slanted; i++)
        if (!strncmp(name, slanted[i], strlen(slanted[i]))) return 1;
    return 1 / 3.0;
}

// LVGL alone cannot blend RGB565_SWAPPED onto XRGB8888, and leaves that image out. The glue draws it.
static void excuse_swapped_image(picture theirs, picture ours) {
    for (int y = 70; y < 100; y++)
        memcpy(&theirs.pixels[y * theirs.width + 75], &ours.pixels[y * ours.width + 75], 30 * sizeof *ours.pixels);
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
        if (strstr(name, "_2-XRGB8888")) excuse_swapped_image(theirs, ours);

        difference found = compare(theirs, ours, (tolerance){formats[format].levels, shift_of(name)});
        worst = (difference){larger(worst.strays, found.strays), fmax(worst.mean, found.mean)};
        unchanged += found.mean == 0;
        if (found.strays <= ours.width * ours.height / PIXELS_FOR_A_STRAY && found.mean <= formats[format].mean &&
            count_edges(theirs) > 500)
            continue;
        printf("FAILED %s: %d strays, mean %.2f\n", name, found.strays, found.mean);
        failures++;
    }
    printf("LVGL, %s: %d pictures, %d identical, %d failed; at worst %d strays, mean %.2f\n", formats[format].name, count,
           unchanged, failures, worst.strays, worst.mean);
    // Rounding makes most pictures differ somewhere, unless the glue was never called.
    return !failures && unchanged < count / 2;
}

static int check(const char *folder) {
    bool passes = true;
    // The rarer formats get only the extra scenes.
    for (int format = 0; format < 4; format++) passes &= check_format(format, format < 2 ? 0 : demo_count, folder);
    return !passes;
}

// The two take many short turns, so that both meet the machine at its quietest.
static void time_format(int format, int turns) {
    double drawing_logs = 0, frame_logs = 0;
    printf("\n| %s | LVGL's drawing, µs | Ratio | LVGL's frame, µs | Ratio |\n|---|--:|--:|--:|--:|\n", formats[format].name);
    timing (*least)[RENDERERS] = calloc((size_t)demo_count, sizeof *least);
    for (int turn = 0; turn < turns; turn++)
        for (int number = 0; number < demo_count; number++)
            for (renderer by = BY_LVGL; by < RENDERERS; by++) {
                timing taken = time_scene((scene){number, formats[format].code, LV_OPA_COVER, 1}, by, 12000);
                timing so_far = turn ? least[number][by] : taken;
                least[number][by] = (timing){fmin(so_far.frame, taken.frame), fmin(so_far.drawing, taken.drawing)};
            }
    for (int number = 0; number < demo_count; number++) {
        timing theirs = least[number][BY_LVGL], ours = least[number][BY_RASTERBOB];
        printf("| %s | %.0f | %.2f | %.0f | %.2f |\n", scene_name(number), theirs.drawing, theirs.drawing / ours.drawing,
               theirs.frame, theirs.frame / ours.frame);
        drawing_logs += log(theirs.drawing / ours.drawing), frame_logs += log(theirs.frame / ours.frame);
    }
    printf("| geometric mean | | %.2f | | %.2f |\n", exp(drawing_logs / demo_count), exp(frame_logs / demo_count));
    free(least);
}

int main(int count, char **words) {
    if (count > 1 && count < 4 && !strcmp(words[1], "check")) return check(words[2]);
    int turns = count == 3 ? atoi(words[2]) : 30;
    if (count > 1 && count < 4 && !strcmp(words[1], "time") && turns > 0) {
        time_format(0, turns);
        time_format(1, turns);
        return 0;
    }
    fprintf(stderr, "Usage: %s check [FOLDER_FOR_PICTURES] | time [TURNS]\n", words[0]);
    return 2;
}
