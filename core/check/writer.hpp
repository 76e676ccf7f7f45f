#pragma once

#include "core/check/reading.hpp"

namespace permlens {

enum class MaskFormat { pytorch, numpy, csv, latex };
template <>
inline constexpr std::array<std::string_view, 4> names_of<MaskFormat>{"pytorch", "numpy", "csv",
                                                                      "latex"};

/// Each row as its cells, with `separator` between them.
std::vector<std::string> mask_rows(const Visibility& mask, std::string_view separator,
                                   std::string_view visible, std::string_view hidden);
/// The same with 0 and 1.
std::vector<std::string> mask_rows(const Visibility& mask, std::string_view separator, Ones ones);

/// What 1 means in the family's code, or else in the user's paste, unless an example's option says.
Ones written_ones(const Reading& reading);
/// "permlens check --family causal". The reader takes its options from this line.
std::string check_command_text(const Reading& reading);

/// Ready to paste. CSV has room for one mask and no comment, so it holds that of `stream`.
std::string write_masks(const Reading& reading, MaskFormat format, Stream stream = Stream::query);

}  // namespace permlens
