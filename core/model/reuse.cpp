#include "core/model/reuse.hpp"

#include <algorithm>

namespace permlens {

void reuse_rows(const Trace& earlier, Trace& trace) {
  const Visibility& before = earlier.masks().visibility();
  const Visibility& now = trace.masks().visibility();
  const int n = trace.size();

  std::vector<std::uint8_t> stale(n);  // content rows
  std::vector<int> spreading;
  std::vector<int> clean;
  for (int row = 0; row < n; ++row) {
    // A content row sees itself whatever the diagonal says.
    const bool same = count_unlike_bits(before.row(row), now.row(row)) ==
                      (before.sees(row, row) != now.sees(row, row) ? 1 : 0);
    stale[row] = same ? 0 : 1;
    (same ? clean : spreading).push_back(row);
  }
  while (!spreading.empty()) {
    const int column = spreading.back();
    spreading.pop_back();
    std::erase_if(clean, [&](int row) {
      if (!now.sees(row, column)) return false;
      stale[row] = 1;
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

}  // namespace permlens
