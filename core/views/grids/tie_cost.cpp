#include "core/views/grids/tie_cost.hpp"

#include <cmath>
#include <numeric>
#include <queue>

#include "core/base/strings.hpp"
#include "core/charts/predictions.hpp"
#include "core/charts/wording.hpp"
#include "core/document/edits.hpp"
#include "core/model/readout.hpp"

namespace permlens {
namespace {

constexpr int largest_group = 4;
constexpr int most_passes = 40;

double chance_together(const Trace& trace, const std::vector<int>& positions) {
  double sum = 0;
  for (const int position : positions) sum += trace.prediction(position)->log_prob;
  return std::exp(sum);
}

/// The first few tokens of the group, with their probability together.
struct Beginning {
  double chance = 1;
  std::vector<int> ids;
  bool operator<(const Beginning& other) const { return chance < other.chance; }
};

/// A token's probability is at most 1, so no beginning can beat a whole group that is likelier.
Task<> search_in_turn(TieCost& cost, const Model& model, Request request,
                      std::shared_ptr<const Trace> trace, Progress& progress) {
  std::priority_queue<Beginning> waiting;
  Beginning next;
  for (int passes = 0; passes < most_passes; ++passes) {
    for (int index = 0; index < count_of(next.ids); ++index)
      request.ids[cost.positions[index]] = next.ids[index];
    auto pass = model.start(request, trace, progress);
    trace = co_await pass;
    const std::vector<double> chances =
        distribution_at(*trace, cost.positions[next.ids.size()], trace->layout.layers);
    std::vector<int> ids(chances.size());
    std::iota(ids.begin(), ids.end(), 0);
    const int count = std::min(most_passes, count_of(ids));
    std::partial_sort(ids.begin(), ids.begin() + count, ids.end(),
                      [&](int one, int other) { return chances[one] > chances[other]; });
    const auto longer = [&](int id) {
      Beginning more{next.chance * chances[id], next.ids};
      more.ids.push_back(id);
      return more;
    };
    const bool is_last = next.ids.size() + 1 == cost.positions.size();
    // Until a group is whole, the search follows the best guess, so that it always has an answer.
    const bool dives = !is_last && cost.in_turn.likeliest.empty();
    for (int rank = dives ? 1 : 0; rank < count && !is_last; ++rank)
      waiting.push(longer(ids[rank]));
    const Beginning best = longer(ids[0]);
    if (is_last && best.chance > cost.in_turn.chance) {
      cost.in_turn.likeliest = best.ids;
      cost.in_turn.chance = best.chance;
    }
    if (!dives && (waiting.empty() || waiting.top().chance <= cost.in_turn.chance)) co_return;
    next = dives ? best : waiting.top();
    if (!dives) waiting.pop();
  }
  cost.is_exact = false;
}

Task<Study::Answer> measure_tie(const Snapshot& given, Progress& progress) {
  TieCost cost{tied_targets(given)};
  auto tied_pass = given.with_pass(nullptr, progress);
  const Snapshot tied = co_await tied_pass;
  cost.at_once = {chance_together(*tied.trace(), cost.positions), {}, 1};
  for (const int position : cost.positions) {
    const Guess& best = tied.trace()->prediction(position)->top[0];
    cost.alone.push_back(*tied.trace()->prediction(position));
    cost.at_once.likeliest.push_back(best.id);
    cost.at_once.chance *= std::exp(best.log_prob);
  }
  const Order& order = given.masks().order();
  const int first = order.ranks()[cost.positions[0]];
  const int count = count_of(cost.positions);
  const Snapshot parted(
      edited(given.document(), edit::order(order.in_rounds(count, first, first + count))),
      given.model());
  auto parted_pass = parted.with_pass(tied.trace(), progress);
  const Snapshot chained = co_await parted_pass;
  cost.in_turn.truth = chance_together(*chained.trace(), cost.positions);
  auto searching =
      search_in_turn(cost, *given.model().network, chained.request(), chained.trace(), progress);
  co_await searching;
  co_return std::make_shared<const TieCost>(std::move(cost));
}

/// The tokens as they stand in the sentence, with dots where others stand between them.
std::string phrase_of(const Snapshot& snapshot, const std::vector<int>& positions,
                      const std::vector<int>& ids) {
  std::map<int, int> by_position;
  for (int index = 0; index < count_of(ids); ++index) by_position[positions[index]] = ids[index];
  std::string phrase;
  for (const auto& [position, id] : by_position) {
    if (!phrase.empty()) phrase += by_position.contains(position - 1) ? " " : " … ";
    phrase += token_name(snapshot.model().token(id));
  }
  return phrase;
}

/// Pairs are far less likely than tokens, so they get as many decimals as they need.
std::string small_percent(double share) {
  return share >= 0.001 || share < 1e-8
             ? percent(share)
             : decimal(100 * share, static_cast<int>(-std::floor(std::log10(share))) - 1) + "%";
}

void draw_tie_cost(Canvas& canvas, Box& room, const Snapshot& snapshot, const TieCost& cost) {
  const Style body = canvas.body();
  const Style large = chance_style(canvas, room);
  canvas.text(room.take_top(1.25F * large.size), small_percent(cost.at_once.truth), large);
  canvas.prose(
      room,
      tr("They share a step, so none sees another. One after the other, they get {chance}.",
         {{"chance", small_percent(cost.in_turn.truth)}}),
      body, space::usual);
  const auto draw_likeliest = [&](const Message& heading, const TieCost::Outcome& outcome) {
    canvas.prose(room, heading, canvas.caption());
    Box line = room.take_top(canvas.heading().line_height(), space::tight);
    line.take_right(canvas.text(line, small_percent(outcome.chance), body.right()), space::usual);
    canvas.text(line, phrase_of(snapshot, cost.positions, outcome.likeliest), canvas.heading());
  };
  draw_likeliest(tr("Likeliest at once"), cost.at_once);
  draw_likeliest(
      cost.is_exact ? tr("Likeliest one after the other") : tr("Best found one after the other"),
      cost.in_turn);
  if (canvas.medium.detail < Detail::extra) return;
  room.take_top(space::tight);
  canvas.prose(room,
               tr("At once, each takes its own best guess, so the guesses need not fit together."),
               body, space::tight);
  canvas.prose(room, prediction_caveat(snapshot, snapshot.focus()),
               canvas.caption().with(canvas.theme.warning));
  const float line = least_bar_height(canvas);
  const int count =
      std::min(4, static_cast<int>(room.height / as_float(count_of(cost.alone)) / line) - 1);
  for (int index = 0; index < count_of(cost.alone) && count >= 2; ++index) {
    const int position = cost.positions[index];
    canvas.text(room.take_top(line), tr("Position {position}", {{"position", position + 1}}),
                canvas.caption());
    draw_guesses(
        canvas, room,
        guess_bars(snapshot.model(), cost.alone[index], snapshot.tokens()[position], count), line);
  }
}

}  // namespace

std::vector<int> tied_targets(const Snapshot& snapshot) {
  const Masks& masks = snapshot.masks();
  if (!masks.order().has_ties() || !masks.is_target(snapshot.focus()) ||
      !snapshot.why_no_experiment().empty())
    return {};
  const std::span<const int> group = masks.order().group_of(Position{snapshot.focus()});
  const bool is_whole =
      std::ranges::all_of(group, [&](int position) { return masks.is_target(position); });
  return is_whole && group.size() > 1 && group.size() <= largest_group
             ? std::vector(group.begin(), group.end())
             : std::vector<int>();
}

Study tie_study(const Snapshot& snapshot) {
  Document inputs = snapshot.document().pass_inputs();
  inputs.settings.set(setting::row, tied_targets(snapshot)[0]);
  return {Snapshot(inputs, snapshot.model()), measure_tie};
}

Card tie_card(const Snapshot& snapshot, const TieCost& cost) {
  std::vector<int> ids;
  for (const int position : cost.positions) ids.push_back(snapshot.tokens()[position].id);
  return {.title = tr(
              "Predicting {token}",
              {{"token", tr("“{token}”", {{"token", phrase_of(snapshot, cost.positions, ids)}})}}),
          .draw = [&snapshot, &cost](Canvas& canvas, Box& room) {
            draw_tie_cost(canvas, room, snapshot, cost);
          }};
}

}  // namespace permlens
