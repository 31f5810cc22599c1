// Pictures from two renderers: comparing and saving them.
#ifndef PICTURE_H
#define PICTURE_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    int width, height;
    uint32_t *pixels; // 0xAARRGGBB
} picture;

// In levels of 255, over all four channels.
typedef struct {
    int most;    // between two pixels at one place
    int outside; // from a pixel to the range of the other's 3x3 pixels round it, either way about
    double mean;
} difference;

static inline int larger(int one, int other) { return one > other ? one : other; }
static inline int smaller(int one, int other) { return one < other ? one : other; }

static inline int level_at(picture of, int x, int y, int channel) {
    x = larger(0, smaller(x, of.width - 1));
    y = larger(0, smaller(y, of.height - 1));
    return (int)(of.pixels[y * of.width + x] >> 8 * channel & 255);
}

static inline int outside_range(int level, picture of, int x, int y, int channel) {
    int least = 255, most = 0;
    for (int i = 0; i < 9; i++) {
        int near = level_at(of, x - 1 + i % 3, y - 1 + i / 3, channel);
        least = smaller(least, near);
        most = larger(most, near);
    }
    return larger(least - level, level - most);
}

static inline difference compare(picture one, picture other) {
    difference found = {0, 0, 0};
    for (int i = 0; i < one.width * one.height; i++) {
        if (one.pixels[i] == other.pixels[i]) continue;
        for (int channel = 0, x = i % one.width, y = i / one.width; channel < 4; channel++) {
            int a = level_at(one, x, y, channel), b = level_at(other, x, y, channel);
            found.most = larger(found.most, abs(a - b));
            found.mean += abs(a - b) / (3.0 * one.width * one.height);
            if (abs(a - b) <= found.outside) continue;
            found.outside = larger(found.outside, outside_range(a, other, x, y, channel));
            found.outside = larger(found.outside, outside_range(b, one, x, y, channel));
        }
    }
    return found;
}

// So that two blank pictures do not pass for alike.
static inline int count_edges(picture of) {
    int count = 0;
    for (int i = 1; i < of.width * of.height; i++) count += of.pixels[i] != of.pixels[i - 1];
    return count;
}

static inline void save(picture saved, const char *folder, const char *name, const char *by) {
    char path[1024];
    snprintf(path, sizeof path, "%s/%s-%s.ppm", folder, name, by);
    FILE *file = fopen(path, "wb");
    if (!file) {
        perror(path);
        exit(1);
    }
    fprintf(file, "P6 %d %d 255\n", saved.width, saved.height);
    for (int i = 0; i < saved.width * saved.height; i++)
        for (int shift = 16; shift >= 0; shift -= 8) putc((int)(saved.pixels[i] >> shift & 255), file);
    fclose(file);
}

#endif
