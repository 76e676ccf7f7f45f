#include "core/plm/tracer.hpp"

#include <algorithm>
#include <bit>

namespace permlens {
namespace {

constexpr std::uint64_t bit_of(int column) { return std::uint64_t{1} << (column % 64); }

}  // namespace

Tracer::Tracer(const SlotLayout& layout, const Reads& reads, Depth depth)
    : layout_(layout),
      depth_(depth),
      words_((count_of(layout.slots) + 63) / 64),
      answers_(layout.losses.size()),
      off_limits_(layout.losses.size()),
      readers_(layout.slots.size()) {
  const auto packed = [](const Visibility& table) {
    std::vector<Bits> rows(table.rows());
    for (int row = 0; row < table.rows(); ++row) {
      const std::uint8_t* cells = table.row(row).data();
      std::uint64_t* words = rows[row].data();
      for (int column = 0, end = table.columns(); column < end; ++column)
        words[column / 64] |= std::uint64_t{cells[column]} << (column % 64);
    }
    return rows;
  };
  mask_ = packed(reads.mask);
  if (reads.content) content_ = packed(*reads.content);
  const int loss_count = count_of(layout.losses);
  const Loss* losses = layout.losses.data();
  const bool has_limits = layout.is_off_limits != nullptr;
  for (int slot = 0; slot < count_of(layout.slots); ++slot) {
    every_column_[slot / 64] |= bit_of(slot);
    const int token = layout.slots[slot].token;
    for (int loss = 0; loss < loss_count && token != no_token; ++loss) {
      if (losses[loss].token == token) {
        answers_[loss][slot / 64] |= bit_of(slot);
      } else if (has_limits && layout.is_off_limits(losses[loss].token, token)) {
        off_limits_[loss][slot / 64] |= bit_of(slot);
      }
    }
  }
}

std::optional<Cell> Tracer::row_of(int reader, int query_row) const {
  if (reader == query) return Cell{query_row};
  const bool is_in_content = layout_.streams == Streams::two;
  const int row = reader - count_of(layout_.slots) + count_of(is_in_content ? content_ : mask_);
  if (row < 0) return std::nullopt;
  return Cell{row, 0, is_in_content};
}

Tracer::Bits Tracer::columns_read(int reader, int query_row) const {
  const std::optional<Cell> row = row_of(reader, query_row);
  if (!row) return {};
  const bool reads_itself = layout_.streams == Streams::tied && reader != query;
  const bool is_uniform =
      depth_.empty_row == EmptyRow::uniform && !reads_itself && bits_of(*row) == Bits{};
  return is_uniform ? every_column_ : bits_of(*row);
}

std::optional<Leak> Tracer::search(int loss, const Bits& goal, std::vector<Cell>* last_steps) {
  const auto [start, target] = layout_.losses[loss];
  const auto way_to = [&, first = start, predicted = target](int slot, int reader) {
    Leak leak{{slot}, predicted, layout_.slots[slot].token};
    for (; reader != queue_[0]; reader = readers_[reader]) leak.path.push_back(reader);
    leak.path.push_back(first);
    std::ranges::reverse(leak.path);
    return leak;
  };
  effort_ += 32;
  Bits reached = last_steps != nullptr ? goal : Bits{};
  queue_.assign(1, layout_.has_queries() ? query : start);
  if (!layout_.has_queries()) {
    if ((goal[start / 64] & bit_of(start)) != 0)
      return Leak{{start}, target, layout_.slots[start].token};
    reached[start / 64] |= bit_of(start);
  }
  const std::uint64_t* wanted = goal.data();
  std::uint64_t* met = reached.data();
  for (int next = 0, layer = 0, layer_end = 0; next < count_of(queue_); ++next) {
    if (next == layer_end) {
      if (layer++ == depth_.layers && depth_.layers > 0) break;
      layer_end = count_of(queue_);
    }
    const int reader = queue_[next];
    const Bits row = columns_read(reader, start);
    const std::uint64_t* columns = row.data();
    effort_ += words_ + 8;
    for (int word = 0; word < words_; ++word) {
      for (auto hits = columns[word] & wanted[word]; hits != 0; hits &= hits - 1) {
        const int slot = 64 * word + std::countr_zero(hits);
        if (last_steps == nullptr) return way_to(slot, reader);
        Cell cell = row_of(reader, start).value_or(Cell{});
        cell.column = slot;
        if (sees(cell)) last_steps->push_back(cell);
      }
      for (auto fresh = columns[word] & ~met[word]; fresh != 0; fresh &= fresh - 1) {
        queue_.push_back(64 * word + std::countr_zero(fresh));
        readers_[queue_.back()] = reader;
        ++effort_;
      }
      met[word] |= columns[word];
    }
  }
  return std::nullopt;
}

Tracer::Bits Tracer::fault_goal(int loss) const {
  Bits goal = answers_[loss];
  for (int word = 0; word < words_; ++word) goal[word] |= off_limits_[loss][word];
  return goal;
}

std::optional<Leak> Tracer::leak(int loss) {
  return answers_[loss] == Bits{} ? std::nullopt : search(loss, answers_[loss]);
}

std::optional<Leak> Tracer::trespass(int loss) {
  return off_limits_[loss] == Bits{} ? std::nullopt : search(loss, off_limits_[loss]);
}

std::optional<Leak> Tracer::fault(int loss) { return search(loss, fault_goal(loss)); }

std::vector<int> Tracer::reach(int loss) {
  search(loss, {});
  return {queue_.begin() + (layout_.has_queries() ? 1 : 0), queue_.end()};
}

std::vector<Cell> Tracer::last_steps_to_faults(int loss) {
  std::vector<Cell> cells;
  search(loss, fault_goal(loss), &cells);
  return cells;
}

std::vector<Cell> Tracer::cells_on(const Leak& leak) const {
  std::vector<Cell> cells;
  for (int hop = 0; hop < leak.layers(); ++hop) {
    const int reader = hop == 0 && layout_.has_queries() ? query : leak.path[hop];
    cells.push_back(row_of(reader, leak.path[0]).value_or(Cell{}));
    cells.back().column = leak.path[hop + 1];
  }
  return cells;
}

bool Tracer::sees(const Cell& cell) const {
  return (bits_of(cell)[cell.column / 64] & bit_of(cell.column)) != 0;
}

int Tracer::visible_in_row(const Cell& cell) const {
  int count = 0;
  for (int word = 0; word < words_; ++word) count += std::popcount(bits_of(cell)[word]);
  return count;
}

void Tracer::flip(const Cell& cell) {
  (cell.is_in_content ? content_ : mask_)[cell.row][cell.column / 64] ^= bit_of(cell.column);
}

}  // namespace permlens
