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

// The widgets demo's tabs come first, and then the render demo.
extern const int demo_count, scene_count;
const char *scene_name(int number);
void show_extra(int number, lv_opa_t opacity);

// Starts LVGL afresh.
void open_scene(scene shown, renderer by);

// Draws all of the open scene.
void draw_frame(void);

// The same, into pixels that have room for the largest scene.
enum { MOST_PIXELS = 800 * 480 };
picture take_picture(uint32_t *pixels);

#endif
