// Dear ImGui: a renderer back end that draws on the CPU, with rasterbob. MIT OR Apache-2.0.

#include "imgui_impl_rasterbob.h"
#ifndef IMGUI_DISABLE

#if IM_COL32_R_SHIFT != 0
#error "rasterbob reads a vertex's colour as bytes red, green, blue and alpha"
#endif

static const ImGuiBackendFlags Abilities = ImGuiBackendFlags_RendererHasVtxOffset | ImGuiBackendFlags_RendererHasTextures;
// The largest power of two that a view allows.
static const int MaxSide = 16384;

ImGui_ImplRasterbob_RenderState* ImGui_ImplRasterbob_GetRenderState() {
    return static_cast<ImGui_ImplRasterbob_RenderState*>(ImGui::GetPlatformIO().Renderer_RenderState);
}

static void ResetRenderState(const ImDrawList*, const ImDrawCmd*) {
    rasterbob_look& look = ImGui_ImplRasterbob_GetRenderState()->Look;
    look = {};
    look.struct_size = sizeof look;
    look.filter = RASTERBOB_FILTER_BILINEAR;
}

template <rasterbob_filter Filter>
static void SetSampler(const ImDrawList*, const ImDrawCmd*) {
    ImGui_ImplRasterbob_GetRenderState()->Look.filter = Filter;
}

bool ImGui_ImplRasterbob_Init() {
    IMGUI_CHECKVERSION();
    ImGuiIO& io = ImGui::GetIO();
    IM_ASSERT(!io.BackendRendererName && "A renderer back end is already initialised");
    io.BackendRendererName = "imgui_impl_rasterbob";
    io.BackendFlags |= Abilities;

    ImGuiPlatformIO& platform = ImGui::GetPlatformIO();
    platform.Renderer_TextureMaxWidth = platform.Renderer_TextureMaxHeight = MaxSide;
    platform.DrawCallback_ResetRenderState = ResetRenderState;
    platform.DrawCallback_SetSamplerLinear = SetSampler<RASTERBOB_FILTER_BILINEAR>;
    platform.DrawCallback_SetSamplerNearest = SetSampler<RASTERBOB_FILTER_NEAREST>;
    return true;
}

void ImGui_ImplRasterbob_Shutdown() {
    ImGuiIO& io = ImGui::GetIO();
    IM_ASSERT(io.BackendRendererName && "No renderer back end is initialised");
    for (ImTextureData* texture : ImGui::GetPlatformIO().Textures) {
        // Contexts may share an atlas.
        if (texture->RefCount != 1) continue;
        texture->SetStatus(ImTextureStatus_WantDestroy);
        ImGui_ImplRasterbob_UpdateTexture(texture);
    }
    ImGui::GetPlatformIO().ClearRendererHandlers();
    io.BackendRendererName = nullptr;
    io.BackendFlags &= ~Abilities;
}

void ImGui_ImplRasterbob_NewFrame() {
    IM_ASSERT(ImGui::GetIO().BackendRendererName && "Call ImGui_ImplRasterbob_Init() first");
}

// All that the back end keeps is a view of each texture's own pixels, so there is nothing to upload.
void ImGui_ImplRasterbob_UpdateTexture(ImTextureData* texture) {
    rasterbob_view* view = static_cast<rasterbob_view*>(texture->BackendUserData);
    if (texture->Status == ImTextureStatus_Destroyed) return;
    if (texture->Status == ImTextureStatus_WantDestroy) {
        IM_DELETE(view);
        texture->BackendUserData = nullptr;
        texture->SetTexID(ImTextureID_Invalid);
        texture->SetStatus(ImTextureStatus_Destroyed);
        return;
    }
    if (!view) texture->BackendUserData = view = IM_NEW(rasterbob_view)();
    rasterbob_format format = texture->Format == ImTextureFormat_Alpha8 ? RASTERBOB_FORMAT_COVERAGE8 : RASTERBOB_FORMAT_RGBA8888;
    *view = {sizeof *view, format, texture->Pixels, texture->GetPitch(), texture->Width, texture->Height, 0, 0, nullptr};
    texture->SetTexID(ImGui_ImplRasterbob_TextureID(view));
    texture->SetStatus(ImTextureStatus_OK);
}

