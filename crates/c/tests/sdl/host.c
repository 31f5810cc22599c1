// Runs a module as an interpreter would, so that the SDL which it brings is not in the global scope.

#include <dlfcn.h>

int main(int count, char **words) {
    void *module = count == 2 ? dlopen(words[1], RTLD_NOW | RTLD_LOCAL) : 0;
    return module ? (__extension__(int (*)(void)) dlsym(module, "main"))() : 2;
}
