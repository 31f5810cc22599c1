// Frames of Dear ImGui's demo window.
#pragma once
#include <imgui.h>

#include <vector>

struct Scene {
    const char* name;
    float scale;
    std::vector<const char*> open_sections;
};

extern const std::vector<Scene> scenes;
const ImVec2 display_size(1280, 800);

// `picture` is shown in a window of its own. The result lasts until the next frame.
ImDrawData* LayOut(const Scene& scene, ImTextureID picture);
