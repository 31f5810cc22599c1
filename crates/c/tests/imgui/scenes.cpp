#include "scenes.h"

#include <imgui_internal.h>

#include <cstring>

const std::vector<Scene> scenes = {
    {"closed", 1, {}},
    {"widgets", 1, {"Widgets", "Basic"}},
    {"plots", 1, {"Widgets", "Plotting", "Color/Picker Widgets"}},
    {"tables", 1, {"Tables & Columns", "Borders, background", "Resizable, mixed", "Sorting"}},
    {"widgets-twice-as-large", 2, {"Widgets", "Basic"}},
#ifdef IMGUI_HAS_DOCK
    {"docked", 1, {"Widgets", "Basic"}},
#endif
};

static void Open(const Scene& scene) {
    ImGui::Begin("Dear ImGui Demo");
    ImGuiStorage& state = *ImGui::GetStateStorage();
    state.Clear();
    for (const char* section : scene.open_sections) state.SetInt(ImGui::GetID(section), 1);
    ImGui::PushID("Tables");
    for (const char* section : scene.open_sections) state.SetInt(ImGui::GetID(section), 1);
    ImGui::PopID();
    ImGui::End();
}

static void ShowNeighbours(ImTextureID picture) {
    ImGui::SetNextWindowPos({20, 20}, ImGuiCond_FirstUseEver);
    ImGui::SetNextWindowSize({610, 420}, ImGuiCond_FirstUseEver);
    ImGui::Begin("Style");
    ImGui::ShowStyleEditor();
    ImGui::End();

    static float color[] = {0.2f, 0.6f, 0.9f, 0.7f};
    ImGui::SetNextWindowPos({60, 400}, ImGuiCond_FirstUseEver);
    ImGui::SetNextWindowSize({560, 380}, ImGuiCond_FirstUseEver);
    ImGui::Begin("Pictures");
    ImGui::ImageWithBg(picture, {200, 200}, {0.1f, 0.1f}, {0.9f, 0.9f}, {0, 0, 0, 0}, {1, 1, 0.5f, 0.8f});
    ImGui::SameLine();
    ImGui::ColorPicker4("##wheel", color, ImGuiColorEditFlags_PickerHueWheel);
    ImGui::End();
}

#ifdef IMGUI_HAS_DOCK
// The demo on the right, and its neighbours as tabs on the left.
static void Dock(bool is_first_frame) {
    ImGuiID space = ImGui::DockSpaceOverViewport(), left, right;
    if (!is_first_frame) return;
    ImGui::DockBuilderSplitNode(space, ImGuiDir_Left, 0.5f, &left, &right);
    ImGui::DockBuilderDockWindow("Dear ImGui Demo", right);
    ImGui::DockBuilderDockWindow("Style", left);
    ImGui::DockBuilderDockWindow("Pictures", left);
    ImGui::DockBuilderFinish(space);
}
#endif

ImDrawData* LayOut(const Scene& scene, ImTextureID picture) {
    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = display_size;
    io.DisplayFramebufferScale = {scene.scale, scene.scale};
    // Windows and tables take a few frames to find their sizes.
    for (int frame = 0; frame < 4; frame++) {
#ifdef IMGUI_HAS_DOCK
        bool docks = !strcmp(scene.name, "docked");
        if (docks) io.ConfigFlags |= ImGuiConfigFlags_DockingEnable;
        ImGui::NewFrame();
        if (docks) Dock(frame == 0);
#else
        ImGui::NewFrame();
#endif
        ImGui::ShowDemoWindow();
        Open(scene);
        if (!scene.open_sections.empty()) ShowNeighbours(picture);
        ImGui::Render();
    }
    return ImGui::GetDrawData();
}
