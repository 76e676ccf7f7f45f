#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/error.hpp"
#include "core/base/strings.hpp"

namespace permlens {

/// The words for an enumeration's values, in order, on the command line and in documents.
template <typename Enumeration>
inline constexpr std::array<std::string_view, 0> names_of{};

template <typename Enumeration>
std::string name_of(Enumeration value) {
  return std::string(names_of<Enumeration>.at(static_cast<std::size_t>(value)));
}

template <typename Enumeration>
std::vector<std::string> all_names() {
  return {names_of<Enumeration>.begin(), names_of<Enumeration>.end()};
}

template <typename Enumeration>
Enumeration parse_name(std::string_view word, std::string_view what) {
  const std::string lower = ascii_lowercase(word);
  for (int index = 0; index < count_of(names_of<Enumeration>); ++index) {
    if (names_of<Enumeration>[index] == lower) return static_cast<Enumeration>(index);
  }
  fail("\"{}\" is no choice for {}. Use one of: {}.", excerpt(word), what,
       joined(all_names<Enumeration>(), ", "));
}

}  // namespace permlens
