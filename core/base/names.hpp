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

/// The index of `word` among `words`. `name` is the option, key or field that it was given for.
int parse_word(std::string_view word, const std::vector<std::string>& words, const Message& name);

template <typename Enumeration>
Enumeration parse_name(std::string_view word, const Message& name) {
  return static_cast<Enumeration>(parse_word(word, all_names<Enumeration>(), name));
}

}  // namespace permlens
