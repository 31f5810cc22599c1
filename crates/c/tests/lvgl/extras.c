// What the glue draws and LVGL's demos leave out: large things, and odd text.

#include "scene.h"

static lv_obj_t *placed(lv_obj_t *object, lv_opa_t opacity, int x, int y) {
    lv_obj_remove_style_all(object);
    lv_obj_set_style_opa(object, opacity, 0);
    lv_obj_set_pos(object, x, y);
    return object;
}

static void show_boxes(lv_opa_t opacity) {
    const int radii[] = {0, 1, 7, 13, 40, 3}, borders[] = {0, 1, 9, 20, 60};
    for (int i = 0; i < 6 * 5; i++) {
        lv_obj_t *box = placed(lv_obj_create(lv_screen_active()), opacity, i % 6 * 100 - 5, i / 6 * 96 - 4);
        lv_obj_set_size(box, i % 6 == 5 ? 9 : 95, 89);
        lv_obj_set_style_radius(box, radii[i % 6], 0);
        lv_obj_set_style_bg_opa(box, LV_OPA_COVER, 0);
        lv_obj_set_style_bg_color(box, lv_color_hex(0xe08020), 0);
        lv_obj_set_style_bg_grad_dir(box, (lv_grad_dir_t)((i + i / 6) % 3), 0);
        lv_obj_set_style_bg_grad_color(box, lv_color_hex(0x20c0ff), 0);
        lv_obj_set_style_bg_grad_opa(box, i % 2 ? LV_OPA_COVER : LV_OPA_30, 0);
        lv_obj_set_style_border_width(box, borders[i / 6], 0);
        lv_obj_set_style_border_side(box, i % 4 ? LV_BORDER_SIDE_FULL : (lv_border_side_t)(i / 2 + 1), 0);
    }
}

static void show_text(lv_opa_t opacity) {
    const lv_font_t *fonts[] = {&lv_font_montserrat_14, &lv_font_montserrat_48, &lv_font_unscii_8};
    for (int i = 0; i < 4; i++) {
        lv_obj_t *label = placed(lv_label_create(lv_screen_active()), opacity, 520, (int[]){0, 70, 400, 430}[i]);
        lv_obj_set_width(label, 275);
        lv_obj_set_style_text_font(label, fonts[i % 3], 0);
        // LVGL blends overlapping glyphs one by one, which shows where they are translucent.
        lv_obj_set_style_text_letter_space(label, i == 3 && opacity == LV_OPA_COVER ? -3 : 0, 0);
        lv_label_set_recolor(label, true);
        lv_label_set_text(label, "Wavy jig #ff0000 in red#,\tno \xe2\x98\x83 and " LV_SYMBOL_KEYBOARD " a long line");
        lv_label_set_text_selection_start(label, 1);
        lv_label_set_text_selection_end(label, 4);
    }
}

static void show_images(lv_opa_t opacity) {
    LV_IMAGE_DECLARE(img_demo_widgets_avatar);
    const int looks[][3] = {{330, 256, 256}, {0, 330, 280}, {-900, 256, 200}, {0, 150, 150}, {0, 256, 256}, {100, 90, 256}};
    for (int i = 0; i < 6; i++) {
        lv_obj_t *image = placed(lv_image_create(lv_screen_active()), opacity, i % 3 * 190 - 20, i / 3 * 220 + 40);
        lv_image_set_src(image, &img_demo_widgets_avatar);
        lv_image_set_rotation(image, looks[i][0]);
        lv_image_set_scale_x(image, (uint32_t)looks[i][1]);
        lv_image_set_scale_y(image, (uint32_t)looks[i][2]);
        lv_obj_set_style_image_recolor(image, lv_color_hex(0x00ff00), 0);
        lv_obj_set_style_image_recolor_opa(image, i == 4 ? LV_OPA_40 : LV_OPA_TRANSP, 0);
    }
}

static void show_arcs(lv_opa_t opacity) {
    const int looks[][3] = {{135, 250, 15}, {0, 360, 30}, {300, 20, 200}, {10, 200, 3}};
    for (int i = 0; i < 4; i++) {
        lv_obj_t *arc = placed(lv_arc_create(lv_screen_active()), opacity, 540 + i % 2 * 130, 60 + i / 2 * 200);
        lv_obj_set_size(arc, 120, 120);
        lv_arc_set_bg_angles(arc, looks[i][0], looks[i][1]);
        lv_obj_set_style_arc_width(arc, looks[i][2], 0);
        lv_obj_set_style_arc_rounded(arc, i == 0, 0);
    }
}

void show_extra(int number, lv_opa_t opacity) {
    if (number == 0) show_boxes(opacity), show_text(opacity);
    else show_images(opacity), show_arcs(opacity);
}
