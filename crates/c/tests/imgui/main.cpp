// imgui_impl_rasterbob beside Dear ImGui's own OpenGL back end on Mesa's llvmpipe.

#include <GL/osmesa.h>
#include <imgui.h>
// This one needs imgui.h first.
#include <backends/imgui_impl_opengl2.h>

#include <algorithm>
#include <chrono>
#include <cstring>
#include <functional>

#include "../picture.h"
#include "imgui_impl_rasterbob.h"
#include "scenes.h"

static void Require(bool holds, const char* what) {
    if (holds) return;
    fprintf(stderr, "FAILED: %s\n", what);
    exit(1);
}

struct Frame {
    int width, height;
    std::vector<uint32_t> pixels;

    Frame(int columns, int rows) : width(columns), height(rows), pixels(size_t(columns * rows)) {}
    explicit Frame(float scale) : Frame(int(display_size.x * scale), int(display_size.y * scale)) {}

    rasterbob_view View(rasterbob_format format = RASTERBOB_FORMAT_XRGB8888) {
        return {sizeof(rasterbob_view), format, pixels.data(), 4 * width, width, height, 0, 0, nullptr};
    }

    picture Opaque() {
        for (uint32_t& pixel : pixels) pixel &= 0xffffff;
        return {width, height, pixels.data()};
    }
};

static void DrawOurs(ImDrawData* data, rasterbob_view target) {
    rasterbob_fill(&target, {target.x, target.y, target.width, target.height}, 0xff336699, RASTERBOB_BLEND_OVER);
    Require(ImGui_ImplRasterbob_RenderDrawData(data, &target) == RASTERBOB_OK, "the back end draws");
}

// Draws what was laid out for our back end, with OpenGL's copies of the textures.
class Mesa {
    OSMesaContext context = OSMesaCreateContextExt(OSMESA_BGRA, 0, 0, 0, nullptr);
    Frame nowhere{1, 1};
    ImTextureID font, image;

public:
    explicit Mesa(const Frame& texture) {
        Aim(nowhere);
        Require(strstr(reinterpret_cast<const char*>(glGetString(GL_RENDERER)), "llvmpipe"), "Mesa uses llvmpipe");
        ImGuiContext* own = ImGui::CreateContext();
        ImGui_ImplOpenGL2_Init();
        ImGui_ImplOpenGL2_NewFrame();
        font = ImGui::GetIO().Fonts->TexID;
        ImGui::DestroyContext(own);

        GLuint name;
        glGenTextures(1, &name);
        glBindTexture(GL_TEXTURE_2D, name);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, texture.width, texture.height, 0, GL_BGRA, GL_UNSIGNED_BYTE,
                     texture.pixels.data());
        image = reinterpret_cast<ImTextureID>(uintptr_t(name));
    }

    void Aim(Frame& frame) {
        Require(OSMesaMakeCurrent(context, frame.pixels.data(), GL_UNSIGNED_BYTE, frame.width, frame.height),
                "Mesa starts");
        OSMesaPixelStore(OSMESA_Y_UP, 0);
    }

    // After this our back end cannot draw the frame.
    void Adopt(ImDrawData* data) {
        for (int n = 0; n < data->CmdListsCount; n++)
            for (ImDrawCmd& command : data->CmdLists[n]->CmdBuffer)
                command.TextureId = command.TextureId == ImGui::GetIO().Fonts->TexID ? font : image;
    }

    void Draw(ImDrawData* data) {
        glClearColor(0.2f, 0.4f, 0.6f, 1);
        glClear(GL_COLOR_BUFFER_BIT);
        ImGui_ImplOpenGL2_RenderDrawData(data);
        glFinish();
    }

    void Release() { Aim(nowhere); }
};

static void CheckScene(const Scene& scene, Mesa& mesa, ImTextureID image, const char* folder) {
    Frame ours(scene.scale), strips(scene.scale), theirs(scene.scale);
    ImDrawData* data = LayOut(scene, image);
    DrawOurs(data, ours.View());
    for (int top = 0; top < strips.height; top += 177) {
        rasterbob_view strip = strips.View();
        rasterbob_clip(&strip, {0, top, strips.width, 177});
        DrawOurs(data, strip);
    }
    Require(strips.pixels == ours.pixels, "strips make up the whole");
    mesa.Aim(theirs);
    mesa.Adopt(data);
    mesa.Draw(data);
    mesa.Release();

    picture one = ours.Opaque(), other = theirs.Opaque();
    if (folder) save(one, folder, scene.name, "rasterbob"), save(other, folder, scene.name, "llvmpipe");
    difference found = compare(other, one, {2, 0});
    printf("Dear ImGui, %s: %d triangles, %d strays, mean %.4f\n", scene.name,
           data->TotalIdxCount / 3, found.strays, found.mean);
    Require(count_edges(other) > 3000, "llvmpipe draws the scene");
    // Where a level edge runs through pixels' centres, OpenGL, whose y is up, gives them to the other side.
    Require(found.strays <= 4 && found.mean <= 0.02, "the pictures are alike");
}

