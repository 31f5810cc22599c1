// Makes LVGL 9.5 draw faster. MIT OR Apache-2.0.
//
// Compile lv_rasterbob.c, which includes the folder `parts`, with LVGL's folder on the include path.
#ifndef LV_RASTERBOB_H
#define LV_RASTERBOB_H

#ifdef __cplusplus
extern "C" {
#endif

// Adds a draw unit, which takes from LVGL's software renderer the tasks that it does sooner on this
// CPU. Call it once, after lv_init(). It draws on the thread that calls lv_timer_handler().
//
//                                    links with    static memory    a frame's stack
//   x86-64 or aarch64, with an OS    rasterbob     62 KiB           36 KiB, where LVGL alone takes 8.5
//   any other, such as a Cortex-M    nothing       9.5 KiB          6.2 KiB, as LVGL alone
//
// Define LV_RASTERBOB_VECTORS as 0 or 1 to choose the row. LVGL's heap holds only LVGL's own record
// of the unit, of at most 64 bytes.
void lv_rasterbob_init(void);

#ifdef __cplusplus
}
#endif

#endif
