#include "app/cli/output.hpp"

#include "core/base/unicode.hpp"
#include "core/charts/wording.hpp"

namespace permlens {

void print_table(const Console& console, const Table& table) {
  std::vector<int> widths;
  for (const auto& row : table) {
    widths.resize(std::max(widths.size(), row.size()));
    for (int column = 0; column < count_of(row); ++column)
      widths[column] = std::max(widths[column], terminal_width(console.text(row[column])));
  }
  for (const auto& row : table) {
    for (int column = 0; column < count_of(row); ++column) {
      const std::string cell = console.text(row[column]);
      console.out << std::string(2 + widths[column] - terminal_width(cell), ' ') << cell;
    }
    console.out << '\n';
  }
}

void print_grid(const Console& console, const Snapshot& snapshot,
                const std::function<std::string(int, int)>& cell) {
  const Tokens& memory = snapshot.document().sentence->memory;
  Table table{{Message()}};
  for (int column = 0; column < count_of(memory); ++column)
    table[0].emplace_back("(" + token_name(memory[column]) + ")");
  for (int row = 0; row < snapshot.size(); ++row) {
    table[0].emplace_back(token_name(snapshot.tokens()[row]));
    auto& cells = table.emplace_back(1, token_name(snapshot.tokens()[row]));
    for (int column = -count_of(memory); column < snapshot.size(); ++column)
      cells.emplace_back(cell(row, column));
  }
  print_table(console, table);
}

void print_order(const Console& console, const Snapshot& snapshot) {
  const Masks& masks = snapshot.masks();
  if (!snapshot.has_order()) return;
  if (!masks.is_custom())
    console.print(tr("Order {order}", {{"order", masks.order().text(" → ")}}));
  std::vector<std::string> factors;
  for (const int target : masks.targets()) factors.push_back(factor_text(snapshot, target, 6));
  console.print(joined(factors, " · "));
}

}  // namespace permlens
