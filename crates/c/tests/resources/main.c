// The effects and the batch where threads cannot start, where memory runs out, and in a forked child.
// Each case has a process of its own, as the pool of threads starts once.

#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>
#include <rasterbob.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define CHECK(condition) ((condition) ? (void)0 : (fprintf(stderr, "line %d: %s\n", __LINE__, #condition), _exit(1)))

// Large enough for both effects to want threads.
enum { WIDTH = 1024, HEIGHT = 520, UNTOUCHED = 77 };
typedef enum { ANIS, VORTEX, EFFECTS } effect;

static uint8_t texels[256][256], frame[HEIGHT][WIDTH];

static struct {
    uint8_t expected[EFFECTS][HEIGHT][WIDTH];
    int drawn, refused;
} *shared;

// ---- The system's limits ----

static int threads_left = 1000, threads_started;

// The library finds this before the C library's. A real limit would not hold for root.
int pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*start)(void *), void *argument) {
    int (*create)(pthread_t *, const pthread_attr_t *, void *(*)(void *), void *);
    *(void **)&create = dlsym(RTLD_NEXT, "pthread_create");
    if (threads_left == 0) return EAGAIN;
    threads_left--, threads_started++;
    return create(thread, attributes, start, argument);
}

static void limit_memory(rlim_t bytes) {
    struct rlimit limit;
    CHECK(getrlimit(RLIMIT_AS, &limit) == 0);
    limit.rlim_cur = bytes < limit.rlim_max ? bytes : limit.rlim_max;
    CHECK(setrlimit(RLIMIT_AS, &limit) == 0);
}

static void grow_stack(void) {
    volatile char stack[256 << 10];
    for (size_t i = 0; i < sizeof stack; i += 512) stack[i] = 0;
}

// Takes all of the heap, and then lets the process map so much more.
static void leave_memory(int kibibytes) {
    grow_stack();
    rlim_t pages;
    FILE *sizes = fopen("/proc/self/statm", "r");
    CHECK(sizes && fscanf(sizes, "%lu", &pages) == 1);
    fclose(sizes);
    rlim_t used = pages * (rlim_t)sysconf(_SC_PAGESIZE);
    limit_memory(used);
    static void *volatile taken;
    for (size_t size = 1 << 20; size > 0; size -= size > 1024 ? size / 2 : 8)
        while ((taken = malloc(size))) {}
    limit_memory(used + 1024 * (rlim_t)kibibytes);
}

// ---- Drawing ----

static rasterbob_status call(effect which) {
    rasterbob_view source = {sizeof source, RASTERBOB_FORMAT_INDEXED8, texels, 256, 256, 256, 0, 0, NULL};
    rasterbob_view target = {sizeof target, RASTERBOB_FORMAT_INDEXED8, frame, WIDTH, WIDTH, HEIGHT, 0, 0, NULL};
    rasterbob_vortex swirl = {sizeof swirl, 0, {0, 0, WIDTH, HEIGHT}, {0.5f, 0.5f}, 0.4f, 30};
    memset(frame, UNTOUCHED, sizeof frame);
    return which == ANIS ? rasterbob_draw_anis(&target, &source, 300, 200, 5, 9)
                         : rasterbob_draw_vortex(&target, &source, NULL, &swirl);
}

static bool is_right(effect which) { return !memcmp(frame, shared->expected[which], sizeof frame); }

static void draw_both(int unused) {
    (void)unused;
    for (effect which = ANIS; which < EFFECTS; which++) CHECK(call(which) == RASTERBOB_OK && is_right(which));
}

#define RUN(test, argument) run(test, argument, #test)
static void run(void (*test)(int), int argument, const char *name) {
    pid_t child = fork();
    if (child == 0) {
        alarm(60);
        test(argument);
        _exit(0);
    }
    int status = -1;
    if (child > 0 && waitpid(child, &status, 0) == child && status == 0) return;
    fprintf(stderr, "FAILED %s(%d), with status %#x\n", name, argument, (unsigned)status);
    _exit(1);
}

