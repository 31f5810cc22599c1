// LVGL's own demos, drawn without a display.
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

extern const int scene_count;
const char *scene_name(int number);
bool is_widgets(int number);

// The picture lasts until that renderer's next.
picture draw_scene(scene drawn, renderer by);
timing time_scene(scene timed, renderer by, double microseconds);

#endif
