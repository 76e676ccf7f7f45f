#pragma once

#include <string_view>
#include <vector>

#include "core/base/message.hpp"

namespace permlens {

/// Numbers as a user's file holds them, before they are taken for a mask. True is 1.
struct NumberTable {
  std::vector<long long> shape;
  std::vector<float> values;   // row-major
  std::vector<Message> notes;  // what was passed over, such as a title
};

/// Nested lists, a printed tensor, CSV, TSV, or rows of digits joined by "/".
NumberTable parse_number_text(std::string_view text);

bool is_npy(std::string_view bytes);
NumberTable parse_npy(std::string_view bytes);

}  // namespace permlens
