// What the demo window does not use, against pixels that are known beforehand.

#include <algorithm>
#include <functional>

#include "frame.h"

static Frame Drawn(const std::function<void(ImDrawList&)>& add) {
    ImGui_ImplRasterbob_NewFrame();
    ImGui::NewFrame();
    add(*ImGui::GetBackgroundDrawList());
    ImGui::Render();
    ImDrawData* data = ImGui::GetDrawData();
    Frame frame(int(data->DisplaySize.x * data->FramebufferScale.x), int(data->DisplaySize.y * data->FramebufferScale.y));
    DrawOurs(data, frame.View());
    return frame;
}

static long Count(const Frame& frame, uint32_t color) { return std::count(frame.pixels.begin(), frame.pixels.end(), color); }

// More vertices than 16 bits can name, on a display that is not at the origin.
static void CheckLargeMesh() {
    Context context;
    Drawn([](ImDrawList& list) {
        for (int i = 0; i < 200 * 100; i++) {
            ImVec2 at(float(30 + i % 200), float(40 + i / 200));
            list.AddRectFilled(at, {at.x + 1, at.y + 1}, IM_COL32(0, i / 200, i % 200, 255));
        }
        Require(list.CmdBuffer.back().VtxOffset > 0, "the mesh needs an offset");
    });
    ImGui::GetDrawData()->DisplayPos = {30, 40};
    Frame frame(200, 100);
    DrawOurs(ImGui::GetDrawData(), frame.View());
    for (uint32_t i = 0; i < 200 * 100; i++) Require(frame.pixels[i] == (i / 200 << 8 | i % 200), "a large mesh is drawn");
}

static void CheckCallbacks() {
    Context context;
    ImGui::GetIO().DisplayFramebufferScale = {2, 2};
    Frame texture(2, 1);
    texture.pixels = {0x000000, 0x0000f0};
    rasterbob_view view = texture.View();
    const ImGuiPlatformIO& platform = ImGui::GetPlatformIO();
    Frame frame = Drawn([&](ImDrawList& list) {
        float y = 0;
        auto add_row_after = [&](ImDrawCallback callback) {
            list.AddCallback(callback, nullptr);
            list.AddImage(ImGui_ImplRasterbob_TextureID(&view), {0, y}, {4, y + 1});
            y++;
        };
        add_row_after(platform.DrawCallback_SetSamplerNearest);
        add_row_after(platform.DrawCallback_SetSamplerLinear);
        add_row_after([](const ImDrawList*, const ImDrawCmd*) {
            ImGui_ImplRasterbob_GetRenderState()->Look.blend = RASTERBOB_BLEND_ADD;
        });
        add_row_after(platform.DrawCallback_ResetRenderState);
        add_row_after(platform.DrawCallback_SetSamplerNearest);
        add_row_after(ImDrawCallback_ResetRenderState);

        rasterbob_color green = 0xff00ff00;
        list.PushClipRect({10, 20}, {15, 27});
        list.AddCallback(
            [](const ImDrawList*, const ImDrawCmd* command) {
                rasterbob_fill(&ImGui_ImplRasterbob_GetRenderState()->Target, {0, 0, 999, 999},
                               *static_cast<rasterbob_color*>(command->UserCallbackData), RASTERBOB_BLEND_OVER);
            },
            &green, sizeof green);
        list.PopClipRect();
    });
    // The fourth of eight pixels lies 3/8 of the way from one texel's centre to the next.
    const uint32_t filtered = 0xf0 * 3 / 8, rows[] = {0, filtered, background + filtered, filtered, 0, filtered};
    for (int y = 0; y < 6; y++) Require(frame.At(3, 2 * y) == rows[y], "callbacks set the sampler and the look");
    Require(Count(frame, 0x00ff00) == 10 * 14 && frame.At(20, 40) == 0x00ff00, "a callback draws within its scaled clip");
    Require(!ImGui_ImplRasterbob_GetRenderState(), "the state is gone after the frame");
}

static void PaintRect(ImFontAtlas& atlas, ImFontAtlasRectId id, ImU32 color) {
    ImFontAtlasRect rect;
    atlas.GetCustomRect(id, &rect);
    for (int y = 0; y < rect.h; y++)
        std::fill_n(static_cast<ImU32*>(atlas.TexData->GetPixelsAt(rect.x, rect.y + y)), rect.w, color);
}

// Icons of the program's own in the font atlas, which does not know that it has colours, and then grows.
static void CheckIcons() {
    Context context;
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    ImFont* font = atlas.AddFontDefault();
    ImFontAtlasRectId glyph = atlas.AddCustomRectFontGlyph(font, 'a', 13, 13, 14), icon = ImFontAtlasRectId_Invalid;
    PaintRect(atlas, glyph, IM_COL32(255, 0, 0, 255));
    int first_area = atlas.TexData->Width * atlas.TexData->Height;
    for (int round = 0; round < 6; round++) {
        Frame frame = Drawn([&](ImDrawList& list) {
            if (round == 1) PaintRect(atlas, icon = atlas.AddCustomRect(9, 7), IM_COL32(0, 255, 0, 255));
            list.AddText({5, 5}, IM_COL32_WHITE, "a");
            if (round == 2) list.AddText(font, 200, {50, 0}, IM_COL32_BLACK, "BCDEFGHIJKLMNOPQ");
            if (round == 2) atlas.AddCustomRect(600, 600);
            ImFontAtlasRect rect;
            if (round > 0 && atlas.GetCustomRect(icon, &rect)) list.AddImage(atlas.TexRef, {5, 30}, {14, 37}, rect.uv0, rect.uv1);
        });
        Require(Count(frame, 0xff0000) == 13 * 13, "a coloured glyph is drawn");
        Require(Count(frame, 0x00ff00) == (round > 0 ? 9 * 7 : 0), "a coloured rectangle is drawn");
        Require((Count(frame, 0x000000) > 1000) == (round == 2), "glyphs that are new in a frame are drawn");
    }
    Require(atlas.TexData->Width * atlas.TexData->Height > first_area, "the atlas has grown");
    Require(ImGui::GetPlatformIO().Textures.Size == 1, "the outgrown textures are gone");
}

