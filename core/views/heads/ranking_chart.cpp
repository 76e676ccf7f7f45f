#include <cmath>

#include "core/charts/wording.hpp"
#include "core/document/edits.hpp"
#include "core/views/heads/heads.hpp"
#include "core/views/heads/ranking.hpp"

namespace permlens {
namespace {

constexpr float ranking_heading = 22;

struct RankingColumns {
  Box name, favourite, toggle, number, bar;

  RankingColumns(Box line, float name_width, float toggle_width)
      : name(line.take_left(name_width, 8)),
        // A narrow line has no room to say where the head looks.
        favourite(line.width > 250 ? line.take_left(std::min(150.0F, line.width * 0.42F), 6)
                                   : Box()),
        toggle(line.take_right(toggle_width, space::tight)),
        number(line.take_right(46, 6)),
        bar(line) {}
};

/// The column that the predicting row attends to most in that head, and its weight.
std::optional<std::pair<int, float>> favourite_of(const Snapshot& snapshot, HeadId head) {
  const RowRecord& row = *snapshot.trace()->predicting_row(snapshot.focus());
  if (row.read().empty()) return std::nullopt;
  const std::span weights(row.weights(head.layer, head.head), row.read().size());
  const auto best = std::ranges::max_element(weights);
  return std::pair(row.read()[best - weights.begin()], *best);
}

Control head_lever(const Snapshot& snapshot, HeadId head) {
  const bool was_off = snapshot.switched_off().has(head);
  const Message name = head_name(head.layer, head.head);
  return {"switch " + heads_text({head}),
          name,
          was_off ? tr("Switch on: {head}", {{"head", name}})
                  : tr("Switch off: {head}", {{"head", name}}),
          !was_off,
          true,
          Role::lever,
          edit::switch_heads({head}, !was_off)};
}

/// `low` and `high` are the ends of the bars' scale.
void draw_ranked_head(Canvas& canvas, const RankingColumns& columns, const Snapshot& snapshot,
                      const Ranking::Entry& entry, double low, double high) {
  const Theme& theme = canvas.theme;
  const auto [layer, head] = entry.head;
  const Box line{columns.name.x, columns.name.y, columns.toggle.x - columns.name.x,
                 columns.name.height};
  if (layer == snapshot.layer() && head == snapshot.head())
    canvas.fill(line.inset(-4, 0), theme.well, 6);
  const Style style{std::min(canvas.body().size, line.height * 0.7F), theme.ink};
  canvas.text(columns.name, head_name(layer, head),
              snapshot.switched_off().has(entry.head) ? style.with(theme.warning).with(Weight::bold)
                                                      : style);
  if (const auto favourite = favourite_of(snapshot, entry.head);
      favourite && !columns.favourite.is_empty()) {
    Box room = columns.favourite;
    canvas.text(room.take_left(36, 4), decimal(favourite->second),
                style.with(theme.query).with(Weight::medium));
    canvas.text(room, token_name(column_token(snapshot, favourite->first)), style);
  }
  const auto x = [&](double value) {
    return columns.bar.x + columns.bar.width * static_cast<float>((value - low) / (high - low));
  };
  const Color color = entry.change < 0 ? theme.negative : theme.positive;
  canvas.fill({x(0), line.y, 1, line.height}, theme.border);
  canvas.fill({x(std::min(entry.change, 0.0)), line.y + line.height * 0.22F,
               std::max(1.0F, std::abs(x(entry.change) - x(0))), line.height * 0.56F},
              color, 2);
  canvas.text(columns.number, signed_decimal(entry.change),
              style.with(color).with(Weight::bold).right());
  canvas.explain(
      line,
      tr("With {head} off, log p changes by {change}. Click to select that head.",
         {{"head", head_name(layer, head)}, {"change", signed_decimal(entry.change, 4)}}),
      edit::in_turn({edit::set(setting::layer, layer), edit::set(setting::head, head)}));
  canvas.control(columns.toggle, head_lever(snapshot, entry.head));
}

/// The costliest that fit, with the selected head in the last place if it is not among them.
std::vector<Ranking::Entry> entries_to_show(const Snapshot& snapshot, const Ranking& ranking,
                                            int most) {
  std::vector entries(ranking.entries.begin(),
                      ranking.entries.begin() + std::min(most, count_of(ranking.entries)));
  const auto selected = std::ranges::find(
      ranking.entries, HeadId{snapshot.layer(), snapshot.head()}, &Ranking::Entry::head);
  if (selected != ranking.entries.end() && selected - ranking.entries.begin() >= most)
    entries.back() = *selected;
  return entries;
}

void draw_ranking(Canvas& canvas, Box room, const Snapshot& snapshot, const Ranking& ranking) {
  const float least_line = std::max(canvas.readable(12) / 0.7F, canvas.medium.least_target);
  const int total = count_of(ranking.entries);
  const int blocks = room.width >= 52 * canvas.small().size + 120 &&
                             (room.height - ranking_heading) / as_float(total) < least_line + 5
                         ? 2
                         : 1;
  const auto lines_in = [&](float height) {
    return std::clamp(static_cast<int>((height - ranking_heading) / least_line), 1,
                      (total + blocks - 1) / blocks);
  };
  const bool is_partial = blocks * lines_in(room.height) < total;
  const Box footer = is_partial ? room.take_bottom(canvas.caption().line_height()) : Box();
  const int lines = lines_in(room.height);
  const std::vector<Ranking::Entry> entries = entries_to_show(snapshot, ranking, blocks * lines);
  if (is_partial)
    canvas.text(footer, tr("{part} of {whole}", {{"part", entries.size()}, {"whole", total}}),
                canvas.caption().right());

  const double low = std::min(ranking.entries.front().change, -0.01);
  const double high = std::max(ranking.entries.back().change, 0.01);
  const float height = std::clamp((room.height - ranking_heading) / as_float(lines), least_line,
                                  std::max(least_line, 32.0F));
  const float name_width =
      std::min(room.width * 0.45F,
               canvas.widest({head_name(snapshot.layer_count() - 1, snapshot.head_count() - 1)},
                             {std::min(canvas.body().size, height * 0.7F), {}, Weight::bold}));
  const auto columns_of = [&](const Box& line) {
    return RankingColumns(line, name_width, canvas.medium.control_height);
  };
  for (int block = 0; block * lines < count_of(entries); ++block) {
    Box column = room.column(block, blocks, 24);
    Box line = column.take_top(ranking_heading);
    const RankingColumns heading = columns_of(line);
    if (!heading.favourite.is_empty())
      canvas.text(heading.favourite, tr("looks most at"), canvas.small());
    canvas.text(line.take_right(line.right() - heading.bar.x), tr("Δ log p when off"),
                canvas.small().centred());
    for (int index = block * lines; index < std::min((block + 1) * lines, count_of(entries));
         ++index)
      draw_ranked_head(canvas, columns_of(column.take_top(height)), snapshot, entries[index], low,
                       high);
  }
}

}  // namespace

Card ranking_card(const Canvas& /*canvas*/, const ResultOf<HeadsData>& result) {
  const Ranking* ranking = result.data.ranking.get();
  if (ranking == nullptr) return waiting_card();
  return {.title = tr("What each head is worth to the prediction of {token}",
                      {{"token", quoted_token(result.model().token(ranking->token_id))}}),
          .draw = [&result, ranking](Canvas& canvas, Box& room) {
            draw_ranking(canvas, room, result, *ranking);
          }};
}

}  // namespace permlens
