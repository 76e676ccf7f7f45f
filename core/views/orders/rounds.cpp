#include "core/views/orders/rounds.hpp"

#include "core/base/strings.hpp"

namespace permlens {
namespace {

Task<Study::Answer> measure_rounds(const Snapshot& given, Progress& progress) {
  constexpr int every_count_up_to = 12;
  const int most = given.document().predicted_count();
  RoundsCurve curve{{most, 0}};
  for (int rounds = 1; rounds < most; rounds += rounds < every_count_up_to ? 1 : rounds / 2)
    curve[rounds] = 0;
  const double share = 1.0 / count_of(curve);
  std::shared_ptr<const Trace> trace;
  for (int index = 0; auto& [rounds, log_prob] : curve) {
    Progress part(progress, index * share, (index + 1) * share);
    ++index;
    const Snapshot regrouped(edited(given.document(), edit::rounds(rounds)), given.model());
    auto pass = regrouped.with_pass(trace, part);
    const Snapshot passed = co_await pass;
    trace = passed.trace();
    log_prob = trace->log_prob().value_or(0);
  }
  co_return std::make_shared<const RoundsCurve>(std::move(curve));
}

/// `given` has its blanks open, and in an order from left to right.
Task<Study::Answer> write_schedules(const Snapshot& given, Progress& progress) {
  const std::array<Edit, 3> ways{edit::in_turn({}), edit::set(setting::pick, Pick::confident),
                                 edit::rounds(1)};
  Schedules schedules;
  for (const Edit& way : ways) {
    Progress part(progress, count_of(schedules) / 3.0, (count_of(schedules) + 1) / 3.0);
    auto writing = fill_blanks({edited(given.document(), way), given.model()}, max_tokens, part);
    const Written written = co_await writing;
    const Snapshot judged(edited(written.document, edit::order(given.document().plan.order)),
                          given.model());
    auto pass = judged.with_pass(nullptr, part);
    const Snapshot passed = co_await pass;
    schedules.push_back({written, passed.trace()->log_prob().value_or(0)});
  }
  co_return std::make_shared<const Schedules>(std::move(schedules));
}

}  // namespace

Study rounds_study(const Snapshot& snapshot) {
  // The curve is the same whichever of its points the order is at.
  return {Snapshot(edited(snapshot.document().pass_inputs(), edit::rounds(1)), snapshot.model()),
          measure_rounds};
}

Study schedules_study(const Snapshot& snapshot) {
  const Edit start = edit::in_turn({fill_in({}, snapshot.model()),
                                    edit::order(Order::left_to_right(snapshot.size())),
                                    edit::set(setting::temperature, snapshot[setting::temperature]),
                                    edit::set(setting::seed, snapshot[setting::seed])});
  return {Snapshot(edited(snapshot.document().pass_inputs(), start), snapshot.model()),
          write_schedules};
}

}  // namespace permlens
