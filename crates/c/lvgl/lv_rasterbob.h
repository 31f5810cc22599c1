// Makes LVGL 9.5 draw with rasterbob. MIT OR Apache-2.0.
#ifndef LV_RASTERBOB_H
#define LV_RASTERBOB_H

#ifdef __cplusplus
extern "C" {
#endif

// Adds a draw unit, which takes over from LVGL's software renderer wherever it is quicker. Call it
// once, after lv_init(). It works in 19 KiB of static memory. LVGL's heap holds only LVGL's own
// record of the unit, of at most 64 bytes.
void lv_rasterbob_init(void);

#ifdef __cplusplus
}
#endif

#endif
