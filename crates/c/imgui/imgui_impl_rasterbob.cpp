// Dear ImGui: a renderer back end that draws on the CPU, with rasterbob. MIT OR Apache-2.0.

#include "imgui_impl_rasterbob.h"

#if IM_COL32_R_SHIFT != 0
#error "rasterbob reads a vertex's colour as bytes red, green, blue and alpha"
#endif

// All that the back end keeps is its view of the font atlas.
static rasterbob_view* FontView() {
    return static_cast<rasterbob_view*>(ImGui::GetIO().BackendRendererUserData);
}

bool ImGui_ImplRasterbob_Init() {
    ImGuiIO& io = ImGui::GetIO();
    IM_ASSERT(!FontView() && "A renderer back end is already initialised");
    io.BackendRendererUserData = IM_NEW(rasterbob_view)();
    io.BackendRendererName = "imgui_impl_rasterbob";
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    return true;
}

void ImGui_ImplRasterbob_Shutdown() {
    ImGuiIO& io = ImGui::GetIO();
    IM_DELETE(FontView());
    io.Fonts->SetTexID(nullptr);
    io.BackendRendererUserData = nullptr;
    io.BackendRendererName = nullptr;
    io.BackendFlags &= ~ImGuiBackendFlags_RendererHasVtxOffset;
}

void ImGui_ImplRasterbob_NewFrame() {
    IM_ASSERT(FontView() && "Call ImGui_ImplRasterbob_Init() first");
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    unsigned char* pixels;
    int width, height, size;
    if (!atlas.IsBuilt()) atlas.Build();
    if (atlas.TexPixelsUseColors || !atlas.TexPixelsAlpha8) atlas.GetTexDataAsRGBA32(&pixels, &width, &height, &size);
    else atlas.GetTexDataAsAlpha8(&pixels, &width, &height, &size);
    rasterbob_format format = size == 1 ? RASTERBOB_FORMAT_COVERAGE8 : RASTERBOB_FORMAT_RGBA8888;
    *FontView() = {sizeof(rasterbob_view), format, pixels, width * size, width, height, 0, 0, nullptr};
    atlas.SetTexID(FontView());
}

static int32_t PixelOf(float place) {
    return static_cast<int32_t>(place < 0 ? 0 : place < 1e9f ? place : 1e9f);
}

static rasterbob_status DrawCommand(const ImDrawList& list, const ImDrawCmd& command,
                                    const rasterbob_transform& to_pixels, rasterbob_view target) {
    const ImVec4& clip = command.ClipRect;
    int32_t left = PixelOf(clip.x * to_pixels.x_axis.x + to_pixels.origin.x);
    int32_t top = PixelOf(clip.y * to_pixels.y_axis.y + to_pixels.origin.y);
    int32_t right = PixelOf(clip.z * to_pixels.x_axis.x + to_pixels.origin.x);
    int32_t bottom = PixelOf(clip.w * to_pixels.y_axis.y + to_pixels.origin.y);
    rasterbob_status status = rasterbob_clip(&target, {left, top, right - left, bottom - top});
    if (status != RASTERBOB_OK) return status;

    rasterbob_look look = {};
    look.struct_size = sizeof look;
    look.filter = RASTERBOB_FILTER_BILINEAR;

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
    mesh.transform = &to_pixels;
    return rasterbob_draw_mesh(&target, static_cast<const rasterbob_view*>(command.GetTexID()), &look, &mesh);
}

rasterbob_status ImGui_ImplRasterbob_RenderDrawData(ImDrawData* draw_data, const rasterbob_view* target) {
    if (!draw_data || !target) return RASTERBOB_NULL_POINTER;
    ImVec2 scale = draw_data->FramebufferScale, corner = draw_data->DisplayPos;
    rasterbob_transform to_pixels = {{scale.x, 0}, {0, scale.y}, {-corner.x * scale.x, -corner.y * scale.y}};
    rasterbob_status first_failure = RASTERBOB_OK;
    for (int n = 0; n < draw_data->CmdListsCount; n++) {
        const ImDrawList* list = draw_data->CmdLists[n];
        for (const ImDrawCmd& command : list->CmdBuffer) {
            if (!command.UserCallback) {
                rasterbob_status status = DrawCommand(*list, command, to_pixels, *target);
                if (first_failure == RASTERBOB_OK) first_failure = status;
            } else if (command.UserCallback != ImDrawCallback_ResetRenderState) {
                command.UserCallback(list, &command);
            }
        }
    }
    return first_failure;
}
