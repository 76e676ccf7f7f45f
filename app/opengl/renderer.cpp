#include "app/opengl/renderer.hpp"

#include <imgui.h>

#if defined(__EMSCRIPTEN__)
#include <GLES3/gl3.h>
#define PERMLENS_SHADER_VERSION "#version 300 es"
#else
#define GL_SILENCE_DEPRECATION  // macOS has OpenGL 4.1, and warns of all of it.
#include <GLFW/glfw3.h>         // which knows what each system calls its OpenGL header
#define PERMLENS_SHADER_VERSION "#version 330 core"
#endif

#if !defined(GL_CLAMP_TO_EDGE)
#define GL_CLAMP_TO_EDGE 0x812F  // The header of Windows ends at OpenGL 1.1.
#endif
#if __has_include(<imgui_impl_opengl3.h>)
#include <imgui_impl_opengl3.h>
#else
#include <backends/imgui_impl_opengl3.h>
#endif

namespace permlens {

Renderer::Renderer() {
  ImGui_ImplOpenGL3_Init(PERMLENS_SHADER_VERSION);
  ImGui_ImplOpenGL3_NewFrame();
#if defined(__EMSCRIPTEN__)
  // WebGL cannot offset a draw call's vertices, so the page has indices of 32 bits instead.
  ImGui::GetIO().BackendFlags &= ~ImGuiBackendFlags_RendererHasVtxOffset;
#endif
}

Renderer::~Renderer() { ImGui_ImplOpenGL3_Shutdown(); }

void Renderer::add_textures(Display& display) {
  display.create_texture = [](int width, int height) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    return texture;
  };
  display.fill_texture = [](unsigned texture, int x, int y, const CellImage& image) {
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexSubImage2D(GL_TEXTURE_2D, 0, x, y, image.columns, image.rows, GL_RGBA, GL_UNSIGNED_BYTE,
                    image.colors.data());
  };
  display.destroy_texture = [](unsigned texture) { glDeleteTextures(1, &texture); };
}

void Renderer::draw(Color background) const {
  ImGui_ImplOpenGL3_NewFrame();
  glClearColor(as_float(background.red) / 255, as_float(background.green) / 255,
               as_float(background.blue) / 255, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

Scene read_screen(Point pixels) {
  auto image = std::make_shared<CellImage>(
      CellImage{static_cast<int>(pixels.x), static_cast<int>(pixels.y), {}});
  image->colors.resize(static_cast<std::size_t>(image->columns) * image->rows);
  glReadPixels(0, 0, image->columns, image->rows, GL_RGBA, GL_UNSIGNED_BYTE, image->colors.data());
  const auto row = [&](int index) {
    return image->colors.begin() + static_cast<std::ptrdiff_t>(index) * image->columns;
  };
  for (int top = 0; top < image->rows / 2; ++top)  // OpenGL counts rows from the bottom
    std::swap_ranges(row(top), row(top + 1), row(image->rows - 1 - top));
  for (Color& color : image->colors) color.alpha = 255;
  return {pixels, {}, {mark::Cells{{0, 0, pixels.x, pixels.y}, image}}};
}

}  // namespace permlens