static Frame Text(ImTextureFormat format, bool restarts) {
    Context context;
    ImGui::GetIO().Fonts->TexDesiredFormat = format;
    auto add = [](ImDrawList& list) { list.AddText(nullptr, 30, {5, 5}, IM_COL32(255, 200, 0, 255), "Quartz jock"); };
    if (restarts) {
        Drawn(add);
        ImGui_ImplRasterbob_Shutdown();
        ImGui_ImplRasterbob_Init();
    }
    return Drawn(add);
}

static void CheckAtlases() {
    Frame usual = Text(ImTextureFormat_RGBA32, false), coverage = Text(ImTextureFormat_Alpha8, false);
    Require(Count(usual, background) < 300 * 200 - 300, "text is drawn");
    Require(compare(usual.Opaque(), coverage.Opaque(), {1, 0}).strays == 0, "an atlas of coverage draws alike");
    Require(usual.pixels == Text(ImTextureFormat_RGBA32, true).pixels, "the back end can start again");
}

static void CheckFailures() {
    Context context;
    rasterbob_view broken = {};
    ImGui::NewFrame();
    ImGui::GetBackgroundDrawList()->AddImage(ImGui_ImplRasterbob_TextureID(&broken), {0, 0}, {9, 9});
    ImGui::GetBackgroundDrawList()->AddRectFilled({0, 0}, {2, 3}, IM_COL32(0, 0, 255, 255));
    ImGui::Render();
    Frame frame(9, 9);
    rasterbob_view target = frame.View();
    Require(ImGui_ImplRasterbob_RenderDrawData(ImGui::GetDrawData(), &target) == RASTERBOB_BAD_STRUCT_SIZE &&
                Count(frame, 0x0000ff) == 6,
            "a bad texture is reported, and the rest is drawn");
}

#ifdef IMGUI_HAS_VIEWPORT
// A window outside the main one, as the manual says to draw it, on a platform that shows nothing.
static void CheckViewports() {
    Context context;
    ImGuiIO& io = ImGui::GetIO();
    io.ConfigFlags |= ImGuiConfigFlags_ViewportsEnable;
    io.BackendFlags |= ImGuiBackendFlags_PlatformHasViewports | ImGuiBackendFlags_RendererHasViewports;
    ImGuiPlatformIO& platform = ImGui::GetPlatformIO();
    platform.Platform_CreateWindow = platform.Platform_DestroyWindow = platform.Platform_ShowWindow = [](ImGuiViewport*) {};
    platform.Platform_SetWindowPos = platform.Platform_SetWindowSize = [](ImGuiViewport*, ImVec2) {};
    platform.Platform_SetWindowTitle = [](ImGuiViewport*, const char*) {};
    platform.Platform_GetWindowPos = [](ImGuiViewport* viewport) { return viewport->Pos; };
    platform.Platform_GetWindowSize = [](ImGuiViewport* viewport) { return viewport->Size; };
    platform.Monitors.push_back(ImGuiPlatformMonitor());
    platform.Monitors[0].MainSize = platform.Monitors[0].WorkSize = {2000, 2000};
    ImGui::GetMainViewport()->PlatformHandle = &context;
    for (int round = 0; round < 3; round++) {
        Drawn([](ImDrawList&) {
            ImGui::SetNextWindowPos({700, 500});
            ImGui::SetNextWindowSize({100, 80});
            ImGui::Begin("Outside");
            ImGui::GetWindowDrawList()->AddRectFilled({720, 540}, {730, 545}, IM_COL32(255, 0, 0, 255));
            ImGui::End();
        });
        ImGui::UpdatePlatformWindows();
    }
    Require(platform.Viewports.Size == 2, "the window has a viewport of its own");
    Frame frame(100, 80);
    DrawOurs(platform.Viewports[1]->DrawData, frame.View());
    Require(Count(frame, 0xff0000) == 50 && frame.At(20, 40) == 0xff0000, "another viewport is drawn");
    ImGui::DestroyPlatformWindows();
}
#endif

void CheckFeatures() {
    static int allocations;
    ImGui::SetAllocatorFunctions([](size_t size, void*) { return allocations++, malloc(size); },
                                 [](void* memory, void*) { allocations -= memory != nullptr, free(memory); });
    CheckLargeMesh();
    CheckCallbacks();
    CheckIcons();
    CheckAtlases();
    CheckFailures();
#ifdef IMGUI_HAS_VIEWPORT
    CheckViewports();
#endif
    Require(allocations == 0, "all memory is freed");
}
