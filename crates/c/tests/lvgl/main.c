// LVGL's demos through lv_rasterbob.c, beside LVGL alone.

#include <math.h>
#include <string.h>

#include "scene.h"

static const lv_color_format_t formats[] = {LV_COLOR_FORMAT_RGB565, LV_COLOR_FORMAT_XRGB8888};
static const char *const format_names[] = {"RGB565", "XRGB8888"};
static const char *const renderer_names[] = {"lvgl", "blends", "shapes"};

// docs/embedding.md explains these. By format, and then by renderer.
static const difference bounds[2][RENDERERS] = {
    {[BY_BLENDS] = {0, 0, 0}, [BY_SHAPES] = {0, 0, 0}},
    {[BY_BLENDS] = {0, 0, 0}, [BY_SHAPES] = {0, 0, 0}},
};

static int check(const char *folder) {
    int failures = 0, compared = 0;
    difference worst[2][RENDERERS] = {0};
    for (int i = 0; i < scene_count * 4; i++) {
        int format = i % 2, number = i / 4;
        // Translucent and in strips, as well as opaque and whole.
        bool is_varied = i / 2 % 2;
        scene drawn = {number, formats[format], is_varied ? LV_OPA_50 : LV_OPA_COVER, is_varied ? 8 : 1};
        char name[100];
        snprintf(name, sizeof name, "%s-%s%s", scene_name(number), format_names[format], is_varied ? "-strips" : "");
        picture theirs = draw_scene(drawn, BY_LVGL);
        if (folder) save(theirs, folder, name, renderer_names[BY_LVGL]);
        for (renderer by = BY_BLENDS; by < RENDERERS; by++, compared++) {
            picture ours = draw_scene(drawn, by);
            if (folder) save(ours, folder, name, renderer_names[by]);
            difference found = compare(theirs, ours), bound = bounds[format][by], *so_far = &worst[format][by];
            *so_far = (difference){larger(so_far->most, found.most), larger(so_far->outside, found.outside),
                                   fmax(so_far->mean, found.mean)};
            if (found.most <= bound.most && found.outside <= bound.outside && found.mean <= bound.mean &&
                count_edges(theirs) > 500)
                continue;
            printf("FAILED %s, %s: most %d, outside its neighbours %d, mean %.2f\n", name,
                   renderer_names[by], found.most, found.outside, found.mean);
            failures++;
        }
    }
    for (int format = 0; format < 2; format++)
        for (renderer by = BY_BLENDS; by < RENDERERS; by++) {
            difference found = worst[format][by];
            printf("LVGL, %s, %s: most %d, outside its neighbours %d, mean %.2f\n", format_names[format],
                   renderer_names[by], found.most, found.outside, found.mean);
            // Rounding alone makes some pixel differ, unless the glue was never called.
            failures += found.most == 0;
        }
    printf("LVGL: %d pictures compared, %d failed\n", compared, failures);
    return failures || compared != 22 * 8;
}

static void time_format(int format) {
    double logs[RENDERERS][2] = {0};
    printf("\n| %s | Drawing, us | Blends | Shapes | Frame, us | Blends | Shapes |\n|---|--:|--:|--:|--:|--:|--:|\n",
           format_names[format]);
    for (int number = 0; number < scene_count; number++) {
        double least[RENDERERS][2] = {{INFINITY, INFINITY}, {INFINITY, INFINITY}, {INFINITY, INFINITY}};
        for (int turn = 0; turn < 5 * RENDERERS; turn++) {
            renderer by = (renderer)(turn % RENDERERS);
            timing taken = time_scene((scene){number, formats[format], LV_OPA_COVER, 1}, by, 25000);
            least[by][0] = fmin(least[by][0], taken.drawing);
            least[by][1] = fmin(least[by][1], taken.frame);
        }
        printf("| %s |", scene_name(number));
        for (int part = 0; part < 2; part++) {
            printf(" %.0f |", least[BY_LVGL][part]);
            for (renderer by = BY_BLENDS; by < RENDERERS; by++) {
                printf(" %.2f |", least[BY_LVGL][part] / least[by][part]);
                logs[by][part] += log(least[BY_LVGL][part] / least[by][part]) / scene_count;
            }
        }
        puts("");
    }
    printf("| geometric mean | | %.2f | %.2f | | %.2f | %.2f |\n", exp(logs[BY_BLENDS][0]),
           exp(logs[BY_SHAPES][0]), exp(logs[BY_BLENDS][1]), exp(logs[BY_SHAPES][1]));
}

int main(int count, char **words) {
    if (count > 1 && count < 4 && !strcmp(words[1], "check")) return check(words[2]);
    if (count == 2 && !strcmp(words[1], "time")) {
        time_format(0);
        time_format(1);
        return 0;
    }
    fprintf(stderr, "Usage: %s check [FOLDER_FOR_PICTURES] | time\n", words[0]);
    return 2;
}
