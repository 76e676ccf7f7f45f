#include "core/plm/mask_writer.hpp"

#include <fmt/format.h>

namespace permlens {
namespace {

template <typename Bit>
std::vector<std::string> rows_of(int rows, int columns, std::string_view separator,
                                 const Bit& bit) {
  std::vector<std::string> lines(rows);
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column)
      lines[row].append(column > 0 ? separator : "") += bit(row, column) ? '1' : '0';
  }
  return lines;
}

std::string python(const Masks& masks, std::string_view import, std::string_view constructor,
                   std::string_view type) {
  const auto batch = [&](const std::vector<std::string>& rows) {
    return fmt::format("{}([[\n    [{}],\n]], dtype={})", constructor, joined(rows, "],\n    ["),
                       type);
  };
  const auto mapping = rows_of(count_of(masks.targets()), masks.size(), ", ",
                               [&](int row, int column) { return masks.targets()[row] == column; });
  return fmt::format(
      "{}\n\n# 1 = the row may not attend to the column\nperm_mask = {}\n# A row for each target, "
      "in step order\ntarget_mapping = {}\n",
      import, batch(perm_mask_rows(masks.visibility(), ", ")), batch(mapping));
}

std::string latex(const Masks& masks) {
  std::vector<std::string> matrices;
  for (const Stream stream : both_streams) {
    const auto rows = rows_of(masks.size(), masks.size(), " & ",
                              [&](int row, int column) { return masks.sees(stream, row, column); });
    matrices.push_back(latex_matrix(stream == Stream::content ? "M_h" : "M_g", rows, masks.size()));
  }
  return "% Content and query stream: 1 = the row may attend to the column\n\\[\n" +
         joined(matrices, "\n\\qquad\n") + "\n\\]\n";
}

}  // namespace

std::vector<std::string> perm_mask_rows(const Visibility& visibility, std::string_view separator) {
  return rows_of(visibility.rows(), visibility.columns(), separator,
                 [&](int row, int column) { return !visibility.sees(row, column); });
}

std::string latex_matrix(std::string_view name, const std::vector<std::string>& rows, int columns) {
  return fmt::format("{} = \\left[\\begin{{array}}{{*{{{}}}{{c}}}}\n  {}\n\\end{{array}}\\right]",
                     name, columns, joined(rows, " \\\\\n  "));
}

std::string write_masks(const Masks& masks, MaskFormat format) {
  if (format == MaskFormat::pytorch)
    return python(masks, "import torch", "torch.tensor", "torch.float32");
  if (format == MaskFormat::numpy)
    return python(masks, "import numpy as np", "np.array", "np.float32");
  return format == MaskFormat::latex ? latex(masks)
                                     : joined(perm_mask_rows(masks.visibility(), ","), "\n") + "\n";
}

}  // namespace permlens
