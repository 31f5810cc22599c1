// The count of instructions, which qemu and its guest share through the file that $INSTRUCTION_COUNT names.
#ifndef COUNT_H
#define COUNT_H

#include <fcntl.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

static inline uint64_t *map_count(void) {
    const char *path = getenv("INSTRUCTION_COUNT");
    void *count = mmap(NULL, sizeof(uint64_t), PROT_READ | PROT_WRITE, MAP_SHARED, path ? open(path, O_RDWR) : -1, 0);
    if (count == MAP_FAILED) {
        perror("INSTRUCTION_COUNT");
        exit(1);
    }
    return count;
}

#endif