// ---- Cases ----

// The tests of the interface hold these pictures to their formulas.
static void with_plenty(int threads) {
    for (effect which = ANIS; which < EFFECTS; which++) {
        CHECK(call(which) == RASTERBOB_OK);
        memcpy(shared->expected[which], frame, sizeof frame);
    }
    CHECK(threads_started == threads);
}

static void with_few_threads(int count) {
    threads_left = count;
    draw_both(0);
    draw_both(0);
}

// Children of children too.
static void forking(int generations) {
    draw_both(0);
    if (generations > 0) RUN(forking, generations - 1);
    draw_both(0);
}

static void with_little_memory(int kibibytes) {
    leave_memory(kibibytes);
    rasterbob_status status = call(ANIS);
    if (status == RASTERBOB_OK) {
        CHECK(is_right(ANIS));
        shared->drawn++;
    } else {
        CHECK(status == RASTERBOB_OUT_OF_MEMORY);
        CHECK(frame[0][0] == UNTOUCHED && !memcmp(frame, (uint8_t *)frame + 1, sizeof frame - 1));
        shared->refused++;
    }
    CHECK(call(VORTEX) == RASTERBOB_OK && is_right(VORTEX));
    limit_memory(RLIM_INFINITY);
    draw_both(0);
}

// It records until it is refused, and can still draw what it has.
static void batch_with_little_memory(int kibibytes) {
    rasterbob_view target = {sizeof target, RASTERBOB_FORMAT_INDEXED8, frame, WIDTH, WIDTH, HEIGHT, 0, 0, NULL};
    rasterbob_view recorder = target;
    leave_memory(kibibytes);
    rasterbob_batch *batch = rasterbob_batch_new();
    if (!batch) return;
    rasterbob_status status = rasterbob_batch_begin(batch, &target, &recorder);
    bool has_begun = status == RASTERBOB_OK;
    int count = 0;
    for (; status == RASTERBOB_OK; count++) {
        rasterbob_point corners[] = {{0, 0}, {9, 0}, {0, 9}};
        rasterbob_shape shape = {.struct_size = sizeof shape, .figure = RASTERBOB_FIGURE_POLYGON, .points = corners, .point_count = 3};
        status = rasterbob_fill_shape(&recorder, &shape, count & 255, RASTERBOB_BLEND_OVER);
    }
    CHECK(status == RASTERBOB_OUT_OF_MEMORY);
    if (has_begun) CHECK(rasterbob_batch_render(batch) == RASTERBOB_OK && frame[1][1] == ((count - 2) & 255));
    rasterbob_batch_free(batch);
}

static void with_little_memory_later(int kibibytes) {
    CHECK(call(VORTEX) == RASTERBOB_OK);
    with_little_memory(kibibytes);
}

int main(void) {
    shared = mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    CHECK(shared != MAP_FAILED && setenv("RAYON_NUM_THREADS", "2", 1) == 0);
    for (int i = 0; i < 65536; i++) texels[i / 256][i % 256] = (uint8_t)(i ^ i / 256);

    RUN(with_plenty, 2);
    RUN(with_few_threads, 0);
    RUN(with_few_threads, 1);
    RUN(forking, 2);
    // From nothing, past each of the table's parts, to room for the threads' stacks.
    for (int kibibytes = 0; kibibytes < 12 << 10; kibibytes += kibibytes < 3 << 10 ? 100 : 500) {
        RUN(with_little_memory, kibibytes);
        RUN(with_little_memory_later, kibibytes);
    }
    for (int kibibytes = 0; kibibytes < 64 << 10; kibibytes = 2 * kibibytes + 100) RUN(batch_with_little_memory, kibibytes);
    CHECK(shared->drawn > 0 && shared->refused > 0);
    printf("The effects, short of memory: %d drawn, %d refused\n", shared->drawn, shared->refused);
    return 0;
}
