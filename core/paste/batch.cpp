#include "core/paste/batch.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/base/error.hpp"
#include "core/base/strings.hpp"
#include "core/paste/cells.hpp"

namespace permlens {
namespace {

std::vector<long long> without_unit_axes(std::vector<long long> shape) {
  std::erase(shape, 1);
  return shape;
}

/// For a shape (n, n, k). A companion has a value for each token of each sequence.
bool has_batch_last(const NumberTable& table, std::span<const NumberTable> others,
                    std::vector<Message>& notes) {
  const auto axes = without_unit_axes(table.shape);
  const long long side = axes[0];
  const long long last = axes[2];
  const std::string shape = fmt::format("{}", fmt::join(table.shape, "×"));
  if (last == side) {
    notes.push_back(tr("The mask has shape {shape}, and its first axis was taken for the batch.",
                       {{"shape", shape}}));
    return false;
  }
  if (last < side) return true;
  const bool has_mapping = std::ranges::count(others, "target_mapping", &NumberTable::name) > 0;
  for (const NumberTable& other : others) {
    const bool is_per_token =
        other.name.ends_with("_ids") ||
        (!has_mapping && (other.name == "labels" || other.name == "target_mask"));
    if (!is_per_token || !other.fault.empty()) continue;
    if (std::ssize(other.values) == side * side) return false;
    if (std::ssize(other.values) == side * last) return true;
  }
  fail(
      "The mask has shape {shape}: either {side} masks of {side}×{last}, or {last} masks of "
      "{side}×{side} with the batch last. Give mask[:, None] for the first, or "
      "mask.permute(2, 0, 1) for the second.",
      {{"shape", shape}, {"side", side}, {"last", last}});
}

}  // namespace

BatchAxes find_batch_axes(const NumberTable& table, std::span<const NumberTable> others,
                          std::vector<Message>& notes) {
  const auto& shape = table.shape;
  const long long count = table.read_rows ? count_values(shape) : std::ssize(table.values);
  if (count == 0) fail("The mask is empty.");
  auto axes = without_unit_axes(shape);
  BatchAxes result;
  result.may_be_padding = shape.size() <= 2 || (shape.size() == 4 && shape[1] * shape[2] == 1) ||
                          (shape.size() == 3 && shape[1] == 1);

  // With an axis for the heads, the batch comes first, and a step of decoding has a single row.
  const bool has_head_axis =
      shape.size() == 4 && !result.may_be_padding &&
      (table.has_batch_first || (shape[3] > 1 && !(axes.size() == 2 && axes[0] == axes[1])));
  if (has_head_axis) {
    axes = shape;
  } else if (axes.size() == 3 && axes[0] == axes[1] && has_batch_last(table, others, notes)) {
    result.is_batch_last = true;
    axes = {axes[2], axes[0], axes[1]};
  }
  while (axes.size() < 3) axes.insert(axes.begin(), 1);
  const long long rows = axes[axes.size() - 2];
  const long long masks = count / (rows * axes.back());
  if (std::max(rows, axes.back()) > max_mask_side || masks > max_pasted_masks) fail_too_large();
  result.sequences = static_cast<int>(axes[0]);
  result.heads = static_cast<int>(masks / axes[0]);
  result.rows = static_cast<int>(rows);
  result.columns = static_cast<int>(axes.back());
  return result;
}

std::vector<std::vector<float>> split_by_sequence(const NumberTable& companion,
                                                  const BatchAxes& axes, int rank, int width) {
  if (!companion.fault.empty() || companion.values.empty()) return {};
  auto shape = companion.shape;
  const int count = axes.sequences;
  const bool has_batch = count > 1 && count_of(shape) > rank;
  const bool is_last = has_batch && axes.is_batch_last && shape.back() == count;
  if (has_batch) {
    if (!is_last && shape[0] != count) return {};
    shape.erase(is_last ? shape.end() - 1 : shape.begin());
  }
  shape = without_unit_axes(shape);
  if (count_of(shape) > rank || (width > 1 && (shape.empty() || shape.back() != width))) return {};
  const int length = count_of(companion.values) / (has_batch ? count : 1);
  if (length > (rank == 1 ? max_mask_side + 1 : max_mask_side * width)) return {};
  // Without a batch axis, one copy serves all sequences.
  std::vector<std::vector<float>> parts(has_batch ? count : 1, std::vector<float>(length));
  for (int part = 0; part < count_of(parts); ++part) {
    for (int index = 0; index < length; ++index)
      parts[part][index] = companion.values[is_last ? index * count + part : part * length + index];
  }
  return parts;
}

}  // namespace permlens
