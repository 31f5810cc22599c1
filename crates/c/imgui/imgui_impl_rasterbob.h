// Dear ImGui: a renderer back end that draws on the CPU, with rasterbob. MIT OR Apache-2.0.
// Use it with any platform back end.
//
// Implemented features:
//  [X] Renderer: User textures. An ImTextureID is a `const rasterbob_view*` in any colour format.
//  [X] Renderer: Large meshes (64k+ vertices) with 16-bit indices.

#pragma once
#include <imgui.h>
#include <rasterbob.h>

IMGUI_IMPL_API bool ImGui_ImplRasterbob_Init();
IMGUI_IMPL_API void ImGui_ImplRasterbob_Shutdown();

// Follows the font atlas, which is drawn from where it lies: do not call ClearTexData() on it.
IMGUI_IMPL_API void ImGui_ImplRasterbob_NewFrame();

// Draws over what the target holds, whose pixel (0, 0) is the display's top left. A target may be
// a strip of that, with its own `y`. It returns the first failure, and draws all that it can.
IMGUI_IMPL_API rasterbob_status ImGui_ImplRasterbob_RenderDrawData(ImDrawData* draw_data,
                                                                   const rasterbob_view* target);
