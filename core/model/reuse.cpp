#include "core/model/reuse.hpp"

#include <algorithm>

namespace permlens {

void reuse_rows(const Trace& earlier, Trace& trace) {
  const Request& old = earlier.request;
  const Request& request = trace.request;
  if (!old.has_same_conditions(request)) return;
  // With one stream, a row also holds a prediction, which may be of another row's token.
  if (trace.objective != Objective::permutation &&
      (old.ids != request.ids || old.placeholders != request.placeholders))
    return;
  std::vector<std::uint8_t> was_unknown(trace.size());
  std::vector<std::uint8_t> is_unknown(trace.size());
  for (const int position : old.placeholders) was_unknown[position] = 1;
  for (const int position : request.placeholders) is_unknown[position] = 1;

  const Visibility& before = earlier.masks().visibility();
  const Visibility& now = trace.masks().visibility();
  const int n = trace.size();

  std::vector<int>
      spreading;  // These content rows are stale, and their readers are yet to be found.
  std::vector<int> clean;
  for (int row = 0; row < n; ++row) {
    // A content row sees itself whatever the diagonal says.
    const bool same = old.ids[row] == request.ids[row] && was_unknown[row] == is_unknown[row] &&
                      count_unlike_bits(before.row(row), now.row(row)) ==
                          (before.sees(row, row) != now.sees(row, row) ? 1 : 0);
    (same ? clean : spreading).push_back(row);
  }
  while (!spreading.empty()) {
    const int column = spreading.back();
    spreading.pop_back();
    std::erase_if(clean, [&](int row) {
      if (!now.sees(row, column)) return false;
      spreading.push_back(row);
      return true;
    });
  }

  const bool empty_reads_all =
      trace.request.empty_row == EmptyRow::uniform && trace.memory_size() == 0;
  for (const int row : clean) {
    trace.rows[static_cast<int>(Stream::content)][row] =
        earlier.rows[static_cast<int>(Stream::content)][row];
    const bool reads_stale = empty_reads_all && count_of(clean) < n && now.is_empty(row);
    if (trace.masks().is_target(row) && before.sees(row, row) == now.sees(row, row) &&
        !reads_stale) {
      trace.rows[static_cast<int>(Stream::query)][row] =
          earlier.rows[static_cast<int>(Stream::query)][row];
    }
  }
}

int layers_in_common(const Request& earlier, Request later) {
  std::vector<HeadId> changed;
  std::ranges::set_symmetric_difference(earlier.switched_off.heads, later.switched_off.heads,
                                        std::back_inserter(changed));
  later.switched_off.heads = earlier.switched_off.heads;
  return !changed.empty() && later == earlier ? changed[0].layer : 0;
}

}  // namespace permlens
