#include <cmath>
#include <numeric>

#include "core/charts/color_scale.hpp"
#include "core/charts/wording.hpp"
#include "core/document/edits.hpp"
#include "core/views/orders/parts.hpp"

namespace permlens {
namespace {

constexpr int most_neighbours = 10;

int first_neighbour(const Snapshot& snapshot, int count) {
  return std::clamp(snapshot.focus() - count / 2, 0, snapshot.size() - count);
}

Color side_color(const Theme& theme, const Snapshot& snapshot, int other) {
  return other < snapshot.focus() ? theme.positive : theme.negative;
}

void draw_share_lines(Canvas& canvas, Box room, const ContextShares& shares,
                      const std::vector<int>& others, const std::function<Color(int)>& color_of) {
  const Box names = room.take_left(34, 6);
  const Box below = room.take_bottom(40);
  room = room.inset(0, 8);
  room.take_right(20);
  const auto y = [&](float share) { return room.bottom() - share * room.height; };
  for (const auto& [share, label] : {std::pair{0.0F, "0"}, {0.5F, "½"}, {1.0F, "1"}}) {
    canvas.fill({room.x, y(share), room.width, 1},
                share == 0.5F ? canvas.theme.ink : canvas.theme.border);
    canvas.text(Point{names.right(), y(share)}, verbatim(label), canvas.label().right());
  }
  const float span = std::log(as_float(std::max(count_of(shares), 10)));
  const auto x = [&](int count) { return room.x + std::log(as_float(count)) / span * room.width; };
  for (const int count : {1, 2, 5, 10, 20, 50, 100, 200, 500, 1000}) {
    if (count <= std::max(count_of(shares), 10))
      canvas.text(Point{x(count), below.y + 6}, std::to_string(count), canvas.caption().centred());
  }
  canvas.text(Point{room.centre().x, below.y + 27}, tr("random orders so far"),
              canvas.caption().centred());
  for (const int other : others) {
    std::vector<Point> points;
    for (int count = 1; count <= count_of(shares); ++count) {
      if (points.empty() || x(count) > points.back().x + 2 || count == count_of(shares))
        points.emplace_back(x(count), y(shares[count - 1][other]));
    }
    canvas.dot(points.back(), 4, color_of(other));
    if (points.size() > 1) canvas.line(std::move(points), color_of(other).faded(0.8F), 2);
  }
}

}  // namespace

void draw_share_chart(Canvas& canvas, Box room, const Snapshot& snapshot,
                      const ContextShares& shares) {
  draw_legend(
      canvas, room.take_bottom(22, 2),
      {{LegendItem::Kind::swatch, tr("a token to its left"), nullptr, canvas.theme.positive},
       {LegendItem::Kind::swatch, tr("a token to its right"), nullptr, canvas.theme.negative}});
  const int count = std::min(snapshot.size(), most_neighbours + 1);
  std::vector<int> others(count);
  std::iota(others.begin(), others.end(), first_neighbour(snapshot, count));
  std::erase(others, snapshot.focus());
  draw_share_lines(canvas, room, shares, others,
                   [&](int other) { return side_color(canvas.theme, snapshot, other); });
}

void draw_share_bars(Canvas& canvas, Box side, const Snapshot& snapshot,
                     const ContextShares& shares) {
  const int position = snapshot.focus();
  const bool is_tight = side.height < 330;
  const Style body = canvas.body().sized(is_tight ? 13 : 14.5F);
  Box title = side.take_top(28, 4);
  canvas.paragraph(side,
                   tr_plural("How often each token came earlier, in {count} order. Both sides tend "
                             "to a half, with no [MASK] in the text.",
                             "How often each token came earlier, in {count} orders. Both sides "
                             "tend to a half, with no [MASK] in the text.",
                             count_of(shares)),
                   body, 8);

  const int count = std::min(
      {snapshot.size(), most_neighbours + 1, std::max(2, static_cast<int>(side.height / 20))});
  const int first = first_neighbour(snapshot, count);
  if (count < snapshot.size())
    title.take_right(canvas.text(title, range_text(first, count, snapshot.size()),
                                 canvas.caption().sized(canvas.readable(12)).right()),
                     6);
  canvas.title(title,
               tr("In view of {token}", {{"token", quoted_token(snapshot.tokens(), position)}}),
               canvas.heading());

  const float pitch = std::min(32.0F, side.height / as_float(count));
  for (int other = first; other < first + count; ++other) {
    Box row = side.take_top(pitch);
    canvas.explain(row, {}, edit::select_row(other));
    canvas.text(
        row.take_left(84, 6), snapshot.tokens()[other].label,
        other == position ? canvas.strong().with(canvas.theme.query) : body.with(canvas.theme.ink));
    if (other == position) {
      canvas.text(row, tr("the target"), canvas.caption());
      continue;
    }

    canvas.text(row.take_right(44, 4), decimal(shares.back()[other]), body.right());
    const Box track = Box::around(row.centre(), row.width, 12);
    canvas.fill(track, canvas.theme.well, 4);
    canvas.fill({track.x, track.y, track.width * shares.back()[other], track.height},
                side_color(canvas.theme, snapshot, other), 4);
    canvas.fill({track.centre().x, track.y - 3, 1, track.height + 6}, canvas.theme.ink);
  }
}

}  // namespace permlens
