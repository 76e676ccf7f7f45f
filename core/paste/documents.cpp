#include "core/paste/documents.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/error.hpp"
#include "core/base/strings.hpp"

namespace permlens {
namespace {

using DocumentLists = std::vector<std::vector<int>>;

[[noreturn]] void fail_on_unfitting(const NumberTable& table) {
  fail_with(sentences({tr("{name} does not fit the mask, so its documents are not known. Leave it "
                          "out, and give their lengths.",
                          {{"name", excerpt(table.name)}}),
                       table.fault}));
}

/// A document starts where the positions go back or leap. A tree of drafts and an image repeat
/// positions, which starts none, and the positions may leap after an image.
std::vector<int> lengths_from_positions(std::span<const float> positions) {
  const float lowest = std::ranges::min(positions);
  const bool repeats = std::ranges::adjacent_find(positions, [=](float first, float second) {
                         return first == second && first != lowest;
                       }) != positions.end();
  std::vector<int> lengths;
  for (float before = 0; const float position : positions) {
    if (lengths.empty() || position < before || position == lowest ||
        (position > before + 1 && !repeats))
      lengths.push_back(0);
    ++lengths.back();
    before = position;
  }
  return lengths;
}

DocumentLists from_position_ids(const NumberTable& table, const BatchAxes& axes) {
  DocumentLists lists;
  for (const std::vector<float>& part : split_by_sequence(table, axes, 1, axes.columns))
    lists.push_back(lengths_from_positions(part));
  if (!lists.empty()) return lists;
  // Those of one step of decoding do not fit, and need not.
  if (!table.fault.empty() || table.values.empty()) fail_on_unfitting(table);
  const std::size_t width = table.shape.empty() ? 1 : table.shape.back();
  for (std::size_t start = 0; start < table.values.size(); start += width) {
    if (lengths_from_positions(std::span(table.values).subspan(start, width)).size() > 1)
      fail_on_unfitting(table);
  }
  return {};
}

/// The bounds may be of one sequence, of each, or of the whole batch laid end to end.
DocumentLists from_bounds(const NumberTable& table, const BatchAxes& axes) {
  const auto parts = split_by_sequence(table, axes, 1, 0);
  if (parts.empty()) fail_on_unfitting(table);
  DocumentLists lists;
  for (const std::vector<float>& bounds : parts) {
    const bool is_flat = parts.size() == 1 && bounds.back() > static_cast<float>(axes.columns);
    const int end = axes.columns * (is_flat ? axes.sequences : 1);
    const auto is_position = [&](float bound) {
      return bound >= 0 && bound <= static_cast<float>(end) && bound == std::floor(bound);
    };
    if (bounds[0] != 0 || !std::ranges::all_of(bounds, is_position) ||
        !std::ranges::is_sorted(bounds))
      fail_on_unfitting(table);
    auto next = bounds.begin();
    for (int position = 0; position < end; ++position) {
      bool starts = position % axes.columns == 0;
      if (starts) lists.emplace_back();
      for (; next != bounds.end() && static_cast<int>(*next) == position; ++next) starts = true;
      if (starts) lists.back().push_back(0);
      ++lists.back().back();
    }
  }
  return lists;
}

}  // namespace

DocumentLists pasted_documents(std::span<const NumberTable> tables, const BatchAxes& axes) {
  DocumentLists found;
  const NumberTable* first = nullptr;
  for (const NumberTable& table : tables) {
    DocumentLists lists = table.name == "position_ids"       ? from_position_ids(table, axes)
                          : table.name.starts_with("cu_seq") ? from_bounds(table, axes)
                                                             : DocumentLists();
    if (lists.empty()) continue;
    lists.resize(axes.sequences, std::vector(lists[0]));
    if (first != nullptr && lists != found)
      fail("{first} and {second} give different documents. Leave out the wrong one.",
           {{"first", excerpt(first->name)}, {"second", excerpt(table.name)}});
    first = &table;
    found = std::move(lists);
  }
  return found;
}

}  // namespace permlens
