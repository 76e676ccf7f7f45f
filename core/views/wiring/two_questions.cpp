#include "core/views/wiring/two_questions.hpp"

#include "core/charts/wording.hpp"
#include "core/model/readout.hpp"

namespace permlens {
namespace {

std::vector<int> steps_without_pads(const Snapshot& snapshot) {
  std::vector<int> steps = snapshot.masks().order().positions();
  for (const int pad : snapshot.sentence().pads()) std::erase(steps, pad);
  return steps;
}

}  // namespace

Message why_no_questions(const Snapshot& snapshot) {
  if (!snapshot.has_order()) return snapshot.why_no_order();
  if (!snapshot.can_run() || !snapshot.model().network->info().predicts)
    return missing_prediction_text(snapshot);
  if (snapshot.fills_blanks() && snapshot.sentence().blank_count() < 2)
    return tr("Two questions need two blanks. Make another, or take this one away.");
  return steps_without_pads(snapshot).size() >= 2
             ? Message()
             : tr("Two questions need two positions. Use a longer sentence.");
}

Task<TwoQuestions> ask_two_questions(const Snapshot& snapshot, Work& work) {
  const Masks& masks = snapshot.masks();
  const std::vector<int> steps = steps_without_pads(snapshot);
  const auto selected =
      static_cast<int>(std::ranges::find(steps, snapshot.focus()) - steps.begin());
  // No step asks for a given token.
  const int earliest =
      snapshot.fills_blanks() ? count_of(steps) - snapshot.sentence().blank_count() + 1 : 3;
  const int later = std::min(std::max(selected, earliest), count_of(steps) - 1);
  TwoQuestions asked{{steps[later - 1], steps[later]}, {steps.begin(), steps.begin() + later - 1}};
  std::erase_if(asked.context, [&](int position) { return masks.is_unread(position); });
  std::ranges::sort(asked.positions);
  std::ranges::sort(asked.context);

  const Bits context = bits_at(asked.context, snapshot.size());
  Visibility visibility = masks.visibility().edited([&](int row, BitsSpan columns) {
    if (!has_bit(context, row))
      set_bits(columns, 0, snapshot.size(), std::ranges::count(asked.positions, row) > 0);
    keep_bits(columns, context);
  });
  Request request = snapshot.request();
  request.masks = std::make_shared<Masks>(
      std::move(visibility), std::vector(asked.positions.begin(), asked.positions.end()));
  auto pass =
      work.run("two questions", *snapshot.model().network, std::move(request), snapshot.trace());
  asked.trace = co_await pass;
  const int depth = asked.trace->layout.layers;
  asked.distance = total_variation(distribution_at(*asked.trace, asked.positions[0], depth),
                                   distribution_at(*asked.trace, asked.positions[1], depth));
  co_return asked;
}

}  // namespace permlens
