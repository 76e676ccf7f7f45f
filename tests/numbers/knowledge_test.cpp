#include <cmath>
#include <random>

#include "core/check/report.hpp"
#include "tests/support/support.hpp"

// The analysis against an experiment that shares nothing with it but the slots: change one token,
// and see which outputs of a random attention stack move.

namespace {

class RandomStack {
 public:
  RandomStack(const Subject& subject, const Reads& reads)
      : layout_(subject.layout),
        reads_(reads),
        is_uniform_(subject.depth.empty_row == EmptyRow::uniform) {}

  /// [loss][token]: the first depth at which the output moves, or -1.
  [[nodiscard]] std::vector<std::map<int, int>> first_movements(int layers) const {
    const auto before = outputs(no_token, layers);
    std::vector<std::map<int, int>> moves(layout_.losses.size());
    for (const Slot& slot : layout_.slots) {
      if (slot.token == no_token) continue;
      const auto after = outputs(slot.token, layers);
      for (int depth = 0; depth <= layers; ++depth) {
        for (int loss = 0; loss < count_of(moves); ++loss) {
          if (before[depth][loss] != after[depth][loss]) moves[loss].try_emplace(slot.token, depth);
        }
      }
    }
    return moves;
  }

 private:
  using State = std::array<double, 3>;

  static double weight(int index) { return std::sin(12.9898 * index * index + 78.233 * index); }

  [[nodiscard]] State attend(const State& own, const std::vector<State>& states,
                             std::vector<std::uint8_t> row, int layer) const {
    if (is_uniform_ && std::ranges::count(row, 1) == 0) row.assign(row.size(), 1);
    State sum{};
    double total = 0;
    for (int column = 0; column < count_of(row); ++column) {
      if (row[column] == 0) continue;
      double score = 0;
      for (int axis = 0; axis < 3; ++axis)
        score += own[axis] * weight(9 * layer + axis) * states[column][(axis + 1) % 3];
      const double share = std::exp(std::tanh(score));
      total += share;
      for (int axis = 0; axis < 3; ++axis)
        sum[axis] += share * std::sin(states[column][axis] + weight(9 * layer + 4 + axis));
    }
    State next = own;
    for (int axis = 0; axis < 3 && total > 0; ++axis) next[axis] += sum[(axis + 2) % 3] / total;
    return next;
  }

  /// [depth][loss]
  [[nodiscard]] std::vector<std::vector<State>> outputs(int changed, int layers) const {
    const auto row_of = [](const Visibility& mask, int row) {
      return std::vector(mask.row(row).begin(), mask.row(row).end());
    };
    std::vector<State> states;
    for (const Slot& slot : layout_.slots) {
      const int seed =
          100 + 3 * count_of(states) + (slot.token == changed && changed != no_token ? 500 : 0);
      states.push_back({weight(seed), weight(seed + 1), weight(seed + 2)});
    }
    std::vector<State> queries(layout_.losses.size(), {0.3, -0.2, 0.5});
    std::vector<std::vector<State>> all;
    const Visibility none;
    const Visibility& table =
        layout_.streams != Streams::two ? reads_.mask : (reads_.content ? *reads_.content : none);
    for (int layer = 0; layer <= layers; ++layer) {
      std::vector<State>& now = all.emplace_back(queries);
      for (int loss = 0; loss < count_of(now); ++loss) {
        const int slot = layout_.losses[loss].slot;
        if (layout_.has_queries()) {
          queries[loss] = attend(queries[loss], states, row_of(reads_.mask, slot), layer);
        } else {
          now[loss] = states[slot];
        }
      }
      std::vector<State> next = states;
      for (int row = 0; row < table.rows(); ++row) {
        const int slot = count_of(states) - table.rows() + row;
        auto cells = row_of(table, row);
        if (layout_.streams == Streams::tied) cells[slot] = 1;
        next[slot] = attend(states[slot], states, cells, layer);
      }
      states = next;
    }
    return all;
  }