static int32_t PixelOf(float place) {
    return static_cast<int32_t>(place < 0 ? 0 : place < 1e9f ? place : 1e9f);
}

static rasterbob_rect ScissorOf(const ImVec4& clip, const rasterbob_transform& to_pixels) {
    int32_t left = PixelOf(clip.x * to_pixels.x_axis.x + to_pixels.origin.x);
    int32_t top = PixelOf(clip.y * to_pixels.y_axis.y + to_pixels.origin.y);
    int32_t right = PixelOf(clip.z * to_pixels.x_axis.x + to_pixels.origin.x);
    int32_t bottom = PixelOf(clip.w * to_pixels.y_axis.y + to_pixels.origin.y);
    return {left, top, right - left, bottom - top};
}

static rasterbob_status DrawTriangles(const ImDrawList& list, const ImDrawCmd& command,
                                      const ImGui_ImplRasterbob_RenderState& state) {
    rasterbob_mesh mesh = {};
    mesh.struct_size = sizeof mesh;
    mesh.flags = RASTERBOB_MESH_HAS_UV | RASTERBOB_MESH_HAS_COLOR;
    mesh.vertices = list.VtxBuffer.Data + command.VtxOffset;
    mesh.vertex_count = static_cast<size_t>(list.VtxBuffer.Size) - command.VtxOffset;
    mesh.vertex_size = sizeof(ImDrawVert);
    mesh.position_offset = offsetof(ImDrawVert, pos);
    mesh.uv_offset = offsetof(ImDrawVert, uv);
    mesh.color_offset = offsetof(ImDrawVert, col);
    mesh.indices = list.IdxBuffer.Data + command.IdxOffset;
    mesh.index_count = command.ElemCount;
    mesh.index_size = sizeof(ImDrawIdx);
    mesh.transform = &state.ToPixels;
    // A program may make ImTextureID a pointer or an integer.
    const rasterbob_view* texture = reinterpret_cast<const rasterbob_view*>((uintptr_t)command.GetTexID());
    return rasterbob_draw_mesh(&state.Target, texture, &state.Look, &mesh);
}

static rasterbob_status RunCommand(const ImDrawList& list, const ImDrawCmd& command, const rasterbob_view& target,
                                   ImGui_ImplRasterbob_RenderState& state) {
    state.Target = target;
    rasterbob_status status = rasterbob_clip(&state.Target, ScissorOf(command.ClipRect, state.ToPixels));
    if (status != RASTERBOB_OK) return status;
    if (!command.UserCallback) return DrawTriangles(list, command, state);
#ifdef ImDrawCallback_ResetRenderState
    // This older name is not a function's address.
    if (command.UserCallback == ImDrawCallback_ResetRenderState) return ResetRenderState(&list, &command), status;
#endif
    command.UserCallback(&list, &command);
    return status;
}

rasterbob_status ImGui_ImplRasterbob_RenderDrawData(ImDrawData* draw_data, const rasterbob_view* target) {
    if (!draw_data || !target) return RASTERBOB_NULL_POINTER;
    // Even one with no request may have lost its pixels.
    if (draw_data->Textures)
        for (ImTextureData* texture : *draw_data->Textures) ImGui_ImplRasterbob_UpdateTexture(texture);

    ImVec2 scale = draw_data->FramebufferScale, corner = draw_data->DisplayPos;
    ImGui_ImplRasterbob_RenderState state = {};
    state.ToPixels = {{scale.x, 0}, {0, scale.y}, {-corner.x * scale.x, -corner.y * scale.y}};
    void*& shown_state = ImGui::GetPlatformIO().Renderer_RenderState;
    // A callback may itself draw other data, into a texture.
    void* outer_state = shown_state;
    shown_state = &state;
    ResetRenderState(nullptr, nullptr);

    rasterbob_status first_failure = RASTERBOB_OK;
    for (const ImDrawList* list : draw_data->CmdLists)
        for (const ImDrawCmd& command : list->CmdBuffer) {
            rasterbob_status status = RunCommand(*list, command, *target, state);
            if (first_failure == RASTERBOB_OK) first_failure = status;
        }
    shown_state = outer_state;
    return first_failure;
}

#endif
