// Dear ImGui: a renderer back end that draws on the CPU, with rasterbob. MIT OR Apache-2.0.
// Use it with any platform back end, and with Dear ImGui 1.92.8 or later, docking or not.
//
// Implemented features:
//  [X] Renderer: User textures. An ImTextureID is the address of a rasterbob_view in any colour format.
//  [X] Renderer: Large meshes (64k+ vertices) with 16-bit indices (ImGuiBackendFlags_RendererHasVtxOffset).
//  [X] Renderer: Dynamic textures (ImGuiBackendFlags_RendererHasTextures), which are read where they lie.
//  [X] Renderer: Draw callbacks, the standard ones for samplers, and ImGui_ImplRasterbob_GetRenderState().
// Left to the program:
//  [ ] Renderer: Multi-viewports. Any viewport's DrawData can be drawn, but only the program has its pixels.

#pragma once
#include <imgui.h>
#ifndef IMGUI_DISABLE
#include <rasterbob.h>

#if IMGUI_VERSION_NUM < 19280
#error "imgui_impl_rasterbob needs Dear ImGui 1.92.8 or later"
#endif

IMGUI_IMPL_API bool ImGui_ImplRasterbob_Init();
IMGUI_IMPL_API void ImGui_ImplRasterbob_Shutdown();
IMGUI_IMPL_API void ImGui_ImplRasterbob_NewFrame();

// Draws over what the target holds, whose pixel (0, 0) is the display's top left. A target may be
// a strip of that, with its own `y`. It returns the first failure, and draws all that it can.
IMGUI_IMPL_API rasterbob_status ImGui_ImplRasterbob_RenderDrawData(ImDrawData* draw_data,
                                                                   const rasterbob_view* target);

// Answers a texture's request. Only a program that sets ImDrawData::Textures to null need call it.
IMGUI_IMPL_API void ImGui_ImplRasterbob_UpdateTexture(ImTextureData* texture);

// For ImGui::Image(). The view and its pixels must last until the frame is drawn.
inline ImTextureID ImGui_ImplRasterbob_TextureID(const rasterbob_view* view) {
    return (ImTextureID)reinterpret_cast<uintptr_t>(view);
}

struct ImGui_ImplRasterbob_RenderState {
    // The target, narrowed to the command's clip rectangle, for a callback to draw on.
    rasterbob_view Target;
    // From Dear ImGui's coordinates to the target's.
    rasterbob_transform ToPixels;
    // How later commands are drawn. A callback may change it, until DrawCallback_ResetRenderState.
    rasterbob_look Look;
};

// Null, except within a draw callback.
IMGUI_IMPL_API ImGui_ImplRasterbob_RenderState* ImGui_ImplRasterbob_GetRenderState();

#endif
