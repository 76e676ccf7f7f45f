#pragma once

#include <imgui.h>

#include "app/toolkit/input.hpp"

// All that differs between Dear ImGui 1.86 and 1.92.

namespace permlens {

inline void prepare_fonts(ImGuiIO& io) {
  // ImGui insists on a font, though Pango draws all text.
#if IMGUI_VERSION_NUM >= 19200
  io.BackendFlags |= ImGuiBackendFlags_RendererHasTextures;
#else
  io.Fonts->Build();
#endif
}

inline void feed_pointer(ImGuiIO& io, const FrameInput& input) {
#if IMGUI_VERSION_NUM >= 18700
  io.ConfigInputTrickleEventQueue = false;
  io.AddMousePosEvent(input.pointer.x, input.pointer.y);
  io.AddMouseButtonEvent(0, input.is_down);
#else
  io.MousePos = {input.pointer.x, input.pointer.y};
  io.MouseDown[0] = input.is_down;
#endif
}

inline void push_texture(ImDrawList& list, unsigned texture) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): a pointer in some versions, an integer in others
  const auto id = (ImTextureID) static_cast<std::uintptr_t>(texture);
#if IMGUI_VERSION_NUM >= 19200
  list.PushTexture(id);
#else
  list.PushTextureID(id);
#endif
}

inline void pop_texture(ImDrawList& list) {
#if IMGUI_VERSION_NUM >= 19200
  list.PopTexture();
#else
  list.PopTextureID();
#endif
}

}  // namespace permlens
