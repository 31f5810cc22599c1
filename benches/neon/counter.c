// A plug-in for qemu that counts the guest's instructions, in a file that clock.c maps too.

#include <stddef.h>

#include "count.h"

// Version 1 of qemu's interface, which Debian 12 has, though not its header.
struct block;
size_t qemu_plugin_tb_n_insns(const struct block *block);
void qemu_plugin_register_vcpu_tb_exec_inline(struct block *block, int operation, void *sum, uint64_t addend);
void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t id, void (*translated)(uint64_t, struct block *));
enum { ADD_U64 };
int qemu_plugin_version = 1;

static uint64_t *count;

static void count_runs_of(uint64_t id, struct block *block) {
    (void)id;
    qemu_plugin_register_vcpu_tb_exec_inline(block, ADD_U64, count, qemu_plugin_tb_n_insns(block));
}

int qemu_plugin_install(uint64_t id) {
    count = map_count();
    qemu_plugin_register_vcpu_tb_trans_cb(id, count_runs_of);
    return 0;
}
