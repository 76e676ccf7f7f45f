#pragma once

#include "core/paste/number_table.hpp"

namespace permlens {

constexpr bool opens_list(char letter) { return letter == '[' || letter == '('; }
constexpr bool closes_list(char letter) { return letter == ']' || letter == ')'; }

/// The cell with which a list's `text` starts.
std::string_view first_list_cell(std::string_view text);

/// From the first bracket to its partner, or to the end if it has none. Comments hold no brackets.
std::string_view whole_list(std::string_view text);

/// Fills in the shape and the values. Throws unless the lists at one depth are equally long.
void parse_nested_list(std::string_view text, NumberTable& table);

}  // namespace permlens
