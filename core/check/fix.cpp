#include "core/check/fix.hpp"

#include <algorithm>

#include "core/plm/tracer.hpp"

namespace permlens {
namespace {

using Cells = std::vector<Cell>;

/// Hides what the rules hide. A row that is then empty, and so reads everything, reads itself.
StreamMasks within_rules(const Reading& reading) {
  const SlotLayout& layout = reading.layout;
  if (!layout.allowed) return reading.masks;
  const bool opens = reading.depth.empty_row == EmptyRow::uniform && !layout.has_queries();
  return {reading.masks.mask.edited([&](int row, BitsSpan bits) {
            keep_bits(bits, layout.allowed->row(row));
            if (opens && is_clear(bits) && layout.allowed->count_in(row) < count_of(layout.slots))
              set_bit(bits, layout.cache + row);
          }),
          reading.masks.content};
}

StreamMasks within_sound_mask(StreamMasks masks, const StreamMasks& sound) {
  masks.mask = masks.mask & sound.mask;
  if (masks.content && sound.content) masks.content = *masks.content & *sound.content;
  return masks;
}

/// Tries sets of cells on a tracer, which it leaves as it found it until it has the best.
class Mender {
 public:
  Mender(const Reading& reading, StreamMasks masks, int share)
      : reading_(reading),
        layout_(reading.layout),
        masks_(std::move(masks)),
        tracer_(layout_, masks_, reading.depth) {
    // This is some hundredths of a second, and one whole check however large the mask is.
    const long long slots = count_of(layout_.slots);
    allowance_ = 3'000'000 / share + count_of(layout_.losses) * slots * (slots / 64 + 9);
    if (reading.depth.empty_row == EmptyRow::uniform) open_empty_rows();
    for (const Loss& loss : layout_.losses)
      add_bits(goals_.emplace_back(tracer_.answers(loss)), tracer_.off_limits(loss));
  }

  StreamMasks mended() {
    std::optional<Cells> best;
    for (Cells cells : {beyond_guide(), last_steps()}) {
      cells.insert(cells.end(), opened_.begin(), opened_.end());
      const bool is_worth_pruning = !best || cells.size() < 2 * best->size();
      if (!is_worth_pruning || !mends(cells)) continue;
      prune(cells);
      if (!best || cells.size() < best->size()) best = std::move(cells);
    }
    if (best && opened_.empty()) search_below(*best);
    if (best) flip(*best);
    return tracer_.masks();
  }

 private:
  void flip(const Cells& cells) {
    for (const Cell& cell : cells) tracer_.flip(cell);
  }

  /// Starting where the last was, since that is where the next is likely to be.
  std::optional<Leak> any_fault() {
    const int count = count_of(layout_.losses);
    for (int tried = 0; tried < count; ++tried, suspect_ = (suspect_ + 1) % count) {
      if (auto leak = tracer_.way(layout_.losses[suspect_], goals_[suspect_])) return leak;
    }
    return std::nullopt;
  }

  bool mends(const Cells& cells) {
    flip(cells);
    const bool is_sound = !any_fault();
    flip(cells);
    return is_sound;
  }

  /// An empty row reads everything, but a slot may always read itself instead.
  void open_empty_rows() {
    const bool is_in_content = layout_.has_queries();
    if (is_in_content && !masks_.content) return;
    for (const int row : masks_.table(is_in_content).empty_rows())
      opened_.push_back({row, layout_.cache + row, is_in_content});
  }

  [[nodiscard]] Cells beyond_guide() const {
    if (!reading_.sound) return {};
    return cells_of(
        flips_between(layout_, masks_, within_sound_mask(masks_, *reading_.sound)).blocks);
  }

  [[nodiscard]] bool may_hide(const Cell& cell) const {
    // XLNet's order is only guessed, from the very mask that is faulty.
    const bool is_guessed = reading_.family->is_xlnet() && !reading_.knows_meant();
    return is_guessed || !reading_.sound || !reading_.sound->sees(cell);
  }

  Cells last_steps() {
    Cells cells;
    flip(opened_);
    for (int loss = 0; loss < count_of(layout_.losses); ++loss) {
      for (const Cell& cell : tracer_.last_steps(layout_.losses[loss], goals_[loss])) {
        if (!tracer_.sees(cell) || !may_hide(cell)) continue;
        tracer_.flip(cell);
        cells.push_back(cell);
      }
    }
    flip(cells);
    flip(opened_);
    return cells;
  }

  /// Drops the cells that the others make needless.
  void prune(Cells& cells) {
    const long long limit = tracer_.effort() + allowance_;
    flip(cells);
    Cells needed;
    for (const Cell& cell : cells) {
      tracer_.flip(cell);
      if (tracer_.effort() < limit && !any_fault()) continue;
      tracer_.flip(cell);
      needed.push_back(cell);
    }
    flip(needed);
    cells = std::move(needed);
  }

  /// Every fix hides a cell of any faulty way, so trying each in turn finds the smallest.
  bool hide_at_most(int count, Cells& hidden, long long limit) {
    if (tracer_.effort() > limit) return false;
    const std::optional<Leak> fault = any_fault();
    if (!fault || count == 0) return !fault;
    const Cells way = tracer_.cells_on(*fault);
    // The last step first: a cell that shows a token too early is the likeliest slip.
    for (auto cell = way.rbegin(); cell != way.rend(); ++cell) {
      const bool empties_row = count_bits(tracer_.row_with(*cell)) == 1 && way.size() > 1;
      if (!tracer_.sees(*cell) || !may_hide(*cell) || empties_row) continue;
      tracer_.flip(hidden.emplace_back(*cell));
      const bool is_found = hide_at_most(count - 1, hidden, limit);
      tracer_.flip(*cell);
      if (is_found) return true;
      hidden.pop_back();
    }
    return false;
  }

  void search_below(Cells& best) {
    const long long limit = tracer_.effort() + allowance_;
    for (int count = 1; count < count_of(best) && tracer_.effort() < limit; ++count) {
      if (Cells hidden; hide_at_most(count, hidden, limit)) best = std::move(hidden);
    }
  }

  const Reading& reading_;
  const SlotLayout& layout_;
  StreamMasks masks_;
  Tracer tracer_;
  std::vector<Bits> goals_;  // for each prediction, the slots that it must not know
  long long allowance_ = 0;  // of the tracer's effort, for each stage
  Cells opened_;
  int suspect_ = 0;
};

}  // namespace

std::optional<Fix> find_fix(const Reading& reading, int share) {
  const SlotLayout& layout = reading.layout;
  Fix fix{.mended = reading.masks, .verdict = Verdict::leak};
  const auto consider = [&](StreamMasks masks) {
    if (masks != fix.mended) fix.verdict = analyse(layout, masks, reading.depth).verdict;
    fix.mended = std::move(masks);
  };
  consider(within_rules(reading));
  const long long slots = count_of(layout.slots);
  if (is_fault(fix.verdict) && slots * slots * share <= max_tokens * max_tokens) {
    consider(Mender(reading, fix.mended, share).mended());
  } else if (is_fault(fix.verdict) && reading.sound) {
    consider(within_sound_mask(fix.mended, *reading.sound));
  }
  if (is_fault(fix.verdict)) return std::nullopt;
  fix.flips = flips_between(layout, reading.masks, fix.mended);
  return fix;
}

}  // namespace permlens
