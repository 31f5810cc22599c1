#include <stdio.h>

#include "board.h"

void send(const void *bytes, size_t count) { fwrite(bytes, 1, count, stdout); }
