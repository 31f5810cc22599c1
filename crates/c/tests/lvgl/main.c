// LVGL's demos through lv_rasterbob.c, beside LVGL alone.

#include <math.h>
#include <string.h>

#include "scene.h"

static const lv_color_format_t formats[] = {LV_COLOR_FORMAT_RGB565, LV_COLOR_FORMAT_XRGB8888};
static const char *const format_names[] = {"RGB565", "XRGB8888"};

// docs/embedding.md explains these bounds.
static const int levels[] = {17, 5};
static const double most_mean[] = {2.5, 1.5};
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

static int check(const char *folder) {
    int failures = 0, unchanged = 0;
    difference worst[2] = {{0, 0}, {0, 0}};
    for (int i = 0; i < scene_count * 4; i++) {
        int format = i % 2, number = i / 4;
        // Translucent and in strips, as well as opaque and whole.
        bool is_varied = i / 2 % 2;
        scene drawn = {number, formats[format], is_varied ? LV_OPA_50 : LV_OPA_COVER, is_varied ? 8 : 1};
        char name[100];
        snprintf(name, sizeof name, "%s-%s%s", scene_name(number), format_names[format], is_varied ? "-strips" : "");
        picture theirs = draw_scene(drawn, BY_LVGL), ours = draw_scene(drawn, BY_RASTERBOB);
        if (folder) save(theirs, folder, name, "lvgl"), save(ours, folder, name, "rasterbob");
        if (strstr(name, "_2-XRGB8888")) excuse_swapped_image(theirs, ours);

        difference found = compare(theirs, ours, (tolerance){levels[format], shift_of(name)});
        worst[format] = (difference){larger(worst[format].strays, found.strays), fmax(worst[format].mean, found.mean)};
        unchanged += found.mean == 0;
        if (found.strays <= ours.width * ours.height / PIXELS_FOR_A_STRAY && found.mean <= most_mean[format] &&
            count_edges(theirs) > 500)
            continue;
        printf("FAILED %s: %d strays, mean %.2f\n", name, found.strays, found.mean);
        failures++;
    }
    for (int format = 0; format < 2; format++)
        printf("LVGL, %s: at worst %d strays, mean %.2f\n", format_names[format], worst[format].strays, worst[format].mean);
    printf("LVGL: %d pictures compared, %d identical, %d failed\n", scene_count * 4, unchanged, failures);
    // Rounding makes nearly every picture differ somewhere, unless the glue was never called.
    return failures || unchanged > scene_count;
}

// The two take many short turns, so that both meet the machine at its quietest.
static void time_format(int format, int turns) {
    double drawing_logs = 0, frame_logs = 0;
    printf("\n| %s | LVGL's drawing, µs | Ratio | LVGL's frame, µs | Ratio |\n|---|--:|--:|--:|--:|\n", format_names[format]);
    timing (*least)[RENDERERS] = calloc((size_t)demo_count, sizeof *least);
    for (int turn = 0; turn < turns; turn++)
        for (int number = 0; number < demo_count; number++)
            for (renderer by = BY_LVGL; by < RENDERERS; by++) {
                timing taken = time_scene((scene){number, formats[format], LV_OPA_COVER, 1}, by, 12000);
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
