#include "core/check/writer.hpp"

#include <fmt/format.h>

namespace permlens {
namespace {

std::string command_with(const CheckOptions& options) {
  return "permlens check " + options_text(options);
}

std::string meaning_of(Ones ones) {
  return fmt::format("1 = the row may {}attend to the column", ones == Ones::hidden ? "not " : "");
}

/// The words of PyTorch or of NumPy.
struct Library {
  const char* import;
  const char* array;
  const char* floats;
  const char* booleans;

  [[nodiscard]] std::string assignment(const char* name, const std::vector<std::string>& rows,
                                       const char* type, bool has_batch = false) const {
    return fmt::format("{} = {}({}\n{}{}, dtype={})\n", name, array, has_batch ? "[[" : "[",
                       rows.empty() ? "" : "    [" + joined(rows, "],\n    [") + "],\n",
                       has_batch ? "]]" : "]", type);
  }
};

/// As transformers takes them. It lets an empty row read every token, so that row is no target.
std::string xlnet_code(const Reading& reading, const Library& library) {
  const Visibility& mask = reading.masks.mask;
  std::vector<int> targets = reading.parameters.targets_or_default();
  const bool leaves_out = std::erase_if(targets, [&](int row) { return mask.is_empty(row); }) > 0;
  const Visibility mapping =
      Visibility::by_rows(count_of(targets), mask.rows(),
                          [&](int step, BitsSpan bits) { set_bit(bits, targets[step]); });
  CheckOptions options = settled_options(reading, Spelling::command_line);
  options.erase("targets");
  return fmt::format(
      "{}\n\n# {}\n# {}\n{}# A row for each target, in step order\n{}{}", library.import,
      command_with(options), meaning_of(Ones::hidden),
      library.assignment("perm_mask", mask_rows(mask, ", ", Ones::hidden), library.floats, true),
      leaves_out ? "# A step that sees nothing is left out. transformers would let it read every\n"
                   "# token, and so its own answer. Leave it out of the labels too.\n"
                 : "",
      library.assignment("target_mapping", mask_rows(mapping, ", ", Ones::visible), library.floats,
                         true));
}

/// Functions disagree about True, but all of them add 0 and -inf to the scores.
std::string additive_code(const Reading& reading, const Library& library) {
  return fmt::format(
      "{}\nfrom math import inf\n\n# {}\n# The attn_mask of scaled_dot_product_attention or "
      "nn.MultiheadAttention.\n# It is added to the scores, so -inf hides.\n{}",
      library.import, check_command_text(reading),
      library.assignment("mask", mask_rows(reading.masks.mask, ", ", "0.", "-inf"),
                         library.floats));
}

std::string boolean_code(const Reading& reading, const Library& library) {
  const Ones ones = written_ones(reading);
  const auto assignment = [&](const char* name, const Visibility& mask) {
    return library.assignment(name, mask_rows(mask, ", ", ones), library.booleans);
  };
  const StreamMasks& masks = reading.masks;
  return fmt::format(
      "{}\n\n# {}\n# {}, as in {}\n{}", library.import, check_command_text(reading),
      meaning_of(ones),
      ones == Ones::hidden ? "nn.MultiheadAttention" : "scaled_dot_product_attention",
      masks.content
          ? assignment("query_mask", masks.mask) + assignment("content_mask", *masks.content)
          : assignment("mask", masks.mask));
}

std::string latex_masks(const Reading& reading) {
  const SlotLayout& layout = reading.layout;
  StreamMasks masks = reading.masks;
  Ones ones = written_ones(reading);
  if (layout.streams == Streams::tied) {
    const Bits targets = bits_at(reading.parameters.targets_or_default(), masks.mask.rows());
    masks = {masks.mask.edited([&](int row, BitsSpan bits) {
               if (!has_bit(targets, row)) std::ranges::fill(bits, 0);
             }),
             masks.mask.with_diagonal(true, layout.cache)};
    ones = Ones::visible;
  }
  const auto matrix = [&](const char* name, const Visibility& mask) {
    return fmt::format("{} = \\left[\\begin{{array}}{{*{{{}}}{{c}}}}\n  {}\n\\end{{array}}\\right]",
                       name, mask.columns(), joined(mask_rows(mask, " & ", ones), " \\\\\n  "));
  };
  return fmt::format("% {}\n% {}\n\\[\n{}\n\\]\n", check_command_text(reading), meaning_of(ones),
                     masks.content
                         ? matrix("M_h", *masks.content) + "\n\\qquad\n" + matrix("M_g", masks.mask)
                         : matrix("M", masks.mask));
}

}  // namespace

std::vector<std::string> mask_rows(const Visibility& mask, std::string_view separator,
                                   std::string_view visible, std::string_view hidden) {
  std::vector<std::string> lines(mask.rows());
  for (int row = 0; row < mask.rows(); ++row) {
    for (int column = 0; column < mask.columns(); ++column)
      lines[row]
          .append(column > 0 ? separator : "")
          .append(mask.sees(row, column) ? visible : hidden);
  }
  return lines;
}

std::vector<std::string> mask_rows(const Visibility& mask, std::string_view separator, Ones ones) {
  return ones == Ones::hidden ? mask_rows(mask, separator, "0", "1")
                              : mask_rows(mask, separator, "1", "0");
}

Ones written_ones(const Reading& reading) {
  Ones ones = reading.family->ones.value_or(reading.source.ones);
  if (reading.is_example && reading.options.contains("ones"))
    ones = parse_name<Ones>(reading.options.at("ones"), option_name("ones", reading.spelling));
  return ones == Ones::hidden ? ones : Ones::visible;
}

std::string check_command_text(const Reading& reading) {
  return command_with(settled_options(reading, Spelling::command_line));
}

std::string write_masks(const Reading& reading, MaskFormat format, Stream stream) {
  if (reading.masks.mask.columns() > max_pasted_side)
    fail("permlens writes out masks of up to {limit} columns.", {{"limit", max_pasted_side}});
  if (format == MaskFormat::latex) return latex_masks(reading);
  if (format == MaskFormat::csv)
    return joined(mask_rows(reading.masks.table(stream == Stream::content), ",",
                            written_ones(reading)),
                  "\n") +
           "\n";
  const Library library =
      format == MaskFormat::pytorch
          ? Library{"import torch", "torch.tensor", "torch.float32", "torch.bool"}
          : Library{"import numpy as np", "np.array", "np.float32", "np.bool_"};
  if (reading.layout.streams == Streams::tied) return xlnet_code(reading, library);
  const bool wants_booleans = reading.layout.has_queries() || reading.options.contains("ones");
  return wants_booleans ? boolean_code(reading, library) : additive_code(reading, library);
}

}  // namespace permlens
