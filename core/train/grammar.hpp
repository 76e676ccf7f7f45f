#pragma once

#include <array>
#include <string>
#include <string_view>

namespace permlens::train {

/// Rules that make short sentences. A line is "NAME: one way | another way", and a name may have
/// several lines. A word that is a name is replaced by one of its ways, from "start" on.
struct Grammar {
  std::string_view name;
  std::string_view rules;

  /// A few thousand different sentences, one on each line. They are the same on every system.
  [[nodiscard]] std::string sentences() const;
};

extern const std::array<Grammar, 3> grammars;

/// Null unless a built-in grammar has that name.
const Grammar* find_grammar(std::string_view name);

}  // namespace permlens::train
