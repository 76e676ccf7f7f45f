#include "app/cli/output.hpp"

#include <cmath>

#include "core/base/json.hpp"
#include "core/base/unicode.hpp"
#include "core/charts/wording.hpp"

namespace permlens {

std::string json_string(const std::string& text) {
  return Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string json_number(double value) {
  return std::isfinite(value) ? fmt::format("{:.9g}", value) : "null";
}

std::string json_positions(const std::vector<int>& positions) {
  return "[" + joined_from_one(positions) + "]";
}

std::string json_floats(std::span<const float> values) {
  std::string text = "[";
  for (const float& value : values) {
    if (&value != values.data()) text += ',';
    text += std::isfinite(value) ? fmt::to_string(value) : "null";
  }
  return text + "]";
}

void write_json_list(std::ostream& out, int count, const std::function<void(int)>& write_item) {
  out << '[';
  for (int index = 0; index < count; ++index) {
    if (index > 0) out << ',';
    write_item(index);
  }
  out << ']';
}

void write_json_tokens(JsonObject& object, const Tokens& tokens) {
  const auto write = [&](std::ostream& out, std::string Token::*spelling) {
    write_json_list(out, count_of(tokens),
                    [&](int index) { out << json_string(tokens[index].*spelling); });
  };
  write(object["tokens"], &Token::piece);
  write(object["labels"], &Token::label);
}

void write_json_order(JsonObject& object, const Snapshot& snapshot) {
  const Masks& masks = snapshot.masks();
  object["order"] << (masks.is_custom() || !snapshot.has_order()
                          ? "null"
                          : json_positions(masks.order().positions()));
  object["targets"] << json_positions(masks.targets());
}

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
    console.print(
        tr("Order {order}", {{"order", joined_from_one(masks.order().positions(), " → ")}}));
  std::vector<std::string> factors;
  for (const int target : masks.targets())
    factors.push_back(factor_text(snapshot.tokens(), masks, target, 6));
  console.print(joined(factors, " · "));
}

}  // namespace permlens
