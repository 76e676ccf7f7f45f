#include <numeric>

#include "core/base/strings.hpp"
#include "core/charts/wording.hpp"
#include "core/views/steps/parts.hpp"

namespace permlens {
namespace {

/// The column that the sentences follow from stage to stage: the pinned one, or the most attended.
int followed_column(const Snapshot& snapshot, const RowSteps& steps) {
  return chosen_columns(snapshot, steps, 1)[0];
}

Message terms_change(const RowSteps& steps, int column, const Message& token) {
  std::vector<Message> parts;
  for (const Term term : steps.used_terms) {
    const Message value = signed_decimal(steps.term(term)[column]);
    parts.push_back(
        std::array{tr("{value} for what it is", {{"value", value}}),
                   tr("{value} for where it stands", {{"value", value}}),
                   tr("{value} for its segment", {{"value", value}})}[static_cast<int>(term)]);
  }
  return tr("{token} gets {parts}.", {{"token", token}, {"parts", listed(parts)}});
}

Message mask_change(const Snapshot& snapshot, const RowSteps& steps, int followed,
                    const Message& token) {
  std::optional<int> best_hidden;
  for (int column = 0; column < count_of(steps.score); ++column) {
    if (steps.visible[column] == 0 &&
        (!best_hidden || steps.score[column] > steps.score[*best_hidden]))
      best_hidden = column;
  }
  if (!best_hidden) return tr("Nothing is hidden from this row, so no score changes.");
  if (snapshot.column() && steps.visible[followed] != 0)
    return tr("{token} is visible, so its score stays {score}.",
              {{"token", token}, {"score", signed_decimal(steps.score[followed])}});
  const int column = snapshot.column() ? followed : *best_hidden;
  return tr("{token} is hidden, so its score falls from {score} to −∞.",
            {{"token", quoted_token(column_token(snapshot, column))},
             {"score", signed_decimal(steps.score[column])}});
}

Message prediction_change(const Snapshot& snapshot, const RowSteps& steps) {
  const Prediction* prediction = steps.trace->prediction(steps.trace->predicted_by(steps.row));
  if (prediction == nullptr) return {};
  const Guess& best = prediction->top[0];
  return tr("The state becomes a probability for every token. {token} gets most: {share}.",
            {{"token", quoted_token(snapshot.model().token(best.id))},
             {"share", percent(std::exp(best.log_prob))}});
}

}  // namespace

Message stage_change(const Snapshot& snapshot, const RowSteps& steps) {
  const int column = followed_column(snapshot, steps);
  const Message token = quoted_token(column_token(snapshot, column));
  const Message score = signed_decimal(steps.score[column]);
  const int width = count_of(steps.input());
  switch (snapshot[setting::stage]) {
    case Stage::inputs:
      return tr("The row starts this layer as {width} numbers.", {{"width", width}});
    case Stage::vectors:
      return tr("From the row’s {width} numbers, this head makes a q of {head}.",
                {{"width", width}, {"head", steps.head_width()}});
    case Stage::terms:
      return terms_change(steps, column, token);
    case Stage::sum: {
      const double sum = std::accumulate(
          steps.terms.begin(), steps.terms.end(), 0.0,
          [column](double total, const Floats& term) { return total + term[column]; });
      return tr("The terms of {token} add up to {sum}, which is scaled to {score}.",
                {{"token", token}, {"sum", signed_decimal(sum)}, {"score", score}});
    }
    case Stage::mask:
      return mask_change(snapshot, steps, column, token);
    case Stage::softmax:
      return tr("The score of {token}, {score}, becomes a weight of {weight}.",
                {{"token", token},
                 {"score", steps.visible[column] != 0 ? score : verbatim("−∞")},
                 {"weight", decimal(steps.attention[column])}});
    case Stage::values:
      return tr("The values become one vector, in which that of {token} counts {share}.",
                {{"token", token},
                 {"share", percent(steps.is_head_off() ? 0 : steps.attention[column])}});
    case Stage::feed_forward:
      return tr("The row leaves this layer with {width} new numbers.", {{"width", width}});
    case Stage::prediction:
      break;
  }
  return prediction_change(snapshot, steps);
}

}  // namespace permlens
