#pragma once

#include <optional>
#include <string>
#include <vector>

namespace permlens {

/// A word that is one token wherever it is typed, such as <sep>.
struct AddedToken {
  std::string content;
  std::optional<int> id;
  bool is_special = true;
  bool is_normalized = false;  // it is looked for in the normalized text
  bool is_single_word = false;
  bool strips_left = false;  // it swallows the white space there
  bool strips_right = false;
};

/// A run of ordinary text, or one of the added tokens.
struct TextPart {
  std::string_view text;
  const AddedToken* added = nullptr;
};

/// Where several start at one place, the longest counts. The parts point into both arguments.
std::vector<TextPart> split_at_added(std::string_view text, const std::vector<AddedToken>& tokens);

}  // namespace permlens
