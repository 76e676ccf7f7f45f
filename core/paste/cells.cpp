#include "core/paste/cells.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/base/error.hpp"
#include "core/base/strings.hpp"
#include "core/paste/number_table.hpp"

namespace permlens {

std::optional<float> parse_value(std::string_view cell) {
  if (cell.empty() || cell.size() > 64) return std::nullopt;
  if (std::string_view("0123456789+-.,tTfFiInN\xE2").find(cell[0]) == std::string_view::npos)
    return std::nullopt;
  std::string word = ascii_lowercase(cell);
  if (word == "true") return 1.0F;
  if (word == "false") return 0.0F;
  word = replaced(replaced(replaced(std::move(word), "−", "-"), "∞", "inf"), ",", ".");
  const auto value = parse_decimal(word);
  if (!value) return std::nullopt;
  return static_cast<float>(std::isinf(*value) ? *value : std::clamp(*value, -1e38, 1e38));
}

std::optional<float> parse_mark(std::string_view cell) {
  // `check` prints + and − where a cell is visible or hidden by mistake.
  constexpr std::array<std::string_view, 6> visible{"●", "■", "✓", "+", "✔", "✅"};
  constexpr std::array<std::string_view, 9> hidden{"·", "⬚", "✗", "−", "✘", "❌", "×", "□", "○"};
  if (cell.size() == 1 && cell[0] != '+') return std::nullopt;
  if (std::ranges::find(visible, cell) != visible.end()) return 1.0F;
  if (std::ranges::find(hidden, cell) != hidden.end()) return 0.0F;
  return std::nullopt;
}

std::optional<float> ValueParser::operator()(std::string_view cell) {
  if (cell.empty()) return std::nullopt;
  for (const auto& [known, value] : recent_) {
    if (known.size() == cell.size() && known[0] == cell[0] && (cell.size() == 1 || known == cell))
      return value;
  }
  const auto value = parse_(cell);
  if (value) recent_[oldest_++ % recent_.size()] = {cell, *value};
  return value;
}

void fail_on_cell(std::string_view cell, CountedIn unit, long long number, long long column) {
  const bool in_rows = unit == CountedIn::rows;
  if (cell.find("...") != std::string_view::npos || cell.find("…") != std::string_view::npos) {
    const Message fault = in_rows ? tr("The mask was printed with \"...\" in place of some values "
                                       "(row {row}, column {column}).",
                                       {{"row", number}, {"column", column}})
                                  : tr("The mask was printed with \"...\" in place of some values "
                                       "(line {line}, column {column}).",
                                       {{"line", number}, {"column", column}});
    fail_with(sentences(
        {fault,
         tr("Print it in full with print(mask.tolist()), torch.set_printoptions(profile=\"full\") "
            "or numpy.set_printoptions(threshold=sys.maxsize).")}));
  }
  if (cell.empty()) {
    fail_with(
        in_rows ? tr("The mask has an empty cell at row {row}, column {column}. Fill in 0 or 1.",
                     {{"row", number}, {"column", column}})
                : tr("The mask has an empty cell at line {line}, column {column}. Fill in 0 or 1.",
                     {{"line", number}, {"column", column}}));
  }
  fail_with(sentences(
      {in_rows ? tr("The mask has \"{cell}\" at row {row}, column {column}, which is not a "
                    "number, True or False.",
                    {{"cell", excerpt(cell)}, {"row", number}, {"column", column}})
               : tr("The mask has \"{cell}\" at line {line}, column {column}, which is not a "
                    "number, True or False.",
                    {{"cell", excerpt(cell)}, {"line", number}, {"column", column}}),
       npy_hint()}));
}

Message npy_hint() { return tr("A mask that is saved with numpy.save can always be read."); }

void fail_too_large() {
  fail(
      "This is too large. permlens takes up to {masks} masks of up to {limit} rows and columns, "
      "and {cells} cells in all. As text it takes {text} rows and columns, so save a longer mask "
      "as .npy.",
      {{"masks", max_pasted_masks},
       {"limit", max_mask_side},
       {"cells", max_mask_cells},
       {"text", max_pasted_side}});
}

long long count_values(const std::vector<long long>& shape) {
  if (count_of(shape) > max_nesting) fail_too_large();
  long long count = 1;
  for (const long long extent : shape) {
    if (extent > max_mask_cells || (count *= extent) > max_mask_cells) fail_too_large();
  }
  return count;
}

void fail_on_two_shapes(int line, std::array<int, 2> first, std::array<int, 2> second) {
  fail(
      "The values from line {line} on can be read as {first} or as {second}. Give only the mask, "
      "without labels, as a list of rows such as [[1, 0], [1, 1]].",
      {{"line", line},
       {"first", fmt::format("{}×{}", first[0], first[1])},
       {"second", fmt::format("{}×{}", second[0], second[1])}});
}

}  // namespace permlens
