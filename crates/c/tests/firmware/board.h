// What draws.c needs of the machine that it runs on.
#ifndef BOARD_H
#define BOARD_H

#include <stddef.h>

// Writes to standard output.
void send(const void *bytes, size_t count);

#endif
