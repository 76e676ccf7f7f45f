#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace permlens {

/// The text in pieces, which together are all of it. A piece that `is_whole` is a number, a formula
/// or a quoted token, and should not be broken across lines.
struct TextPiece {
  std::u32string text;
  bool is_whole = false;
};
std::vector<TextPiece> unbroken_pieces(std::u32string_view text);

}  // namespace permlens
