#include "core/plm/mask_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/base/limits.hpp"
#include "core/base/unicode.hpp"
#include "core/plm/number_table.hpp"

namespace permlens {
namespace {

constexpr float weakest_additive = -1000;  // BERT's -10000 is the mildest in use

int side_of(const NumberTable& table) {
  if (table.values.empty()) fail("The mask is empty.");
  std::vector<std::string> extents;
  std::vector<long long> axes;  // without batch and head axes of 1
  for (const auto extent : table.shape) {
    extents.push_back(std::to_string(extent));
    if (extent != 1) axes.push_back(extent);
  }
  if (axes.size() > 2)
    fail("The mask has shape {shape}, which is a batch. Give one mask of it, such as perm_mask[0].",
         {{"shape", joined(extents, "×")}});
  if (axes.empty()) return 1;
  if (axes.size() != 2 || axes[0] != axes[1] || axes[0] * axes[1] != std::ssize(table.values)) {
    fail(
        "The mask has shape {shape}, but it needs one row and one column for each token. Leave out "
        "memory columns, labels and totals.",
        {{"shape", joined(extents, "×")}});
  }
  if (axes[0] > max_tokens)
    fail("The mask has {rows} rows. permlens takes up to {limit} tokens.",
         {{"rows", axes[0]}, {"limit", max_tokens}});
  return static_cast<int>(axes[0]);
}

}  // namespace

ReadMask read_mask(std::string_view bytes, Ones ones) {
  if (bytes.size() > max_mask_bytes)
    fail("The mask is larger than {limit} MB.", {{"limit", max_mask_bytes / megabyte}});
  if (bytes.starts_with("PK\3\4"))
    fail("The mask is a zip archive (.npz, .pt or .xlsx). Save it with numpy.save or as CSV.");
  if (bytes.starts_with('\x80'))
    fail(
        "The mask is a pickle, as from torch.save. Save it with numpy.save, or "
        "print(mask.tolist()).");
  NumberTable table =
      is_npy(bytes) ? parse_npy(bytes) : parse_number_text(decode_text(bytes, tr("The mask")));
  const int side = side_of(table);

  ReadMask mask{Visibility(side), false, std::move(table.notes)};
  mask.is_additive =
      std::ranges::any_of(table.values, [](float value) { return value <= weakest_additive; });
  for (int index = 0; index < side * side; ++index) {
    const float value = table.values[index];
    const int row = index / side;
    const int column = index % side;
    const bool is_set = mask.is_additive ? value <= weakest_additive : value == 1;
    if (!is_set && value != 0) {
      fail(
          "The mask has {value} at row {row}, column {column}. A mask holds only 0 and 1, or only "
          "0 and -inf (or a large negative number).",
          {{"value", std::isnan(value) ? "NaN" : fmt::format("{}", value)},
           {"row", row + 1},
           {"column", column + 1}});
    }
    mask.visibility.set(row, column, is_set == (ones == Ones::visible && !mask.is_additive));
  }
  if (mask.is_additive) {
    mask.notes.push_back(
        tr("This is an additive mask: 0 is visible and a large negative number is hidden. As a "
           "perm_mask, transformers would treat those hidden cells as visible, because it hides "
           "only values above 0. Pass (mask < 0).float()."));
  }
  return mask;
}

void check_mask_size(const Visibility& mask, int token_count) {
  if (mask.size() == token_count) return;
  fail_with(sentences({tr_plural("The mask is {side}×{side} but the input has {count} token.",
                                 "The mask is {side}×{side} but the input has {count} tokens.",
                                 token_count, {{"side", mask.size()}}),
                       mask.size() == token_count + 2
                           ? tr("The two extra may be <sep> <cls>: turn special tokens on.")
                           : tr("Give an input of the same length.")}));
}

}  // namespace permlens
