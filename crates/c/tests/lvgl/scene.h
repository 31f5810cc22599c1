// LVGL's own demos and a few extra scenes, drawn without a display.
#ifndef SCENE_H
#define SCENE_H

#include <lvgl.h>

#include "../picture.h"

typedef enum { BY_LVGL, BY_RASTERBOB, RENDERERS } renderer;

typedef struct {
    int number; // below scene_count
    lv_color_format_t format;
    lv_opa_t opacity; // of the render demo's objects
    int strips;       // how many pieces a frame is drawn in
} scene;

// The least of some frames, in microseconds.
typedef struct {
    double frame, drawing;
} timing;

// The demos come first.
extern const int demo_count, scene_count;
const char *scene_name(int number);
void show_extra(int number, lv_opa_t opacity);

// The picture lasts until that renderer's next.
picture draw_scene(scene drawn, renderer by);
timing time_scene(scene timed, renderer by, double microseconds);

#endif
