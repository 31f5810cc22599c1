// What a frame costs: stack, and nanoseconds or, under an emulator, instructions.
#ifndef MEASURE_H
#define MEASURE_H

#include "scene.h"

// The machine supplies it. Only differences count, so it may wrap.
uint32_t now(void);

// Prints a table of the demos beside LVGL alone, from the least of some frames in each of some turns.
// Returns the lowest ratio of a whole frame.
double compare_costs(lv_color_format_t format, int strips, int turns, int frames);

// Prints the most stack that a frame of the demos takes, and returns that with the glue.
int compare_stacks(int strips);

#endif