// What the OpenGL back end lacks or the demo does not use: more vertices than 16 bits can name, a
// display that is not at the origin, and a callback.
static void CheckLargeMesh() {
    ImGui::NewFrame();
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    for (int i = 0; i < 200 * 100; i++) {
        ImVec2 at(float(30 + i % 200), float(40 + i / 200));
        list.AddRectFilled(at, {at.x + 1, at.y + 1}, IM_COL32(0, i / 200, i % 200, 255));
    }
    int calls = 0;
    list.AddCallback([](const ImDrawList*, const ImDrawCmd* command) { ++*static_cast<int*>(command->UserCallbackData); },
                     &calls);
    list.AddCallback(ImDrawCallback_ResetRenderState, nullptr);
    ImGui::Render();
    ImGui::GetDrawData()->DisplayPos = {30, 40};
    Frame frame(200, 100);
    DrawOurs(ImGui::GetDrawData(), frame.View());
    Require(calls == 1, "the callback is called");
    for (uint32_t i = 0; i < 200 * 100; i++)
        Require(frame.pixels[i] == (i / 200 << 8 | i % 200), "a large mesh is drawn");
}

static double LeastMicroseconds(const std::function<void()>& draw) {
    using Clock = std::chrono::steady_clock;
    double least = 1e99;
    for (auto end = Clock::now() + std::chrono::milliseconds(300); Clock::now() < end;) {
        auto start = Clock::now();
        draw();
        least = std::min(least, std::chrono::duration<double, std::micro>(Clock::now() - start).count());
    }
    return least;
}

static void TimeScene(const Scene& scene, Mesa& mesa, ImTextureID image) {
    Frame frame(scene.scale);
    double ours = 1e99, theirs = 1e99;
    mesa.Aim(frame);
    for (int turn = 0; turn < 4; turn++) {
        ImDrawData* data = LayOut(scene, image);
        ours = std::min(ours, LeastMicroseconds([&] { DrawOurs(data, frame.View()); }));
        mesa.Adopt(data);
        theirs = std::min(theirs, LeastMicroseconds([&] { mesa.Draw(data); }));
    }
    mesa.Release();
    printf("| %s | %d | %.0f | %.0f | %.1f |\n", scene.name, ImGui::GetDrawData()->TotalIdxCount / 3, ours, theirs,
           theirs / ours);
}

int main(int count, char** words) {
    bool checks = count > 1 && count < 4 && !strcmp(words[1], "check");
    if (!checks && (count != 2 || strcmp(words[1], "time"))) {
        fprintf(stderr, "Usage: %s check [FOLDER_FOR_PICTURES] | time\n", words[0]);
        return 2;
    }
    // One thread each, unless the environment says otherwise.
    setenv("LP_NUM_THREADS", "0", 0);
    Frame texture(32, 32);
    for (uint32_t i = 0; i < 32 * 32; i++) texture.pixels[i] = 0xff000000 | i % 32 << 19 | i / 32 << 11 | (i / 4 + i / 128) % 2 * 255;
    rasterbob_view image = texture.View(RASTERBOB_FORMAT_BGRA8888);
    Mesa mesa(texture);

    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui_ImplRasterbob_Init();
    if (!checks) puts("\n| Dear ImGui | Triangles | rasterbob, µs | llvmpipe, µs | Ratio |\n|---|--:|--:|--:|--:|");
    for (const Scene& scene : scenes) {
        if (checks) CheckScene(scene, mesa, &image, words[2]);
        else TimeScene(scene, mesa, &image);
    }
    if (checks) {
        ImGui::GetIO().DisplayFramebufferScale = {1, 1};
        CheckLargeMesh();
    }
    ImGui_ImplRasterbob_Shutdown();
    ImGui::DestroyContext();
}
