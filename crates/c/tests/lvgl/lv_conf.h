/* LVGL's defaults, but for the C library's quicker memory functions and what the demos need. */
#ifndef LV_CONF_H
#define LV_CONF_H

#define LV_COLOR_DEPTH 32
#define LV_USE_STDLIB_MALLOC LV_STDLIB_CLIB
#define LV_USE_STDLIB_STRING LV_STDLIB_CLIB
#define LV_USE_DRAW_SW_COMPLEX_GRADIENTS 1
/* Without this, LVGL crashes in the render demo, on a turned indexed image. */
#define LV_BIN_DECODER_RAM_LOAD 1

#define LV_BUILD_DEMOS 1
#define LV_USE_DEMO_RENDER 1
#define LV_USE_DEMO_WIDGETS 1
#define LV_FONT_MONTSERRAT_16 1
#define LV_FONT_MONTSERRAT_24 1
#define LV_FONT_MONTSERRAT_48 1
#define LV_FONT_UNSCII_8 1

#endif
