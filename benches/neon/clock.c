// Preloaded into the guest, this makes an instruction last a nanosecond.

#include <time.h>

#include "count.h"

static const volatile uint64_t *count;

int clock_gettime(clockid_t clock, struct timespec *time) {
    (void)clock;
    uint64_t now = *count;
    *time = (struct timespec){(time_t)(now / 1000000000), (long)(now % 1000000000)};
    return 0;
}

// Tries the count on a loop of a known length.
__attribute__((constructor)) static void start(void) {
    count = map_count();
    uint64_t left = 5000, before = *count;
    __asm__ volatile("1: subs %0, %0, #1\n b.ne 1b" : "+r"(left) : : "cc", "memory");
    uint64_t counted = *count - before;
    if (counted < 9980 || counted > 10020) {
        fprintf(stderr, "10,000 instructions were counted as %lu.\n", counted);
        exit(1);
    }
}
