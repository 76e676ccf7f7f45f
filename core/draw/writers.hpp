#pragma once

#include <span>

#include "core/base/files.hpp"
#include "core/draw/scene.hpp"

namespace permlens {

enum class Format { png, svg, pdf };
template <>
inline constexpr std::array<std::string_view, 3> names_of<Format>{"png", "svg", "pdf"};

Format format_of(const Path& file);

/// The file's bytes. `scale` is in pixels a unit, for bitmaps. Only PDF takes several pages.
std::string encode(std::span<const Scene> pages, Format format, float scale);

}  // namespace permlens
