// The demos on an emulated Cortex-M4, in LVGL's default heap. No scene may be slower with the glue, or need
// more stack than LVGL asks for.

#include "../firmware/board.h"
#include "measure.h"

enum { STRIPS = 8, USUAL_STACK = 8 << 10 };

// Under `-icount shift=0` an instruction lasts a nanosecond, and the board's timer counts down at 25 MHz.
enum { CONTROL, VALUE, RELOAD, INSTRUCTIONS_A_TICK = 40 };
static volatile uint32_t *const timer = (uint32_t *)0x40000000;

uint32_t now(void) { return ~timer[VALUE] * INSTRUCTIONS_A_TICK; }

static bool counts_truly(void) {
    timer[RELOAD] = timer[VALUE] = UINT32_MAX;
    timer[CONTROL] = 1;
    uint32_t left = 50000, start = now();
    __asm__ volatile("1: subs %0, #1\n bne 1b" : "+r"(left) : : "cc", "memory");
    return (now() - start + 100) / 200 == 100000 / 200;
}

// These two are for newlib's printf.
void *_sbrk(ptrdiff_t more) {
    static uint64_t heap[2048];
    static ptrdiff_t used;
    return used + more > (ptrdiff_t)sizeof heap ? (void *)-1 : (char *)heap + (used += more) - more;
}

int _write(int file, const void *bytes, size_t count) {
    (void)file;
    send(bytes, count);
    return (int)count;
}

int main(void) {
    setvbuf(stdout, NULL, _IOLBF, 256);
    if (!counts_truly()) return 1;
    double lowest = compare_costs(LV_COLOR_FORMAT_RGB565, STRIPS, 1, 1);
    double lowest_at_32 = compare_costs(LV_COLOR_FORMAT_XRGB8888, STRIPS, 1, 1);
    return compare_stacks(STRIPS) > USUAL_STACK || lowest < 1 || lowest_at_32 < 1;
}