  const SlotLayout& layout_;
  const Reads& reads_;
  bool is_uniform_;
};

Verdict verdict_from(const SlotLayout& layout, const std::vector<std::map<int, int>>& moves) {
  const int count = count_of(moves);
  Visibility knows = Visibility::from(
      count, [&](int row, int column) { return moves[row].contains(layout.losses[column].token); });
  bool is_chain = true;
  bool trespasses = false;
  for (int row = 0; row < count; ++row) {
    if (knows.sees(row, row)) return Verdict::leak;
    for (const auto& move : moves[row])
      trespasses = trespasses || (layout.is_off_limits &&
                                  layout.is_off_limits(layout.losses[row].token, move.first));
    for (int column = 0; column < row; ++column)
      is_chain = is_chain && (knows.sees(row, column) || knows.sees(column, row));
  }
  if (trespasses) return Verdict::forbidden;
  for (int via = 0; via < count; ++via) {
    knows = Visibility::from(count, [&](int row, int column) {
      return knows.sees(row, column) || (knows.sees(row, via) && knows.sees(via, column));
    });
  }
  for (int row = 0; row < count; ++row) {
    if (knows.sees(row, row)) return Verdict::mutual;
  }
  return is_chain ? Verdict::chain : Verdict::partial;
}

/// The family's example, with some cells flipped.
Subject spoiled_example(const Family& family, std::mt19937& random) {
  const int length = 2 + static_cast<int>(random() % 3);
  Parameters text{.length = length,
                  .order = Order::random(length, static_cast<int>(random() % 1000))};
  if (family.takes("order")) text.predict = 1 + random() % length;
  Subject subject =
      example_of({.options = {{"family", family.name}}, .shows_mistake = random() % 5 == 0}, text,
                 Door::window);
  subject.is_example = random() % 2 == 0;
  subject.reading.family_basis = Basis::option;
  subject.depth = {static_cast<int>(random() % 4),
                   random() % 4 == 0 ? EmptyRow::uniform : EmptyRow::zero};
  const unsigned rarity = 3 + random() % 20;
  const auto spoil = [&](Visibility& mask) {
    mask = Visibility::from(mask.rows(), mask.columns(), [&](int row, int column) {
      return mask.sees(row, column) != (random() % rarity == 0);
    });
  };
  spoil(subject.reads.mask);
  if (subject.reads.content) spoil(*subject.reads.content);
  return subject;
}

}  // namespace

TEST_CASE("in every family, a prediction knows a token just when changing it moves the output",
          "[sweep]") {
  std::mt19937 random(15);
  std::map<Verdict, int> verdicts;
  int fixes = 0;
  for (const Family& family : all_families()) {
    for (int trial = 0; trial < 60; ++trial) {
      const Report report = examine(spoiled_example(family, random));
      const Subject& subject = report.subject;
      const SlotLayout& layout = subject.layout;
      const int layers =
          subject.depth.layers > 0 ? subject.depth.layers : count_of(layout.slots) + 1;
      CAPTURE(family.name, trial, perm_mask_text(subject.reads.mask));
      const auto moves = RandomStack(subject, subject.reads).first_movements(layers);
      REQUIRE(report.analysis.verdict == verdict_from(layout, moves));
      ++verdicts[report.analysis.verdict];
      for (int loss = 0; loss < count_of(moves); ++loss) {
        const int token = layout.losses[loss].token;
        const auto leak = std::ranges::find(report.analysis.leaks, token, &Leak::target);
        REQUIRE((leak == report.analysis.leaks.end() ? -1 : leak->layers()) ==
                (moves[loss].contains(token) ? moves[loss].at(token) : -1));
      }
      if (!report.fix) continue;
      ++fixes;
      const auto verdict_with = [&](const Reads& reads) {
        return verdict_from(layout, RandomStack(subject, reads).first_movements(layers));
      };
      REQUIRE(verdict_with(report.fix->mended) == report.fix->verdict);
      REQUIRE_FALSE(is_fault(report.fix->verdict));
      Reads partly = report.fix->mended;
      partly.flip(report.fix->cells[random() % report.fix->cells.size()]);
      REQUIRE(is_fault(verdict_with(partly)));
    }
  }
  CHECK(verdicts.size() == 5);
  CHECK(fixes > 200);
}
