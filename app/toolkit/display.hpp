#pragma once

#include <functional>
#include <optional>
#include <string>

#include "core/draw/scene.hpp"

namespace permlens {

/// What the toolkit needs of its window. The defaults do nothing, so frames can run without one.
struct Display {
  /// Asks for a frame. May be called from any thread.
  std::function<void()> wake = [] {};
  /// Nothing if the text has to be asked for, and will come with a Ctrl V.
  std::function<std::optional<std::string>()> clipboard = [] { return std::string(); };
  /// `then` is called once the text is known to be there, which in a browser may be later.
  std::function<void(const std::string&, const std::function<void()>& then)> set_clipboard =
      [](const std::string&, const std::function<void()>& then) { then(); };
  /// A browser copies only during a click, so it is told of what is still being made: the next
  /// image or text.
  std::function<void(bool is_image)> announce_copy = [](bool) {};
  std::function<void(bool)> set_full_screen = [](bool) {};

  // Null where there is no such thing.
  std::function<std::string(const std::string& document_text)> link_to;
  std::function<void()> show_notices;

  /// Textures are sampled without filtering.
  std::function<unsigned(int width, int height)> create_texture = [](int, int) { return 1U; };
  std::function<void(unsigned texture, int x, int y, const CellImage&)> fill_texture =
      [](unsigned, int, int, const CellImage&) {};
  std::function<void(unsigned texture)> destroy_texture = [](unsigned) {};
};

}  // namespace permlens
