#include <cmath>

#include "core/charts/wording.hpp"
#include "core/document/edits.hpp"
#include "core/views/heads/ranking.hpp"

namespace permlens {
namespace {

constexpr float least_line_height = 17;

struct RankingColumns {
  Box name, favourite, toggle, number, bar;

  RankingColumns(Box line, float name_width)
      : name(line.take_left(name_width, 8)),
        favourite(line.take_left(std::min(150.0F, line.width * 0.38F), 6)),
        toggle(line.take_right(30, 8)),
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

void draw_head_toggle(Canvas& canvas, const Box& place, const Snapshot& snapshot, HeadId head) {
  const bool was_off = snapshot.switched_off().has(head);
  const Theme& theme = canvas.theme;
  const Box track = Box::around(place.centre(), 28, 14);
  canvas.fill(track, was_off ? theme.warning : theme.line, 7);
  canvas.dot(was_off ? track.left_middle() + Point{7, 0} : track.right_middle() - Point{7, 0}, 5,
             theme.card);
  const Message name = head_name(head.layer, head.head);
  canvas.pressable("switch " + heads_text({head}), place, name,
                   was_off ? tr("Switch on: {head}", {{"head", name}})
                           : tr("Switch off: {head}", {{"head", name}}),
                   edit::switch_heads({head}, !was_off));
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
  const Style style{std::min(14.5F, line.height * 0.7F), theme.ink};
  canvas.text(columns.name, head_name(layer, head),
              snapshot.switched_off().has(entry.head) ? style.with(theme.warning).with(Weight::bold)
                                                      : style);
  if (const auto favourite = favourite_of(snapshot, entry.head)) {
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
  if (!canvas.is_export()) draw_head_toggle(canvas, columns.toggle, snapshot, entry.head);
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

}  // namespace

void draw_ranking(Canvas& canvas, Box room, const Snapshot& snapshot, const Ranking& ranking) {
  const Message token = quoted_token(snapshot.model().token(ranking.token_id));
  Box title = room.take_top(28, 2);
  const int blocks = !canvas.is_slide && room.width >= 620 &&
                             (room.height - 22) / as_float(count_of(ranking.entries)) < 22
                         ? 2
                         : 1;
  const int lines =
      std::clamp(static_cast<int>((room.height - 22) / (canvas.is_slide ? 19 : least_line_height)),
                 1, (count_of(ranking.entries) + blocks - 1) / blocks);
  const std::vector<Ranking::Entry> entries = entries_to_show(snapshot, ranking, blocks * lines);
  if (entries.size() < ranking.entries.size())
    title.take_right(canvas.text(title,
                                 tr("{part} of {whole}",
                                    {{"part", entries.size()}, {"whole", ranking.entries.size()}}),
                                 canvas.caption().right()),
                     10);
  canvas.title(title,
               tr("What each head is worth to the prediction of {token}", {{"token", token}}),
               canvas.heading().sized(canvas.is_slide ? 15 : 17));

  const double low = std::min(ranking.entries.front().change, -0.01);
  const double high = std::max(ranking.entries.back().change, 0.01);
  const float height = std::min(32.0F, (room.height - 22) / as_float(lines));
  const float name_width =
      canvas.widest({head_name(snapshot.layer_count() - 1, snapshot.head_count() - 1)},
                    {std::min(14.5F, height * 0.7F), {}, Weight::bold}) +
      4;
  for (int block = 0; block * lines < count_of(entries); ++block) {
    Box column = room.column(block, blocks, 24);
    const RankingColumns heading(column.take_top(22), name_width);
    const Style style = canvas.caption().sized(canvas.readable(12));
    canvas.text(heading.favourite, tr("looks most at"), style);
    canvas.text(Box{heading.bar.x, heading.bar.y, heading.toggle.right() - heading.bar.x, 22},
                tr("Δ log p when off"), style.centred());
    for (int index = block * lines; index < std::min((block + 1) * lines, count_of(entries));
         ++index)
      draw_ranked_head(canvas, RankingColumns(column.take_top(height), name_width), snapshot,
                       entries[index], low, high);
  }
}

}  // namespace permlens
