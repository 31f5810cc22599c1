// The C++ lines of release 647c24a's docs/embedding.md, word for word. They are only compiled.

#include "imgui_impl_rasterbob.h"

void Show(rasterbob_view screen) {
    ImGui_ImplRasterbob_Init();        // once
    ImGui_ImplRasterbob_NewFrame();    // before ImGui::NewFrame()
    ImGui_ImplRasterbob_RenderDrawData(ImGui::GetDrawData(), &screen);
}
