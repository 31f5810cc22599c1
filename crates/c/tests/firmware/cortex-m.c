// A Cortex-M with no start-up files, which talks to qemu through Arm's semihosting.

#include <stdint.h>

#include "board.h"

enum { OPEN = 1, PRINT = 4, WRITE = 5, EXIT = 0x18, FOR_WRITING = 4, SUCCESS = 0x20026, FAILURE = 0x20023 };

extern uint32_t statics_end[], stack_top[];
int main(void);

static uintptr_t output;

static uintptr_t ask(uintptr_t request, uintptr_t argument) {
    register uintptr_t r0 __asm__("r0") = request, r1 __asm__("r1") = argument;
    __asm__ volatile("bkpt 0xab" : "+r"(r0) : "r"(r1) : "memory");
    return r0;
}

void send(const void *bytes, size_t count) { ask(WRITE, (uintptr_t)(uintptr_t[]){output, (uintptr_t)bytes, count}); }

static void fail(void) { ask(EXIT, FAILURE); }

static void print_stack(uintptr_t bytes) {
    char line[] = "stack: 00000 bytes\n";
    for (char *digit = line + 11; digit > line + 6; digit--, bytes /= 10) *digit = bytes ? (char)('0' + bytes % 10) : ' ';
    ask(PRINT, (uintptr_t)line);
}

static void start(void) {
#ifdef __ARM_FP
    *(volatile uint32_t *)0xe000ed88 |= 0xf << 20; // turns the floating-point unit on
#endif
    // Memory starts as zeros under qemu, so what is still zero of the stack was never used.
    output = ask(OPEN, (uintptr_t)(uintptr_t[]){(uintptr_t)":tt", FOR_WRITING, 3});
    if (main() != 0) fail();
    const volatile uint32_t *deepest = statics_end;
    while (!*deepest) deepest++;
    print_stack((uintptr_t)stack_top - (uintptr_t)deepest);
    ask(EXIT, deepest > statics_end + 64 ? SUCCESS : FAILURE);
}

__attribute__((section(".vectors"), used)) static const struct {
    uint32_t *stack;
    void (*reset)(void), (*unmaskable)(void), (*fault)(void);
} vectors = {stack_top, start, fail, fail};
