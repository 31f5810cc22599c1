// What the tests of the back end share.
#pragma once
#include <vector>

#include "../picture.h"
#include "imgui_impl_rasterbob.h"

inline void Require(bool holds, const char* what) {
    if (holds) return;
    fprintf(stderr, "FAILED: %s\n", what);
    exit(1);
}

struct Frame {
    int width, height;
    std::vector<uint32_t> pixels;

    Frame(int columns, int rows) : width(columns), height(rows), pixels(size_t(columns * rows)) {}

    rasterbob_view View(rasterbob_format format = RASTERBOB_FORMAT_XRGB8888) {
        return {sizeof(rasterbob_view), format, pixels.data(), 4 * width, width, height, 0, 0, nullptr};
    }

    uint32_t At(int x, int y) const { return pixels[size_t(y * width + x)]; }

    picture Opaque() {
        for (uint32_t& pixel : pixels) pixel &= 0xffffff;
        return {width, height, pixels.data()};
    }
};

const uint32_t background = 0x336699;

inline void DrawOurs(ImDrawData* data, rasterbob_view target) {
    rasterbob_fill(&target, {target.x, target.y, target.width, target.height}, 0xff000000 | background, RASTERBOB_BLEND_OVER);
    Require(ImGui_ImplRasterbob_RenderDrawData(data, &target) == RASTERBOB_OK, "the back end draws");
}

// A fresh context with a back end, which is current while it lives.
class Context {
    void (*shutdown)();

public:
    explicit Context(bool (*init)() = ImGui_ImplRasterbob_Init, void (*its_shutdown)() = ImGui_ImplRasterbob_Shutdown)
        : shutdown(its_shutdown) {
        ImGui::CreateContext();
        ImGui::GetIO().IniFilename = nullptr;
        ImGui::GetIO().DisplaySize = {300, 200};
        init();
    }

    ~Context() {
        shutdown();
        ImGui::DestroyContext();
    }
};

// Holds what the demo window does not use equal to pixels that are known beforehand.
void CheckFeatures();
