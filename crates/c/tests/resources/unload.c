// A plug-in's host may close the library while the pool's threads are still in its code.

#define _GNU_SOURCE
#include <dlfcn.h>
#include <rasterbob.h>
#include <unistd.h>

int main(int count, char **words) {
    static uint8_t texel, frame[1024][1024];
    rasterbob_view source = {sizeof source, RASTERBOB_FORMAT_INDEXED8, &texel, 1, 1, 1, 0, 0, NULL};
    rasterbob_view target = {sizeof target, RASTERBOB_FORMAT_INDEXED8, frame, 1024, 1024, 1024, 0, 0, NULL};
    rasterbob_vortex swirl = {sizeof swirl, 0, {0, 0, 1024, 1024}, {0.5f, 0.5f}, 0.4f, 30};

    void *library = count == 2 ? dlopen(words[1], RTLD_NOW) : NULL;
    __typeof__(rasterbob_draw_vortex) *draw;
    if (!library || !(*(void **)&draw = dlsym(library, "rasterbob_draw_vortex"))) return 1;
    if (draw(&target, &source, NULL, &swirl) != RASTERBOB_OK || dlclose(library)) return 1;
    usleep(50000);
    return !dlopen(words[1], RTLD_NOW | RTLD_NOLOAD);
}
