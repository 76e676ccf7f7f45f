#include <algorithm>

#include "core/check/analysis.hpp"
#include "core/check/family.hpp"
#include "core/plm/tracer.hpp"

namespace permlens {
namespace {

using Cells = std::vector<Cell>;

/// Tries sets of cells on a tracer, which it always leaves as it found it.
class Mender {
 public:
  Mender(const SlotLayout& layout, const Reads& reads, Depth depth, Guide guide, int share)
      : layout_(layout), reads_(reads), tracer_(layout, reads, depth), guide_(guide) {
    // Some hundredths of a second, and one whole check however large the mask is.
    const long long slots = count_of(layout.slots);
    allowance_ = 3'000'000 / share + count_of(layout.losses) * slots * (slots / 64 + 9);
    if (depth.empty_row == EmptyRow::uniform) open_empty_rows();
  }

  std::optional<Cells> smallest() {
    std::optional<Cells> best;
    for (Cells cells : {beyond_guide(), last_steps()}) {
      cells.insert(cells.end(), opened_.begin(), opened_.end());
      const bool is_worth_pruning = !best || cells.size() < 2 * best->size();
      if (!is_worth_pruning || !mends(cells)) continue;
      prune(cells);
      if (!best || cells.size() < best->size()) best = std::move(cells);
    }
    if (best && opened_.empty()) search_below(*best);
    return best;
  }

 private:
  void flip(const Cells& cells) {
    for (const Cell& cell : cells) tracer_.flip(cell);
  }

  /// Starting where the last was, since that is where the next is likely to be.
  std::optional<Leak> any_fault() {
    const int count = count_of(layout_.losses);
    for (int tried = 0; tried < count; ++tried, suspect_ = (suspect_ + 1) % count) {
      if (auto leak = tracer_.fault(suspect_)) return leak;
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
    if (is_in_content && !reads_.content) return;
    const Visibility& table = is_in_content ? reads_.content.value() : reads_.mask;
    for (int row = 0; row < table.rows(); ++row) {
      const Cell own{row, table.columns() - table.rows() + row, is_in_content};
      if (tracer_.visible_in_row(own) == 0) opened_.push_back(own);
    }
  }

  [[nodiscard]] Cells beyond_guide() const {
    if (guide_.reads == nullptr) return {};
    Cells cells = differences(layout_, reads_, *guide_.reads);
    std::erase_if(cells, [&](const Cell& cell) { return !reads_.sees(cell); });
    return cells;
  }

  [[nodiscard]] bool may_hide(const Cell& cell) const {
    return !guide_.is_binding || !guide_.reads->sees(cell);
  }

  Cells last_steps() {
    Cells cells;
    flip(opened_);
    for (int loss = 0; loss < count_of(layout_.losses); ++loss) {
      for (const Cell& cell : tracer_.last_steps_to_faults(loss)) {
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
      const bool empties_row = tracer_.visible_in_row(*cell) == 1 && way.size() > 1;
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

  const SlotLayout& layout_;
  const Reads& reads_;
  Tracer tracer_;
  Guide guide_;
  long long allowance_ = 0;  // of the tracer's effort, for each stage
  Cells opened_;
  int suspect_ = 0;
};

}  // namespace

std::optional<Fix> find_fix(const SlotLayout& layout, const Reads& reads, Depth depth, Guide guide,
                            int share) {
  std::optional<Cells> cells = Mender(layout, reads, depth, guide, share).smallest();
  if (!cells || cells->empty()) return std::nullopt;
  std::ranges::sort(*cells, {}, [](const Cell& cell) {
    return ((cell.is_in_content ? max_tokens : 0) + cell.row) * max_tokens + cell.column;
  });
  Fix fix{std::move(*cells), reads};
  for (const Cell& cell : fix.cells) fix.mended.flip(cell);
  fix.verdict = analyse(layout, fix.mended, depth).verdict;
  if (is_fault(fix.verdict)) return std::nullopt;
  return fix;
}

}  // namespace permlens
