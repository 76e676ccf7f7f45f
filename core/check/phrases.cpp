#include "core/check/phrases.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/unicode.hpp"

namespace permlens {
namespace {

constexpr int most_blocks = 6;

Message block_phrase(const FlipBlock& block, int row_count, Spelling spelling) {
  const Span rows = block.rows;
  const Span columns = block.columns;
  const std::string down = range_phrase(rows, spelling);
  const std::string across = range_phrase(columns, spelling);
  if (rows.first == rows.last && columns.first == columns.last)
    return "(" + down + "," + across + ")";
  Message column_part = tr_plural("column {columns}", "columns {columns}",
                                  columns.last - columns.first + 1, {{"columns", across}});
  if (rows.first == 0 && rows.last == row_count - 1) return column_part;
  return tr_plural("row {rows} × {columns}", "rows {rows} × {columns}", rows.last - rows.first + 1,
                   {{"rows", down}, {"columns", column_part}});
}

std::string python_slice(const Span& span) {
  return span.size() == 1 ? std::to_string(span.first)
                          : fmt::format("{}:{}", span.first, span.last + 1);
}

/// How far the blocks lie beside the diagonal, if they are single cells in one unbroken line.
std::optional<int> diagonal_offset(const std::vector<FlipBlock>& blocks) {
  const int offset = blocks.at(0).columns.first - blocks[0].rows.first;
  const bool is_diagonal =
      blocks.size() > 2 &&
      blocks.back().rows.first - blocks[0].rows.first + 1 == count_of(blocks) &&
      std::ranges::all_of(blocks, [&](const FlipBlock& block) {
        return block.rows.size() == 1 &&
               block.columns == Span{block.rows.first + offset, block.rows.first + offset};
      });
  return is_diagonal ? std::optional(offset) : std::nullopt;
}

Message ranges_phrase(const std::vector<Span>& spans, Spelling spelling) {
  std::vector<Message> ranges;
  ranges.reserve(spans.size());
  for (const Span& span : spans) ranges.emplace_back(range_phrase(span, spelling));
  return listed(ranges);
}

}  // namespace

Message numbers_phrase(const std::vector<int>& indices, Spelling spelling) {
  constexpr int most = 8;
  std::vector<Message> items;
  for (const Span& run : runs_of(indices, most)) items.emplace_back(range_phrase(run, spelling));
  return listed(std::move(items), most);
}

std::string order_phrase(const std::vector<int>& order, Spelling spelling) {
  return excerpt(numbers_text(order, origin_of(spelling)));
}

Message groups_phrase(const std::vector<std::vector<int>>& groups, const std::vector<int>& targets,
                      Spelling spelling) {
  const auto written = [&](auto first) {
    std::vector<std::string> sets;
    for (; first != groups.end() && sets.size() < 12; ++first)
      sets.push_back("{" + order_phrase(*first, spelling) + "}");
    return joined(sets, ", ") + (first != groups.end() ? ", …" : "");
  };
  int context = 0;
  auto first_target = groups.begin();
  const Bits is_target = bits_at(targets, max_mask_side);
  for (; first_target != groups.end() &&
         std::ranges::none_of(*first_target,
                              [&](int position) { return has_bit(is_target, position); });
       ++first_target)
    context += count_of(*first_target);
  if (context <= 8 || first_target == groups.end()) return written(groups.begin());
  return tr("{count} other positions, then {groups}",
            {{"count", context}, {"groups", written(first_target)}});
}

std::string range_phrase(Span span, Spelling spelling) {
  return replaced(spans_text({span}, origin_of(spelling)), "-", "–");
}

Message cells_phrase(const Reading& reading, const Flips& flips,
                     const std::vector<FlipBlock>& blocks) {
  const Spelling spelling = reading.spelling;
  if (const auto offset = diagonal_offset(blocks); offset && flips.has_all_blocks) {
    return tr("the cells (i, {column}) for i from {first} to {last}",
              {{"column", *offset == 0
                              ? std::string("i")
                              : fmt::format("i {} {}", *offset > 0 ? "+" : "−", std::abs(*offset))},
               {"first", blocks[0].rows.first + origin_of(spelling)},
               {"last", blocks.back().rows.first + origin_of(spelling)}});
  }
  const int rows = reading.masks.table(blocks[0].is_in_content).rows();
  std::vector<Message> items(flips.has_all_blocks ? blocks.size() : 1);
  for (int index = 0; index < std::min(most_blocks, count_of(items)); ++index)
    items[index] = block_phrase(blocks[index], rows, spelling);
  if (flips.has_all_blocks) return listed(std::move(items), most_blocks);
  return tr("{first} and many more, of {count} cells in all",
            {{"first", items[0]}, {"count", flips.count}});
}

Message assignments_phrase(const Reading& reading, const Sequence& sequence,
                           const std::vector<FlipBlock>& blocks) {
  const Source& source = reading.source;
  const bool is_content = blocks.at(0).is_in_content;
  const bool hides = blocks[0].is_visible;
  const Notation notation =
      is_content ? source.content_notation.value_or(source.notation) : source.notation;
  if (notation == Notation::weights) return {};
  const char* value = notation == Notation::additive
                          ? (hides ? "float(\"-inf\")" : "0")
                          : (hides == (source.ones == Ones::hidden) ? "1" : "0");
  const auto assignment = [&](const std::string& rows, const std::string& columns) -> Message {
    return fmt::format("{}[{}{}, {}] = {}", is_content ? "content" : "mask",
                       is_content ? sequence.content_index : sequence.index, rows, columns, value);
  };
  if (count_of(blocks) <= most_blocks) {
    std::vector<Message> items;
    items.reserve(blocks.size());
    for (const FlipBlock& block : blocks)
      items.push_back(assignment(python_slice(block.rows), python_slice(block.columns)));
    return listed(std::move(items), most_blocks);
  }
  long long count = 0;
  for (const FlipBlock& block : blocks) count += 1LL * block.rows.size() * block.columns.size();
  if (count > 64) return {};
  std::array<std::vector<int>, 2> axes;
  for (const Cell& cell : cells_of(blocks)) {
    axes[0].push_back(cell.row);
    axes[1].push_back(cell.column);
  }
  return assignment("[" + numbers_text(axes[0], 0) + "]", "[" + numbers_text(axes[1], 0) + "]");
}

Message rules_phrase(const Rules& rules, const Rules& known, Spelling spelling) {
  std::vector<Message> parts;
  if (rules.window && !known.window)
    parts.push_back(tr("a window of {width}", {{"width", *rules.window}}));
  if (rules.documents.size() > 1 && known.documents.empty()) {
    std::vector<Span> spans;
    for (int start = 0; const int length : rules.documents) {
      spans.push_back({start, start + length - 1});
      start += length;
    }
    parts.push_back(tr("the documents {ranges}", {{"ranges", ranges_phrase(spans, spelling)}}));
  }
  if (rules.blocks && !rules.blocks->empty() && !known.blocks)
    parts.push_back(tr_plural("a block at {ranges}", "blocks at {ranges}", count_of(*rules.blocks),
                              {{"ranges", ranges_phrase(*rules.blocks, spelling)}}));
  if (!rules.parents.empty() && known.parents.empty())
    parts.push_back(tr("a tree with the parents {parents}",
                       {{"parents", order_phrase(rules.parents, spelling)}}));
  return parts.empty() ? Message() : listed(std::move(parts));
}

std::vector<int> path_as_counted(const Reading& reading, const Leak& way) {
  std::vector<int> path = way.path;
  for (int& slot : std::span(path).subspan(1))
    slot -= reading.family->is_xlnet() ? reading.layout.cache : 0;
  return path;
}

std::string slot_label(const Slot& slot, const std::function<std::string(int)>& token_name) {
  if (slot.token == no_token && slot.claim == no_token) return slot.symbol;
  if (slot.token == no_token)
    return slot.symbol + (token_name ? subscript(slot.claim + 1) : std::to_string(slot.claim + 1));
  return token_name ? token_name(slot.token) : "x" + std::to_string(slot.token + 1);
}

std::vector<std::string> row_labels(const SlotLayout& layout, Span rows, bool is_content,
                                    const std::function<std::string(int)>& token_name) {
  const bool has_slots = is_content || layout.streams != Streams::two;
  std::vector<std::string> labels(rows.size(), has_slots ? "" : "q");
  for (int row = rows.first; row <= rows.last && has_slots; ++row)
    labels[row - rows.first] = slot_label(layout.slots[layout.cache + row], token_name);
  if (is_content || layout.streams == Streams::tied) return labels;
  std::vector<bool> predicts(rows.size());
  for (const Loss& loss : layout.losses) {
    if (!rows.holds(layout.row_of(loss))) continue;
    const int index = layout.row_of(loss) - rows.first;
    // A fork of a tree predicts several tokens, of which the first stands for all.
    if (!predicts[index])
      labels[index] = (has_slots ? labels[index] : "") + "→" + slot_label({loss.token}, token_name);
    predicts[index] = true;
  }
  return labels;
}

}  // namespace permlens
