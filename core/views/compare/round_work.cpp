#include "core/base/strings.hpp"
#include "core/charts/grid.hpp"
#include "core/charts/wording.hpp"
#include "core/views/compare/compare.hpp"

namespace permlens {
namespace {

/// Which positions get a state computed in each round of writing the targets.
struct RoundWork {
  Message title;
  Visibility computed;  // It has a row for each round.
  long long states = 0;
};

std::array<RoundWork, 2> work_of(const Masks& masks) {
  const Order& order = masks.order();
  const int size = masks.size();
  const int first_step = masks.targets().empty()
                             ? order.step_count() - 1
                             : order.step_of(Position{masks.targets()[0]}).index;
  const int rounds = order.step_count() - first_step;
  // A target's query runs in its own round, and its content state in the next, once it is written.
  // A given token's content state runs in the first. None of them ever changes again.
  std::vector<std::vector<int>> runs(rounds);
  long long states = 0;
  for (int position = 0; position < size; ++position) {
    const int round =
        masks.is_target(position) ? order.step_of(Position{position}).index - first_step : -1;
    for (const int when : {round, round + 1}) {
      if (when < 0 || when >= rounds) continue;
      runs[when].push_back(position);
      ++states;
    }
  }
  const Visibility everything(rounds, size, true);
  const Visibility some = everything.edited(
      [&](int round, BitsSpan columns) { keep_bits(columns, bits_at(runs[round], size)); });
  return {RoundWork{verbatim("XLNet"), some, states},
          RoundWork{tr("Masked diffusion"), everything, 1LL * rounds * size}};
}

void draw_round_work(Canvas& canvas, Box room, const Tokens& words, const RoundWork& work) {
  canvas.title(room,
               tr_plural("{model}: {count} state a layer", "{model}: {count} states a layer",
                         work.states, {{"model", work.title}}),
               canvas.strong());
  const Tokens rounds = bare_positions(work.computed.rows());
  const GridAxes axes{&rounds, {}, slots_for(count_of(rounds), nullptr), {}, &words, true};
  Grid grid{.read_row = rows_of(work.computed), .hue = canvas.theme.muted};
  grid.hit = [&words, computed = work.computed](int round, int position) {
    const Message token = quoted_token(words, position);
    return Hit{computed.sees(round, position) ? tr("Round {round} computes a state for {token}.",
                                                   {{"round", round + 1}, {"token", token}})
                                              : tr("Round {round} computes nothing for {token}.",
                                                   {{"round", round + 1}, {"token", token}})};
  };
  draw_grid(canvas, lay_out_grid(canvas, room, axes, {.right_margin = space::tight}), axes, grid);
}

}  // namespace

Card diffusion_note_card(const Canvas& /*canvas*/, const ResultOf<CompareData>& /*result*/) {
  return {.draw = [](Canvas& canvas, Box& room) {
    canvas.prose(room,
                 tr("XLNet in rounds only borrows the schedule. A masked diffusion model (MDLM, "
                    "Sahoo et al. 2024) has one stream, and reads [MASK] tokens. Each new token "
                    "changes every state, so it cannot keep a cache. Block diffusion (Arriola et "
                    "al. 2025) keeps one for finished blocks."),
                 canvas.body().with(canvas.theme.ink));
  }};
}

Card round_work_card(const Canvas& canvas, const ResultOf<CompareData>& result) {
  return {.title = tr("The work of each round"),
          .note = tr("A row is a round."),
          .legend = {{LegendItem::Kind::visible, tr("computed"), canvas.theme.muted},
                     {LegendItem::Kind::hidden, tr("cached, or not due")}},
          .draw = [&result](Canvas& on, Box& room) {
            for (int index = 0;
                 const RoundWork& work : work_of(result.data.scheme(Scheme::Kind::xlnet).masks))
              draw_round_work(on, room.row(index++, 2, space::usual), result.data.words, work);
          }};
}

}  // namespace permlens
