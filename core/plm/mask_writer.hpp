#pragma once

#include "core/plm/masks.hpp"

namespace permlens {

enum class MaskFormat { pytorch, numpy, csv, latex };
template <>
inline constexpr std::array<std::string_view, 4> names_of<MaskFormat>{"pytorch", "numpy", "csv",
                                                                      "latex"};

/// Ready to paste. All but LaTeX give transformers' `perm_mask`, with 1 for hidden.
std::string write_masks(const Masks& masks, MaskFormat format);

std::vector<std::string> perm_mask_rows(const Visibility& visibility, std::string_view separator);
std::string latex_matrix(std::string_view name, const std::vector<std::string>& rows, int columns);

}  // namespace permlens
