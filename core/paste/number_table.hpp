#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/limits.hpp"
#include "core/base/message.hpp"

namespace permlens {

inline constexpr int max_pasted_masks = 1024;
inline constexpr long long max_mask_cells =
    2LL * max_mask_side * max_mask_side;  // of a whole batch
// Text is held as a float for each value, so it has lower limits.
inline constexpr int max_pasted_side = 4096;
inline constexpr int max_pasted_values = max_pasted_side * max_pasted_side;

/// Some rows of a table, as row-major indices of its values.
struct RowBlock {
  long long first = 0;
  long long row_step = 0;
  long long column_step = 1;
  int columns = 0;
};

/// Numbers as a user's file holds them, before they are taken for a mask. True and ✓ are 1.
struct NumberTable {
  std::vector<long long> shape;
  std::vector<float> values;  // row-major
  /// In place of `values`, for an array that stays where it is. It fills as many rows as fit.
  std::function<void(const RowBlock&, std::span<float>)> read_rows;
  bool is_float = false;
  bool has_batch_first = false;  // It is known to be [sequence, head, row, column].
  std::string name;
  int line = 0;  // or 0 in a file that is no text
  int last_line = 0;
  /// Such as a lone row or a list of sizes, which is the mask only if nothing else is.
  bool is_minor = false;
  bool has_marks = false;
  std::vector<int> dashed_rows;  // as permlens prints rows that are no targets
  Message fault;                 // why it is unreadable, which matters only if it is needed
  std::vector<Message> notes;    // what was passed over, such as a title
};

/// Throws if they are more than permlens takes.
long long count_values(const std::vector<long long>& shape);

/// Takes the bracketed lists out of cleaned text. Lone rows stay, since they may form a grid.
std::vector<NumberTable> take_lists(std::string& text);
/// Tables with a row on each line. Beside a list that has rows, only a clear table is major.
std::vector<NumberTable> find_grids(std::string_view text, bool is_beside_lists);

}  // namespace permlens
