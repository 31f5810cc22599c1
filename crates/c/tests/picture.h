// Pictures from two renderers: comparing and saving them.
#ifndef PICTURE_H
#define PICTURE_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    int width, height;
    uint32_t *pixels; // 0xAARRGGBB
} picture;

// How far a channel may differ: by some levels of 255, and by as much as it would if an edge of the
// reference moved by a fraction of a pixel.
typedef struct {
    int levels;
    double shift;
} tolerance;

typedef struct {
    int strays;  // pixels beyond the tolerance
    double mean; // in levels
} difference;

static inline int larger(int one, int other) { return one > other ? one : other; }
static inline int smaller(int one, int other) { return one < other ? one : other; }

static inline int level_at(picture of, int x, int y, int channel) {
    x = larger(0, smaller(x, of.width - 1));
    y = larger(0, smaller(y, of.height - 1));
    return (int)(of.pixels[y * of.width + x] >> 8 * channel & 255);
}

// The range of the 3x3 pixels round a place.
static inline int contrast_at(picture of, int x, int y, int channel) {
    int least = 255, most = 0;
    for (int i = 0; i < 9; i++) {
        int level = level_at(of, x - 1 + i % 3, y - 1 + i / 3, channel);
        least = smaller(least, level);
        most = larger(most, level);
    }
    return most - least;
}

static inline difference compare(picture reference, picture tried, tolerance allowed) {
    difference found = {0, 0};
    for (int i = 0; i < tried.width * tried.height; i++) {
        if (reference.pixels[i] == tried.pixels[i]) continue;
        bool is_stray = false;
        for (int channel = 0, x = i % tried.width, y = i / tried.width; channel < 4; channel++) {
            int apart = abs(level_at(reference, x, y, channel) - level_at(tried, x, y, channel));
            found.mean += apart / (3.0 * tried.width * tried.height);
            if (apart > allowed.levels)
                is_stray |= apart > allowed.levels + allowed.shift * contrast_at(reference, x, y, channel);
        }
        found.strays += is_stray;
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
