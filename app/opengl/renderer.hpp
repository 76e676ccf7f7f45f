#pragma once

#include "app/toolkit/display.hpp"

namespace permlens {

/// Puts Dear ImGui's draw lists on the screen, through OpenGL 3.3 or WebGL 2. It needs a current
/// context and an `ImGuiSession`.
class Renderer {
 public:
  Renderer();
  ~Renderer();
  Renderer(const Renderer&) = delete;
  Renderer& operator=(const Renderer&) = delete;

  static void add_textures(Display& display);
  /// The frame that was made last.
  void draw(Color background) const;
};

/// What has been drawn and not yet swapped, as a scene of one image.
Scene read_screen(Point pixels);

}  // namespace permlens
