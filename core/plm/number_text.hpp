#pragma once

#include <optional>

#include "core/plm/number_table.hpp"

// The parts of `parse_number_text`.

namespace permlens {

std::optional<float> parse_value(std::string_view cell);
/// Nested lists have rows of their own, whatever their line breaks. A table's are the file's lines.
enum class CountedIn { rows, lines };
[[noreturn]] void fail_on_cell(std::string_view cell, CountedIn unit, long long number,
                               long long column);
[[noreturn]] void fail_too_large();

/// The mask among the text's lists of lists, or nothing if it has none.
std::optional<NumberTable> parse_nested_lists(std::string_view text);
/// A row a line, perhaps with titles and labels.
NumberTable parse_rows(std::string_view text);

}  // namespace permlens
