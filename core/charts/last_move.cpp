#include "core/charts/last_move.hpp"

#include <cmath>

#include "core/base/strings.hpp"
#include "core/charts/wording.hpp"

namespace permlens {

const Snapshot* before_move(const Canvas& canvas, const Snapshot& now) {
  const Snapshot* before = canvas.before_move;
  const bool is_telling = before != nullptr && canvas.concealed == Concealed::none &&
                          before->document().sentence == now.document().sentence &&
                          before->document().pass_inputs() != now.document().pass_inputs();
  return is_telling ? before : nullptr;
}

std::vector<std::array<int, 2>> flipped_cells(const Snapshot& before, const Snapshot& now,
                                              Stream stream) {
  constexpr int longest_text = 32;
  std::vector<std::array<int, 2>> cells;
  for (int row = 0; row < now.size() && now.size() <= longest_text; ++row) {
    for (int column = 0; column < now.size() && now.masks().has_row(stream, row); ++column) {
      if (before.masks().sees(stream, row, column) != now.masks().sees(stream, row, column))
        cells.push_back({row, column});
    }
  }
  // Moving one token flips at most a row and a column. After a shuffle, marks would cover half of
  // the grid, so only the selected row keeps them.
  if (count_of(cells) > 2 * now.size())
    std::erase_if(cells, [&](const auto& cell) { return cell[0] != now.focus(); });
  return cells;
}

std::optional<double> chance_at(const Snapshot& snapshot, int position) {
  const Prediction* prediction =
      snapshot.trace() ? snapshot.trace()->prediction(position) : nullptr;
  if (prediction == nullptr || std::isnan(prediction->log_prob) ||
      snapshot.tokens()[position].kind == Token::Kind::mask)
    return std::nullopt;
  return std::exp(prediction->log_prob);
}

Message view_change_text(const Snapshot& before, const Snapshot& now, int position) {
  if (!before.masks().is_target(position) || !now.masks().is_target(position)) return {};
  std::vector<int> gained;
  std::vector<int> lost;
  for (int column = 0; column < now.size(); ++column) {
    const bool sees = now.masks().sees(Stream::query, position, column);
    if (sees != before.masks().sees(Stream::query, position, column))
      (sees ? gained : lost).push_back(column);
  }
  const auto list = [&](const std::vector<int>& positions) {
    return token_list(now.tokens(), positions, 3);
  };
  return sentences(
      {gained.empty() ? Message() : tr("It now sees {tokens}.", {{"tokens", list(gained)}}),
       lost.empty() ? Message() : tr("It no longer sees {tokens}.", {{"tokens", list(lost)}})});
}

Message move_summary(const Snapshot& before, const Snapshot& now) {
  const std::optional<double> first = chance_at(before, now.focus());
  const std::optional<double> second = chance_at(now, now.focus());
  if (!first || !second) return {};
  return sentences({tr("{token} gets {now}, and had {before}.",
                       {{"token", quoted_token(now.tokens(), now.focus())},
                        {"now", percent(*second)},
                        {"before", percent(*first)}}),
                    view_change_text(before, now, now.focus())});
}

Message trade_text(const Snapshot& before, const Snapshot& now, int position) {
  constexpr double clear_change = 0.4;  // In nats, this is a factor of 1.5.
  const auto change_at = [&](int target) {
    const std::optional<double> first = chance_at(before, target);
    const std::optional<double> second = chance_at(now, target);
    return first && second && *first > 0 && *second > 0 ? std::log(*second / *first) : 0;
  };
  const double own = change_at(position);
  if (std::abs(own) < clear_change) return {};
  const auto along_own = [&](int target) {
    return own > 0 ? change_at(target) : -change_at(target);
  };
  const int other = *std::ranges::min_element(now.masks().targets(), {}, along_own);
  if (along_own(other) > -clear_change) return {};
  return tr("In return, {token} goes from {before} to {now}.",
            {{"token", quoted_token(now.tokens(), other)},
             {"before", percent(*chance_at(before, other))},
             {"now", percent(*chance_at(now, other))}});
}

}  // namespace permlens
