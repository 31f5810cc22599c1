/* LVGL's defaults, but for its own fast paths and what the demos need. */
#ifndef LV_CONF_H
#define LV_CONF_H

#define LV_USE_STDLIB_STRING LV_STDLIB_CLIB
#ifdef __aarch64__
#define LV_USE_DRAW_SW_ASM LV_DRAW_SW_ASM_NEON
#endif

/* A microcontroller has the default heap, of 64 KiB. */
#ifdef __linux__
#define LV_COLOR_DEPTH 32
#define LV_USE_STDLIB_MALLOC LV_STDLIB_CLIB
#endif

#ifdef DRAW_THREADS
#define LV_USE_OS LV_OS_PTHREAD
#define LV_DRAW_SW_DRAW_UNIT_CNT DRAW_THREADS
#endif

#define LV_USE_DRAW_SW_COMPLEX_GRADIENTS 1
/* Without this, LVGL crashes in the render demo, on a turned indexed image. */
#define LV_BIN_DECODER_RAM_LOAD 1

#define LV_BUILD_DEMOS 1
#define LV_USE_DEMO_RENDER 1
#define LV_USE_DEMO_WIDGETS 1
#define LV_FONT_MONTSERRAT_12 1
#define LV_FONT_MONTSERRAT_16 1
#define LV_FONT_MONTSERRAT_18 1
#define LV_FONT_MONTSERRAT_20 1
#define LV_FONT_MONTSERRAT_24 1
#define LV_FONT_MONTSERRAT_48 1
#define LV_FONT_UNSCII_8 1

#endif
