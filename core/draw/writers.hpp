#pragma once

#include <functional>

#include "core/base/files.hpp"
#include "core/draw/scene.hpp"

namespace permlens {

enum class Format { png, svg, pdf, tex, gif };
template <>
inline constexpr std::array<std::string_view, 5> names_of<Format>{"png", "svg", "pdf", "tex",
                                                                  "gif"};

Format format_of(const Path& file);
inline bool has_pages(Format format) { return format == Format::pdf || format == Format::gif; }

/// Scenes that are drawn when they are needed, so that a long sequence is never in memory at once.
struct Pages {
  int count = 1;
  std::function<Scene(int)> draw;
};

/// The file's bytes. `scale` is in pixels a unit, for bitmaps.
std::string encode(const Pages& pages, Format format, float scale);
std::string encode_png(const Scene& scene, float scale);
std::string encode_gif(const Pages& pages, float scale);
/// A standalone LaTeX document that pdfLaTeX compiles.
std::string encode_tikz(const Scene& scene);

}  // namespace permlens
