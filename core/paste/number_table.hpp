#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/base/limits.hpp"
#include "core/base/message.hpp"

namespace permlens {

inline constexpr int max_pasted_masks = 1024;
inline constexpr int max_pasted_values = 16 * max_tokens * max_tokens;

/// Numbers as a user's file holds them, before they are taken for a mask. True and ✓ are 1.
struct NumberTable {
  std::vector<long long> shape;
  std::vector<float> values;  // row-major
  std::string name;
  int line = 0;
  int last_line = 0;
  /// Such as a lone row or a list of sizes, which is the mask only if nothing else is.
  bool is_minor = false;
  bool has_marks = false;
  bool has_shifted_labels = false;
  std::vector<int> dashed_rows;  // as permlens prints rows that are no targets
  Message fault;                 // why it is unreadable, which matters only if it is needed
  std::vector<Message> notes;    // what was passed over, such as a title
};

bool is_npy(std::string_view bytes);
NumberTable parse_npy(std::string_view bytes);

/// Takes the bracketed lists out of cleaned text. Lone rows stay, since they may form a grid.
std::vector<NumberTable> take_lists(std::string& text);
/// Tables with a row on each line. Beside a list that has rows, only a clear table is major.
std::vector<NumberTable> find_grids(std::string_view text, bool is_beside_lists);

}  // namespace permlens
