// imgui_impl_rasterbob beside Dear ImGui's own OpenGL back end on Mesa's llvmpipe.

#include <GL/osmesa.h>
#include <imgui.h>
// This one needs imgui.h first.
#include <imgui_impl_opengl2.h>

#include <algorithm>
#include <chrono>
#include <cstring>
#include <functional>

#include "frame.h"
#include "scenes.h"

// Is given a way to draw a frame that has been laid out.
using Use = std::function<void(const std::function<void()>&)>;

static Frame FrameFor(const Scene& scene) {
    return Frame(int(display_size.x * scene.scale), int(display_size.y * scene.scale));
}

static void WithOurs(const Scene& scene, Frame& texture, Frame& frame, const Use& use) {
    Context context;
    rasterbob_view image = texture.View(RASTERBOB_FORMAT_BGRA8888);
    ImDrawData* data = LayOut(scene, ImGui_ImplRasterbob_TextureID(&image));
    use([&] { DrawOurs(data, frame.View()); });
}

// OpenGL's y runs up. Upside down, a frame lies in memory as ours does, and a pixel whose centre is on a
// level edge goes to the same side.
static void TurnOver(ImDrawData* data) {
    float height = data->DisplaySize.y;
    for (ImDrawList* list : data->CmdLists) {
        for (ImDrawVert& vertex : list->VtxBuffer) vertex.pos.y = height - vertex.pos.y;
        for (ImDrawCmd& command : list->CmdBuffer) {
            const ImVec4 clip = command.ClipRect;
            command.ClipRect = {clip.x, height - clip.w, clip.z, height - clip.y};
        }
    }
}

static void WithMesa(const Scene& scene, const Frame& texture, Frame& frame, const Use& use) {
    OSMesaContext mesa = OSMesaCreateContextExt(OSMESA_BGRA, 0, 0, 0, nullptr);
    Require(OSMesaMakeCurrent(mesa, frame.pixels.data(), GL_UNSIGNED_BYTE, frame.width, frame.height), "Mesa starts");
    Require(strstr(reinterpret_cast<const char*>(glGetString(GL_RENDERER)), "llvmpipe"), "Mesa uses llvmpipe");
    GLuint image;
    glGenTextures(1, &image);
    glBindTexture(GL_TEXTURE_2D, image);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, texture.width, texture.height, 0, GL_BGRA, GL_UNSIGNED_BYTE,
                 texture.pixels.data());
    {
        Context context(ImGui_ImplOpenGL2_Init, ImGui_ImplOpenGL2_Shutdown);
        ImDrawData* data = LayOut(scene, image);
        TurnOver(data);
        use([&] {
            glClearColor(0.2f, 0.4f, 0.6f, 1);
            glClear(GL_COLOR_BUFFER_BIT);
            ImGui_ImplOpenGL2_RenderDrawData(data);
            glFinish();
        });
    }
    OSMesaDestroyContext(mesa);
}

static void CheckScene(const Scene& scene, Frame& texture, const char* folder) {
    Frame ours = FrameFor(scene), strips = ours, theirs = ours;
    int triangles = 0;
    WithOurs(scene, texture, ours, [&](const std::function<void()>& draw) {
        draw();
        triangles = ImGui::GetDrawData()->TotalIdxCount / 3;
        for (int top = 0; top < strips.height; top += 177) {
            rasterbob_view strip = strips.View();
            rasterbob_clip(&strip, {0, top, strips.width, 177});
            DrawOurs(ImGui::GetDrawData(), strip);
        }
    });
    Require(strips.pixels == ours.pixels, "strips make up the whole");
    WithMesa(scene, texture, theirs, [](const std::function<void()>& draw) { draw(); });

    picture one = ours.Opaque(), other = theirs.Opaque();
    if (folder) save(one, folder, scene.name, "rasterbob"), save(other, folder, scene.name, "llvmpipe");
    difference found = compare(other, one, {2, 0});
    printf("Dear ImGui " IMGUI_VERSION ", %s: %d triangles, %d strays, mean %.4f\n", scene.name, triangles, found.strays,
           found.mean);
    Require(count_edges(other) > 3000, "llvmpipe draws the scene");
    Require(found.strays == 0 && found.mean <= 0.02, "the pictures are alike");
}

static void TimeScene(const Scene& scene, Frame& texture) {
    using Clock = std::chrono::steady_clock;
    Frame frame = FrameFor(scene);
    int triangles = 0;
    auto timing = [&](double& least) {
        return [&](const std::function<void()>& draw) {
            triangles = ImGui::GetDrawData()->TotalIdxCount / 3;
            // The first draw compiles llvmpipe's shaders.
            draw();
            for (auto end = Clock::now() + std::chrono::milliseconds(300); Clock::now() < end;) {
                auto start = Clock::now();
                draw();
                least = std::min(least, std::chrono::duration<double, std::micro>(Clock::now() - start).count());
            }
        };
    };
    double ours = 1e99, theirs = 1e99;
    for (int turn = 0; turn < 3; turn++) {
        WithOurs(scene, texture, frame, timing(ours));
        WithMesa(scene, texture, frame, timing(theirs));
    }
    printf("| %s | %d | %.0f | %.0f | %.1f |\n", scene.name, triangles, ours, theirs, theirs / ours);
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

    if (checks) CheckFeatures();
    else puts("\n| Dear ImGui " IMGUI_VERSION " | Triangles | rasterbob, µs | llvmpipe, µs | Ratio |\n|---|--:|--:|--:|--:|");
    for (const Scene& scene : scenes) {
        if (checks) CheckScene(scene, texture, words[2]);
        else TimeScene(scene, texture);
    }
}
