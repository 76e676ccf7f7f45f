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
  const Box names = room.take_left(14, 6);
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
    if (count <= std::max(count_of(shares), 10) &&
        (room.width > 420 || std::to_string(count)[0] == '1'))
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

void draw_share_chart(Canvas& canvas, const Box& room, const Snapshot& snapshot,
                      const ContextShares& shares) {
  const int count = std::min(snapshot.size(), most_neighbours + 1);
  std::vector<int> others(count);
  std::iota(others.begin(), others.end(), first_neighbour(snapshot, count));
  std::erase(others, snapshot.focus());
  draw_share_lines(canvas, room, shares, others,
                   [&](int other) { return side_color(canvas.theme, snapshot, other); });
}

void draw_share_bars(Canvas& canvas, Box& side, const Snapshot& snapshot,
                     const ContextShares& shares) {
  const int position = snapshot.focus();
  const Style body = canvas.body();
  canvas.prose(side,
               tr_plural("How often each token came earlier, in {count} order. Both sides tend "
                         "to a half, with no [MASK] in the text.",
                         "How often each token came earlier, in {count} orders. Both sides "
                         "tend to a half, with no [MASK] in the text.",
                         count_of(shares)),
               body, 8);

  const int count = std::min(
      {snapshot.size(), most_neighbours + 1, std::max(2, static_cast<int>(side.height / 20) - 1)});
  const int first = first_neighbour(snapshot, count);
  if (count < snapshot.size())
    canvas.text(side.take_top(20), range_text(first, count, snapshot.size()),
                canvas.small().right());
  const float pitch = std::clamp(side.height / as_float(count), 20.0F, 32.0F);
  for (int other = first; other < first + count; ++other) {
    Box row = side.take_top(pitch);
    canvas.region(row, [&snapshot, other](Point) {
      return Hit{explain_token(snapshot, other), edit::select_row(other)};
    });
    canvas.text(
        row.take_left(row.width * 0.34F, 6), snapshot.tokens()[other].label,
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

}  // namespace

Card share_chart_card(const Canvas& canvas, const ResultOf<OrdersData>& result) {
  return {.legend = {{LegendItem::Kind::swatch, tr("a token to its left"), canvas.theme.positive},
                     {LegendItem::Kind::swatch, tr("a token to its right"), canvas.theme.negative}},
          .draw = [&result](Canvas& on, Box& room) {
            draw_share_chart(on, room, result, result.data.shares);
          }};
}

Card share_bars_card(const Canvas& /*canvas*/, const ResultOf<OrdersData>& result) {
  return {
      .title = tr("In view of {token}", {{"token", quoted_token(result.tokens(), result.focus())}}),
      .draw = [&result](Canvas& canvas, Box& room) {
        draw_share_bars(canvas, room, result, result.data.shares);
      }};
}

}  // namespace permlens
