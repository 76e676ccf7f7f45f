#pragma once

#include "core/paste/choice.hpp"

// What a paste says in words about its masks.

namespace permlens {

struct OnesStatement {
  Ones ones = Ones::hidden;
  int line = 0;
};

/// Such as "1 = hidden", in the order of their lines.
std::vector<OnesStatement> find_ones_statements(std::string_view text);

/// What 1 means in `table`, by its name or by the statements that stand with it. Those of one
/// stream's mask hold for the other's too, unless it has its own. Throws if they disagree.
std::optional<Ones> stated_ones(const NumberTable& table, const ChosenTables& chosen,
                                std::span<const OnesStatement> statements);

/// From "--family" to the end of its line or quotation.
std::string find_family_options(std::string_view text);

/// The number in a statement such as "sliding_window = 3".
std::optional<int> find_window(std::string_view text);

/// Whether the lines that hold the table give it a type of floats.
bool is_typed_float(std::string_view text, const NumberTable& table);

/// Throws if code around the table changes its values, as ".T" or "1 -" does.
void refuse_changed_table(std::string_view text, const NumberTable& table);

}  // namespace permlens
