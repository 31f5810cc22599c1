// Dear ImGui's demo in an SDL 2 window, with no GPU. docs/imgui.md builds it.

#include <SDL.h>
#include <imgui.h>
#include <imgui_impl_rasterbob.h>
#include <imgui_impl_sdl2.h>
#include <rasterbob_sdl.h>

static bool TakeEvents() {
    SDL_Event event;
    while (SDL_PollEvent(&event)) {
        if (event.type == SDL_QUIT) return false;
        ImGui_ImplSDL2_ProcessEvent(&event);
    }
    return true;
}

static int Fail(const char* cause) {
    SDL_Log("%s", cause);
    return 1;
}

int main(int, char**) {
    if (SDL_Init(SDL_INIT_VIDEO) != 0) return Fail(SDL_GetError());
    SDL_Window* window = SDL_CreateWindow("Dear ImGui on rasterbob", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 1280,
                                          800, SDL_WINDOW_RESIZABLE);
    if (!window) return Fail(SDL_GetError());
    ImGui::CreateContext();
    ImGui_ImplSDL2_InitForOther(window);
    ImGui_ImplRasterbob_Init();

    while (TakeEvents()) {
        ImGui_ImplRasterbob_NewFrame();
        ImGui_ImplSDL2_NewFrame();
        ImGui::NewFrame();
        ImGui::ShowDemoWindow();
        ImGui::Render();

        SDL_Surface* surface = SDL_GetWindowSurface(window);
        if (!surface) return Fail(SDL_GetError());
        rasterbob_view screen = rasterbob_sdl_target(surface);
        rasterbob_fill(&screen, {0, 0, screen.width, screen.height}, 0xff336699, RASTERBOB_BLEND_OVER);
        rasterbob_status status = ImGui_ImplRasterbob_RenderDrawData(ImGui::GetDrawData(), &screen);
        if (status != RASTERBOB_OK) return Fail(rasterbob_message(status));
        SDL_UpdateWindowSurface(window);
        SDL_Delay(10);
    }

    ImGui_ImplRasterbob_Shutdown();
    ImGui_ImplSDL2_Shutdown();
    ImGui::DestroyContext();
    SDL_Quit();
    return 0;
}
