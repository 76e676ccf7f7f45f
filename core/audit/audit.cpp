#include "core/audit/audit.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "core/audit/cover.hpp"
#include "core/base/error.hpp"

namespace permlens {
namespace {

/// Rounding moves no row by more than this, in any precision that models run in.
constexpr double beyond_rounding = 16 * bfloat16_rounding;

/// Tells a leak from rounding, and asks the precise model where there is one.
class Judge {
 public:
  /// `calibration` is the position of a token that many rows read.
  Judge(Audited audited, int calibration)
      : audited_(std::move(audited)), calibration_(calibration) {
    model().calibrate(calibration);
  }

  BlackBox& model() { return audited_.model; }
  [[nodiscard]] int calls() const {
    return audited_.model.calls() + (precise_ ? precise_->calls() : 0);
  }

  /// Changes those tokens, and judges the rows that `watched` lists for each output.
  template <typename Watched>
  std::vector<Move> test(std::span<const int> tokens, int seed, const Watched& watched) {
    const std::vector<int> ids = changed(tokens, seed);
    const Moves own = model().moves(ids);
    Moves finer;
    std::vector<Move> moves;
    for (int output = 0; output < count_of(own); ++output) {
      for (const int row : watched(output)) {
        if (own[output][row] == 0) continue;
        if (audited_.precise && finer.empty()) finer = precise().moves(ids);
        if (!finer.empty() && finer.size() != own.size()) fail_on_unlike_models();
        Move& move = moves.emplace_back(Move{Cause::none, own[output][row], output, row});
        finer.empty() ? judge_alone(move) : judge_by_precise(move, finer[output][row]);
      }
    }
    return moves;
  }

  /// Bisects for the token at which half of the row's move has arrived.
  int token_behind(const Move& move, std::span<const int> tokens, int seed) {
    BlackBox& witness = move.is_precise ? precise() : model();
    int still = 0;
    int moved = count_of(tokens);
    while (moved - still > 1) {
      const int middle = (still + moved) / 2;
      const Moves moves = witness.moves(changed(tokens.first(middle), seed));
      (moves[move.output][move.row] >= move.share / 2 ? moved : still) = middle;
    }
    return tokens[still];
  }

 private:
  [[nodiscard]] std::vector<int> changed(std::span<const int> tokens, int seed) const {
    return with_other_ids(audited_.ids, tokens, audited_.vocabulary_size, seed);
  }

  [[noreturn]] static void fail_on_unlike_models() {
    fail("precise should return the same layers and rows as forward.");
  }

  BlackBox& precise() {
    if (precise_) return *precise_;
    BlackBox& made = precise_.emplace(audited_.precise, audited_.ids, audited_.vocabulary_size);
    if (made.rows() != model().rows()) fail_on_unlike_models();
    made.calibrate(calibration_);
    return made;
  }

  void judge_alone(Move& move) {
    // No precision is higher than 64 bits, and no model learns from the last few of those.
    const Cause small =
        model().rounding() == float64_rounding ? Cause::rounding : Cause::needs_precise;
    move.cause = move.share > model().noise_limit() ? Cause::leak : small;
  }

  /// Even a large move is checked, since a model may compute in fewer bits than it returns.
  void judge_by_precise(Move& move, double finer) {
    if (finer > precise().noise_limit()) {
      move = {Cause::leak, finer, move.output, move.row, true};
      return;
    }
    judge_alone(move);
    const bool is_finer = precise().rounding() < model().rounding();
    if (move.share > beyond_rounding || (move.cause == Cause::leak && finer == 0)) {
      move.cause = Cause::other_path;
    } else if (move.cause == Cause::needs_precise && !is_finer) {
      move.cause = Cause::not_finer;
    } else {
      move.cause = Cause::rounding;
    }
  }

  Audited audited_;
  int calibration_;
  std::optional<BlackBox> precise_;
};

/// The graver cause counts first, then the earlier layer, and then the larger move.
bool is_less_grave(const Move& first, const Move& second) {
  return std::tuple(first.cause, -first.output, first.share) <
         std::tuple(second.cause, -second.output, second.share);
}

int most_read_token(const Visibility& allowed) {
  const Visibility readers = allowed.transposed();
  int best = 0;
  for (int token = 1, most = readers.count_in(0); token < readers.rows(); ++token) {
    if (const int count = readers.count_in(token); count > most) {
      best = token;
      most = count;
    }
  }
  return best;
}

}  // namespace

AuditReport audit(Audited audited, const Allowed& allowed, int early_outputs,
                  std::optional<int> most_tests) {
  Judge judge(std::move(audited), most_read_token(allowed.in_first_layer));
  const int first_layer = judge.model().first_mixing();
  const Visibility always = allowed.at_last.inverted();
  const Visibility at_first = allowed.in_first_layer.inverted();
  AuditReport report{.rounding = judge.model().rounding(),
                     .forbidden = first_layer < early_outputs ? at_first : always};
  report.lacks_first_layer = report.forbidden != at_first;
  if (report.forbidden.count() == 0)
    fail(
        "These rules let every row depend on every id, so there is nothing to test. Give the "
        "documents, another family, or allowed.");

  // The two plans take turns. The second is for what only the first layer must not know.
  std::array plans{Cover(always, always), Cover(report.forbidden, report.forbidden - always)};
  while (report.tests != most_tests && report.gravest.cause != Cause::leak) {
    const int turn = report.tests % 2;
    std::optional<Bits> bits = plans[turn].next_test();
    if (!bits) bits = plans[1 - turn].next_test();
    if (!bits) break;
    const std::array watched{plans[0].note_test(*bits), plans[1].note_test(*bits)};
    std::vector<int> tokens;
    for_each_bit(*bits, [&](int token) { tokens.push_back(token); });

    const int seed = ++report.tests;
    const auto rows_of = [&](int output) -> const std::vector<int>& {
      return watched[output <= first_layer ? 1 : 0];
    };
    for (const Move& move : judge.test(tokens, seed, rows_of))
      report.gravest = std::max(report.gravest, move, is_less_grave);
    if (report.gravest.cause == Cause::leak)
      report.token = judge.token_behind(report.gravest, tokens, seed);
  }
  report.untested = plans[0].untested() | plans[1].untested();
  report.calls = judge.calls();
  return report;
}

Dependence probe(Audited audited, const std::function<void(double)>& watch) {
  const int size = count_of(audited.ids);
  Judge judge(std::move(audited), 0);
  std::vector<int> rows(judge.model().rows());
  std::iota(rows.begin(), rows.end(), 0);
  Dependence found{.counts_doubtful = judge.model().rounding() > float32_rounding};
  const Visibility by_token =
      Visibility::by_rows(size, count_of(rows), [&](int token, BitsSpan bits) {
        std::vector<Cause> causes(rows.size());
        for (const int seed : {1, 2}) {
          for (const Move& move :
               judge.test({&token, 1}, seed, [&](int /*output*/) { return rows; }))
            causes[move.row] = std::max(causes[move.row], move.cause);
        }
        for (const int row : rows) {
          const bool is_doubtful = causes[row] == Cause::needs_precise;
          found.doubtful += is_doubtful ? 1 : 0;
          set_bit(bits, row, causes[row] == Cause::leak || (is_doubtful && found.counts_doubtful));
        }
        watch((token + 1.0) / size);
      });
  judge.model().repeat();
  found.depends = by_token.transposed();
  return found;
}

}  // namespace permlens
