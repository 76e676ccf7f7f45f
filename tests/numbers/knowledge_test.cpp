#include <cmath>
#include <random>

#include "core/check/report.hpp"
#include "core/plm/tracer.hpp"
#include "tests/support/support.hpp"

// The analysis against an experiment that shares nothing with it but the slots: change one token,
// and see which outputs of a random attention stack move.

namespace {

class RandomStack {
 public:
  RandomStack(const Reading& reading, const StreamMasks& masks)
      : layout_(reading.layout),
        masks_(masks),
        is_uniform_(reading.depth.empty_row == EmptyRow::uniform) {}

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
      std::vector<std::uint8_t> cells;
      for (int column = 0; column < mask.columns(); ++column)
        cells.push_back(mask.sees(row, column));
      return cells;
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
        layout_.streams != Streams::two ? masks_.mask : (masks_.content ? *masks_.content : none);
    for (int layer = 0; layer <= layers; ++layer) {
      std::vector<State>& now = all.emplace_back(queries);
      for (int loss = 0; loss < count_of(now); ++loss) {
        const int slot = layout_.losses[loss].slot;
        if (layout_.has_queries()) {
          queries[loss] = attend(queries[loss], states, row_of(masks_.mask, slot), layer);
        } else {
          now[loss] = states[slot];
        }
      }
      std::vector<State> next = states;
      for (int row = 0; row < table.rows(); ++row) {
        const int slot = layout_.cache + row;
        auto cells = row_of(table, row);
        if (layout_.streams == Streams::tied) cells[slot] = 1;
        next[slot] = attend(states[slot], states, cells, layer);
      }
      states = next;
    }
    return all;
  }

  const SlotLayout& layout_;
  const StreamMasks& masks_;
  bool is_uniform_;
};

/// Whether a row shows a cell that the rules hide. That is a fault whatever moves.
bool breaks_rules(const Reading& reading, const Visibility& mask) {
  for (int cell = 0; reading.layout.allowed && cell < mask.rows() * mask.columns(); ++cell) {
    const int row = cell / mask.columns();
    const bool reads_all = reading.depth.empty_row == EmptyRow::uniform && mask.is_empty(row);
    if ((reads_all || mask.sees(row, cell % mask.columns())) &&
        !reading.layout.allowed->sees(row, cell % mask.columns()))
      return true;
  }
  return false;
}

Verdict verdict_from(const Reading& reading, const StreamMasks& masks, int layers) {
  const SlotLayout& layout = reading.layout;
  const auto moves = RandomStack(reading, masks).first_movements(layers);
  const int count = count_of(moves);
  Visibility knows = Visibility::from(
      count, [&](int row, int column) { return moves[row].contains(layout.losses[column].token); });
  bool is_chain = true;
  for (int row = 0; row < count; ++row) {
    if (knows.sees(row, row)) return Verdict::leak;
    for (int column = 0; column < row; ++column)
      is_chain = is_chain && (knows.sees(row, column) || knows.sees(column, row));
  }
  if (breaks_rules(reading, masks.mask)) return Verdict::forbidden;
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
Reading spoiled_example(const Family& family, std::mt19937& random) {
  const int length = 2 + static_cast<int>(random() % 4);
  Parameters text{.length = length,
                  .order = Order::random(length, static_cast<int>(random() % 1000))};
  if (family.takes("order")) text.predict = 1 + random() % length;
  CheckedMask example{.options = {{"family", family.name}}, .shows_mistake = random() % 5 == 0};
  for (const std::string_view rule : rule_keys) {
    if (family.is_causal() && random() % 4 == 0) example.options[std::string(rule)] = "";
  }
  Reading reading = example_of(example, text, Spelling::window);
  reading.is_example = random() % 2 == 0;
  reading.depth = {static_cast<int>(random() % 4),
                   random() % 4 == 0 ? EmptyRow::uniform : EmptyRow::zero};
  const unsigned rarity = 3 + random() % 20;
  const auto spoil = [&](Visibility& mask) {
    mask = Visibility::from(mask.rows(), mask.columns(), [&](int row, int column) {
      return mask.sees(row, column) != (random() % rarity == 0);
    });
  };
  spoil(reading.masks.mask);
  if (reading.masks.content) spoil(*reading.masks.content);
  return reading;
}

}  // namespace

