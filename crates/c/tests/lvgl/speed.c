// Times the demos with the glue and without or, under benches/neon/counted.sh, counts their instructions.

#define _DEFAULT_SOURCE
#include <time.h>

#include "measure.h"

uint32_t now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (uint32_t)time.tv_sec * 1000000000u + (uint32_t)time.tv_nsec;
}

int main(int count, char **words) {
    int numbers[3] = {0};
    for (int i = 0; i < 3 && count == 4; i++) numbers[i] = atoi(words[i + 1]);
    if (numbers[0] <= 0 || numbers[1] <= 0 || numbers[2] <= 0) {
        fprintf(stderr, "Usage: %s STRIPS TURNS FRAMES\n", words[0]);
        return 2;
    }
    compare_costs(LV_COLOR_FORMAT_RGB565, numbers[0], numbers[1], numbers[2]);
    compare_costs(LV_COLOR_FORMAT_XRGB8888, numbers[0], numbers[1], numbers[2]);
    compare_stacks(numbers[0]);
    return 0;
}
