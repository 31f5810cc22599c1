// The C lines of release 647c24a's docs/embedding.md, word for word, in a program.

#include <rasterbob.h>
#include <stdio.h>

int main(void) {
    static uint16_t frame[240][320];
    uint32_t white = 0xffffff;
    rasterbob_view ship = {.struct_size = sizeof ship, .format = RASTERBOB_FORMAT_XRGB8888,
                           .pixels = &white, .pitch = 4, .width = 1, .height = 1};

    rasterbob_view screen = {.struct_size = sizeof screen, .format = RASTERBOB_FORMAT_RGB565,
                             .pixels = frame, .pitch = 640, .width = 320, .height = 240};
    rasterbob_look faint = {.struct_size = sizeof faint, .flags = RASTERBOB_LOOK_TINTED, .tint = 0x80ffffff};
    rasterbob_status status = rasterbob_blit(&screen, &ship, &faint, 16, 32);
    if (status != RASTERBOB_OK) puts(rasterbob_message(status));

    // Half of white over black is 15.6 of 31 and 31.6 of 63, which the dither rounds down here.
    return status != RASTERBOB_OK || frame[32][16] != (15 << 11 | 31 << 5 | 15) || frame[32][17] != 0;
}
