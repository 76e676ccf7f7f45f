#pragma once

#include "core/draw/graphics.hpp"

namespace permlens {

/// Text by Pango, and files by Cairo, libpng, giflib and the TikZ writer.
const Graphics& native_graphics();

/// A standalone LaTeX document that pdfLaTeX compiles.
std::string encode_tikz(const Scene& scene);

}  // namespace permlens
