#pragma once

#include "app/cli/console.hpp"
#include "core/export/json_output.hpp"

namespace permlens {

using Table = std::vector<std::vector<Message>>;
/// Columns aligned for a terminal, where a Chinese character is two cells wide.
void print_table(const Console& console, const Table& table);
/// A row for each position and a column for each of the memory and the positions.
void print_grid(const Console& console, const Snapshot& snapshot,
                const std::function<std::string(int row, int column)>& cell);
void print_order(const Console& console, const Snapshot& snapshot);

}  // namespace permlens
