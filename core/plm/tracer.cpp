#include "core/plm/tracer.hpp"

#include <algorithm>

#include "core/plm/reach.hpp"

namespace permlens {
namespace {

/// What each row of `first` reaches with one more step by the square `second`. No row can grow past
/// its row in `most`, and one that has got there needs no more work.
Visibility followed(const Visibility& first, const Visibility& second,
                    const std::function<BitsView(int)>& most) {
  // Real masks read long runs of slots, so 64 rows at a time are united beforehand.
  const Visibility runs =
      Visibility::by_rows(second.rows() / 64, second.columns(), [&](int run, BitsSpan bits) {
        for (int row = 64 * run; row < 64 * run + 64; ++row) add_bits(bits, second.row(row));
      });
  return first.edited([&](int row, BitsSpan bits) {
    const BitsView slots = first.row(row);
    for (int word = count_of(slots) - 1; word >= 0; --word) {
      if (slots[word] == 0) continue;
      if (std::ranges::equal(bits, most(row))) return;
      if (slots[word] == ~BitWord{0}) {
        add_bits(bits, runs.row(word));
      } else {
        for_each_bit(slots.subspan(word, 1),
                     [&](int bit) { add_bits(bits, second.row(64 * word + bit)); });
      }
    }
  });
}

}  // namespace

Tracer::Tracer(const SlotLayout& layout, StreamMasks masks, Depth depth)
    : layout_(layout),
      masks_(std::move(masks)),
      depth_(depth),
      no_column_(words_for(count_of(layout.slots))),
      every_column_(no_column_),
      readers_(layout.slots.size()) {
  set_bits(every_column_, 0, count_of(layout.slots));
  for (int row = 0; row < masks_.mask.rows(); ++row) rows_[0].push_back(masks_.mask.row(row));
  for (int row = 0; masks_.content && row < masks_.content->rows(); ++row)
    rows_[1].push_back(masks_.content->row(row));
  for (int slot = 0; slot < count_of(layout.slots); ++slot)
    carriers_.emplace(layout.slots[slot].token, slot);
  for (const OffLimits& limits : layout.off_limits) {
    Bits& slots = off_limits_.emplace_back(no_column_);
    for (const int token : limits.tokens) add_bits(slots, answers({0, token}));
  }
}

BitsView Tracer::read_by_row(int row) const {
  const bool reads_all = depth_.empty_row == EmptyRow::uniform && is_clear(rows_[0][row]);
  return reads_all ? every_column_ : rows_[0][row];
}

BitsView Tracer::read_by_slot(int slot) const {
  const std::vector<BitsView>& rows = rows_[layout_.streams == Streams::two ? 1 : 0];
  const int row = slot - layout_.cache;
  if (row < 0 || row >= count_of(rows)) return no_column_;
  // Where one mask serves both streams, the content reads itself and so is never empty.
  const bool reads_all = depth_.empty_row == EmptyRow::uniform &&
                         layout_.streams != Streams::tied && is_clear(rows[row]);
  return reads_all ? every_column_ : rows[row];
}

Visibility Tracer::steps(bool with_itself) const {
  const int slots = count_of(layout_.slots);
  return Visibility::by_rows(slots, slots, [&](int slot, BitsSpan bits) {
    add_bits(bits, read_by_slot(slot));
    if (with_itself) set_bit(bits, slot);
  });
}

Visibility Tracer::knowledge() const {
  const int slots = count_of(layout_.slots);
  const auto first_layer = [&](int row, BitsSpan bits) {
    add_bits(bits, read_by_row(row));
    if (!layout_.has_queries()) set_bit(bits, layout_.cache + row);
  };
  if (depth_.layers == 1) return Visibility::by_rows(count_of(rows_[0]), slots, first_layer);
  const Reach reach(slots, [this](int slot) { return read_by_slot(slot); });
  Visibility at_last = Visibility::by_rows(count_of(rows_[0]), slots, [&](int row, BitsSpan bits) {
    first_layer(row, bits);
    if (layout_.has_queries()) {
      reach.extend(bits);
    } else {
      add_bits(bits, reach.from(layout_.cache + row));
    }
  });
  if (depth_.layers == 0 || depth_.layers > slots) return at_last;
  Visibility known = Visibility::by_rows(count_of(rows_[0]), slots, first_layer);

  // The remaining layers are taken as a sum of powers of two.
  Visibility power = steps(true);
  for (int left = depth_.layers - 1; left > 0 && known != at_last; left /= 2) {
    if (left % 2 == 1) known = followed(known, power, [&](int row) { return at_last.row(row); });
    Bits most;
    if (left > 1)
      power = followed(power, power, [&](int slot) -> BitsView {
        most.assign(reach.from(slot).begin(), reach.from(slot).end());
        set_bit(most, slot);
        return most;
      });
  }
  return known;
}

Bits Tracer::answers(const Loss& loss) const {
  Bits slots = no_column_;
  for (auto [each, end] = carriers_.equal_range(loss.token); each != end; ++each)
    set_bit(slots, each->second);
  return slots;
}

Bits Tracer::off_limits(const Loss& loss) const {
  Bits slots = no_column_;
  for (int index = 0; index < count_of(off_limits_); ++index) {
    if (layout_.off_limits[index].predicted.holds(loss.token)) add_bits(slots, off_limits_[index]);
  }
  drop_bits(slots, answers(loss));
  return slots;
}

std::vector<int> Tracer::first_layers(int token, int layers) const {
  std::vector<int> first_layers(layout_.slots.size(), INT_MAX);
  Bits latest = answers({0, token});
  for (int layer = 0; layer <= layers && !is_clear(latest); ++layer) {
    for_each_bit(latest, [&](int slot) { first_layers[slot] = layer; });
    Bits next = no_column_;
    for (int slot = 0; slot < count_of(first_layers); ++slot) {
      if (first_layers[slot] == INT_MAX && first_common_bit(read_by_slot(slot), latest) != no_bit)
        set_bit(next, slot);
    }
    latest = std::move(next);
  }
  return first_layers;
}

Cell Tracer::cell_of(int reader, int query_row, int column) const {
  if (reader == query) return {query_row, column};
  return {reader - layout_.cache, column, layout_.streams == Streams::two};
}

std::optional<Leak> Tracer::search(const Loss& loss, BitsView goal, std::vector<Cell>* last_cells) {
  const int words = count_of(no_column_);
  effort_ += 32 + words;
  if (is_clear(goal)) return std::nullopt;
  std::vector<int> queue{layout_.has_queries() ? query : loss.slot};
  const auto way_to = [&](int slot, int reader) {
    Leak leak{{slot}, loss.token, layout_.slots[slot].token};
    for (; reader != queue[0]; reader = readers_[reader]) leak.path.push_back(reader);
    leak.path.push_back(loss.slot);
    std::ranges::reverse(leak.path);
    return leak;
  };
  Bits met = last_cells != nullptr ? Bits(goal.begin(), goal.end()) : no_column_;
  if (!layout_.has_queries()) {
    if (has_bit(goal, loss.slot))
      return Leak{{loss.slot}, loss.token, layout_.slots[loss.slot].token};
    set_bit(met, loss.slot);
  }
  for (int next = 0, layer = 0, layer_end = 0; next < count_of(queue); ++next) {
    if (next == layer_end) {
      if (layer++ == depth_.layers && depth_.layers > 0) break;
      layer_end = count_of(queue);
    }
    const int reader = queue[next];
    const BitsView columns = reader == query ? read_by_row(loss.slot) : read_by_slot(reader);
    effort_ += words + 8;
    if (const int slot = first_common_bit(columns, goal); slot != no_bit) {
      if (last_cells == nullptr) return way_to(slot, reader);
      for_each_bit(goal, [&](int column) {
        if (const Cell cell = cell_of(reader, loss.slot, column); sees(cell))
          last_cells->push_back(cell);
      });
    }
    for (int word = 0; word < words; ++word) {
      for (BitWord fresh = columns[word] & ~met[word]; fresh != 0; fresh &= fresh - 1) {
        readers_[queue.emplace_back(64 * word + std::countr_zero(fresh))] = reader;
        ++effort_;
      }
      met[word] |= columns[word];
    }
  }
  return std::nullopt;
}

std::vector<Cell> Tracer::last_steps(const Loss& loss, BitsView goal) {
  std::vector<Cell> cells;
  search(loss, goal, &cells);
  return cells;
}

std::vector<Cell> Tracer::cells_on(const Leak& leak) const {
  std::vector<Cell> cells;
  for (int hop = 0; hop < leak.layers(); ++hop) {
    const int reader = hop == 0 && layout_.has_queries() ? query : leak.path[hop];
    cells.push_back(cell_of(reader, leak.path[0], leak.path[hop + 1]));
  }
  return cells;
}

BitsView Tracer::row_with(const Cell& cell) const {
  return rows_[cell.is_in_content ? 1 : 0][cell.row];
}

void Tracer::flip(const Cell& cell) {
  BitsView& row = rows_[cell.is_in_content ? 1 : 0][cell.row];
  Bits& own =
      flipped_.try_emplace({cell.is_in_content, cell.row}, row.begin(), row.end()).first->second;
  set_bit(own, cell.column, !has_bit(own, cell.column));
  row = own;
}

StreamMasks Tracer::masks() const {
  const auto table = [&](const std::vector<BitsView>& rows) {
    return Visibility::by_rows(count_of(rows), count_of(layout_.slots),
                               [&](int row, BitsSpan bits) { add_bits(bits, rows[row]); });
  };
  return {table(rows_[0]), masks_.content ? std::optional(table(rows_[1])) : std::nullopt};
}

}  // namespace permlens
