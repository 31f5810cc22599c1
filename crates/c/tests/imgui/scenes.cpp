#include "scenes.h"

#include "imgui_impl_rasterbob.h"

const std::vector<Scene> scenes = {
    {"closed", 1, {}},
    {"widgets", 1, {"Widgets", "Basic"}},
    {"plots", 1, {"Widgets", "Plots Widgets", "Color/Picker Widgets"}},
    {"tables", 1, {"Tables & Columns", "Borders, background", "Resizable, mixed", "Sorting"}},
    {"widgets-twice-as-large", 2, {"Widgets", "Basic"}},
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
    ImGui::SetNextWindowPos({20, 20});
    ImGui::SetNextWindowSize({610, 420});
    ImGui::Begin("Style");
    ImGui::ShowStyleEditor();
    ImGui::End();

    static float color[] = {0.2f, 0.6f, 0.9f, 0.7f};
    ImGui::SetNextWindowPos({60, 400});
    ImGui::SetNextWindowSize({560, 380});
    ImGui::Begin("Pictures");
    ImGui::Image(picture, {200, 200}, {0.1f, 0.1f}, {0.9f, 0.9f}, {1, 1, 0.5f, 0.8f});
    ImGui::SameLine();
    ImGui::ColorPicker4("##wheel", color, ImGuiColorEditFlags_PickerHueWheel);
    ImGui::End();
}

ImDrawData* LayOut(const Scene& scene, ImTextureID picture) {
    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = display_size;
    io.DisplayFramebufferScale = {scene.scale, scene.scale};
    // Windows and tables take a few frames to find their sizes.
    for (int frame = 0; frame < 4; frame++) {
        ImGui_ImplRasterbob_NewFrame();
        ImGui::NewFrame();
        ImGui::ShowDemoWindow();
        Open(scene);
        if (!scene.open_sections.empty()) ShowNeighbours(picture);
        ImGui::Render();
    }
    return ImGui::GetDrawData();
}