TEST_CASE("in every family, a prediction knows a token just when changing it moves the output",
          "[sweep]") {
  std::mt19937 random(15);
  std::map<Verdict, int> verdicts;
  int fixes = 0;
  for (const Family& family : all_families()) {
    for (int trial = 0; trial < 60; ++trial) {
      const Report report = report_on(spoiled_example(family, random), {});
      const Reading& reading = report.reading;
      const SlotLayout& layout = reading.layout;
      const int layers =
          reading.depth.layers > 0 ? reading.depth.layers : count_of(layout.slots) + 1;
      CAPTURE(family.name, trial, perm_mask_text(reading.masks.mask));
      const auto moves = RandomStack(reading, reading.masks).first_movements(layers);
      REQUIRE(report.verdict == verdict_from(reading, reading.masks, layers));
      ++verdicts[report.verdict];
      for (int loss = 0; loss < count_of(moves); ++loss) {
        const int token = layout.losses[loss].token;
        const auto leak = std::ranges::find(report.ways.leaks, token, &Leak::target);
        REQUIRE((leak == report.ways.leaks.end() ? -1 : leak->layers()) ==
                (moves[loss].contains(token) ? moves[loss].at(token) : -1));
      }
      if (!report.fix) continue;
      ++fixes;
      const auto verdict_with = [&](const StreamMasks& reads) {
        return verdict_from(reading, reads, layers);
      };
      REQUIRE(verdict_with(report.fix->mended) == report.fix->verdict);
      REQUIRE_FALSE(is_fault(report.fix->verdict));
      const std::vector<Cell> cells = cells_of(report.fix->flips.blocks);
      const Cell undone = cells[random() % cells.size()];
      REQUIRE(is_fault(verdict_with(report.fix->mended.with(undone, reading.masks.sees(undone)))));
    }
  }
  CHECK(verdicts.size() == 5);
  CHECK(fixes > 200);
}

TEST_CASE("across many words of columns, what a row knows is what a plain search finds",
          "[sweep]") {
  std::mt19937 random(24);
  for (int trial = 0; trial < 60; ++trial) {
    const int size = 60 + static_cast<int>(random() % 150);
    const int width = 1 + static_cast<int>(random() % 140);
    const unsigned rarity = 20 + random() % 20000;
    const Visibility mask = Visibility::from(size, [&](int row, int column) {
      return (column <= row && row - column < width) != (random() % rarity == 0);
    });
    const int layers = trial % 7;
    const SlotLayout layout{std::vector<Slot>(size)};
    const Visibility known = Tracer(layout, {mask}, {layers}).knowledge();
    for (int row = trial % 5; row < size; row += 5) {
      std::vector<int> steps(size, INT_MAX);
      std::vector<int> queue{row};
      steps[row] = 0;
      for (std::size_t next = 0; next < queue.size(); ++next) {
        for (int column = 0; column < size; ++column) {
          if (mask.sees(queue[next], column) && steps[column] == INT_MAX)
            steps[queue.emplace_back(column)] = steps[queue[next]] + 1;
        }
      }
      CAPTURE(trial, row);
      REQUIRE(known.part({row, row}, {0, size - 1}) ==
              Visibility::from(1, size, [&](int, int column) {
                return steps[column] <= (layers == 0 ? size : layers);
              }));
    }
    const Span part{static_cast<int>(random() % 50), size - 2};
    REQUIRE(mask.transposed().part(part, part) ==
            Visibility::from(part.size(), [&](int row, int column) {
              return mask.sees(part.first + column, part.first + row);
            }));
  }
}
