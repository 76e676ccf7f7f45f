#include "core/check/phrases.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/unicode.hpp"

namespace permlens {
namespace {

constexpr int most_blocks = 6;

struct CellBlock {
  Span rows;
  Span columns;
};

/// Rectangles that cover the cells, which are sorted by row and column.
std::vector<CellBlock> blocks_of(const std::vector<Cell>& cells) {
  std::vector<CellBlock> blocks;
  std::map<std::pair<int, int>, std::size_t> latest;  // by its columns
  for (auto first = cells.begin(); first != cells.end();) {
    auto last = first;
    while (last + 1 != cells.end() && last[1].row == first->row &&
           last[1].column == last->column + 1)
      ++last;
    const auto [entry, is_new] = latest.try_emplace({first->column, last->column}, blocks.size());
    if (!is_new && blocks[entry->second].rows.last + 1 == first->row) {
      ++blocks[entry->second].rows.last;
    } else {
      entry->second = blocks.size();
      blocks.push_back({{first->row, first->row}, {first->column, last->column}});
    }
    first = last + 1;
  }
  return blocks;
}

Message block_phrase(const CellBlock& block, int row_count, Door door) {
  const auto [rows, columns] = block;
  const std::string down = range_phrase(rows.first, rows.last, door);
  const std::string across = range_phrase(columns.first, columns.last, door);
  if (rows.first == rows.last && columns.first == columns.last)
    return "(" + down + "," + across + ")";
  Message column_part = tr_plural("column {columns}", "columns {columns}",
                                  columns.last - columns.first + 1, {{"columns", across}});
  if (rows.first == 0 && rows.last == row_count - 1) return column_part;
  return tr_plural("row {rows} × {columns}", "rows {rows} × {columns}", rows.last - rows.first + 1,
                   {{"rows", down}, {"columns", column_part}});
}

/// At most `most_blocks` items, and a count of the rest.
template <typename Phrase>
Message listed_blocks(const std::vector<CellBlock>& blocks, const Phrase& phrase) {
  std::vector<Message> items(blocks.size());
  for (int index = 0; index < std::min(most_blocks, count_of(blocks)); ++index)
    items[index] = phrase(blocks[index]);
  return listed(std::move(items), most_blocks);
}

}  // namespace

Message numbers_phrase(const std::vector<int>& indices, Door door) {
  std::vector<Message> items;
  items.reserve(indices.size());
  for (const int index : indices) items.emplace_back(index + origin_of(door));
  return listed(std::move(items), 8);
}

std::string order_phrase(const std::vector<int>& order, Door door) {
  return excerpt(numbers_text(order, origin_of(door)));
}

Message groups_phrase(const std::vector<std::vector<int>>& groups, const std::vector<int>& targets,
                      Door door) {
  const auto written = [&](auto first) {
    std::vector<std::string> sets;
    for (; first != groups.end() && sets.size() < 12; ++first)
      sets.push_back("{" + order_phrase(*first, door) + "}");
    return joined(sets, ", ") + (first != groups.end() ? ", …" : "");
  };
  int context = 0;
  auto first_target = groups.begin();
  for (; first_target != groups.end() &&
         std::ranges::find_first_of(*first_target, targets) == first_target->end();
       ++first_target)
    context += count_of(*first_target);
  if (context <= 8 || first_target == groups.end()) return written(groups.begin());
  return tr("{count} other positions, then {groups}",
            {{"count", context}, {"groups", written(first_target)}});
}

std::string range_phrase(int first, int last, Door door) {
  const int origin = origin_of(door);
  return first == last ? std::to_string(first + origin)
                       : fmt::format("{}–{}", first + origin, last + origin);
}

Message cells_phrase(const std::vector<Cell>& cells, int rows, Door door) {
  const int offset = cells.at(0).column - cells[0].row;
  const bool is_diagonal =
      cells.size() > 2 && cells.back().row - cells[0].row + 1 == count_of(cells) &&
      std::ranges::all_of(cells,
                          [&](const Cell& cell) { return cell.column - cell.row == offset; });
  if (is_diagonal) {
    return tr(
        "the cells (i, {column}) for i from {first} to {last}",
        {{"column", offset == 0 ? std::string("i")
                                : fmt::format("i {} {}", offset > 0 ? "+" : "−", std::abs(offset))},
         {"first", cells[0].row + origin_of(door)},
         {"last", cells.back().row + origin_of(door)}});
  }
  return listed_blocks(blocks_of(cells),
                       [&](const CellBlock& block) { return block_phrase(block, rows, door); });
}

Message assignments_phrase(const Subject& subject, const std::vector<Cell>& cells) {
  const bool hides = subject.reads.sees(cells.at(0));
  const auto& form = cells[0].is_in_content ? subject.content_form : subject.mask_form;
  const bool is_one = hides == (form.ones == Ones::hidden);
  const char* value = form.notation == Notation::additive ? (hides ? "float(\"-inf\")" : "0")
                                                          : (is_one ? "1" : "0");
  const auto slice = [](const Span& span) {
    return span.first == span.last ? std::to_string(span.first)
                                   : fmt::format("{}:{}", span.first, span.last + 1);
  };
  const auto assignment = [&](const std::string& rows, const std::string& columns) -> Message {
    return fmt::format("{}[{}{}, {}] = {}", cells[0].is_in_content ? "content" : "mask",
                       form.batch_index, rows, columns, value);
  };
  const std::vector<CellBlock> blocks = blocks_of(cells);
  if (count_of(blocks) > most_blocks && cells.size() <= 64) {
    std::array<std::vector<int>, 2> axes;
    for (const Cell& cell : cells) {
      axes[0].push_back(cell.row);
      axes[1].push_back(cell.column);
    }
    return assignment("[" + numbers_text(axes[0], 0) + "]", "[" + numbers_text(axes[1], 0) + "]");
  }
  return listed_blocks(blocks, [&](const CellBlock& block) {
    return assignment(slice(block.rows), slice(block.columns));
  });
}

std::vector<Cell> cells_where(const std::vector<Cell>& cells, const Reads& reads,
                              bool is_in_content, bool is_visible) {
  std::vector<Cell> found;
  for (const Cell& cell : cells) {
    if (cell.is_in_content == is_in_content && reads.sees(cell) == is_visible)
      found.push_back(cell);
  }
  return found;
}

std::string slot_label(const Slot& slot, const std::function<std::string(int)>& token_name) {
  if (slot.token == no_token && slot.claim == no_token) return slot.symbol;
  if (slot.token == no_token)
    return slot.symbol + (token_name ? subscript(slot.claim + 1) : std::to_string(slot.claim + 1));
  return token_name ? token_name(slot.token) : "x" + std::to_string(slot.token + 1);
}

std::vector<std::string> row_labels(const SlotLayout& layout, int rows, bool is_content,
                                    const std::function<std::string(int)>& token_name) {
  const bool has_slots = is_content || layout.streams != Streams::two;
  const int cached = count_of(layout.slots) - rows;
  std::vector<std::string> labels(rows, has_slots ? "" : "q");
  for (int row = 0; row < rows && has_slots; ++row)
    labels[row] = slot_label(layout.slots[cached + row], token_name);
  if (is_content || layout.streams == Streams::tied) return labels;
  for (const Loss& loss : layout.losses) {
    std::string& label = labels[has_slots ? loss.slot - cached : loss.slot];
    label = (has_slots ? label : "") + "→" + slot_label({loss.token}, token_name);
  }
  return labels;
}

}  // namespace permlens
