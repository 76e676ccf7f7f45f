#include "core/figures/heads.hpp"
#include "core/figures/predictions.hpp"
#include "core/figures/stream_grids.hpp"
#include "core/figures/wording.hpp"

namespace permlens {
namespace {

std::string order_text(const Trace& trace) {
  return trace.masks().is_custom()
             ? "a custom mask"
             : joined_from_one(trace.masks().order().positions(), trace.size() > 8 ? "," : " → ")
                   .substr(0, 200);
}

bool read_attention(const Snapshot& snapshot, const Trace& trace, int row,
                    std::span<float> values) {
  return read_stream_row(trace.masks(), &trace, snapshot.stream(), snapshot.layer(),
                         snapshot.head(), row, values);
}

/// B − A. A cell that only one of them hides counts as 0 there.
bool read_difference(const Snapshot& snapshot, const Trace& pinned, int row,
                     std::span<float> values) {
  Floats before(values.size());
  if (!read_attention(snapshot, pinned, row, before) ||
      !read_attention(snapshot, *snapshot.trace, row, values))
    return false;
  std::ranges::transform(values, before, values.begin(), [](float now, float then) {
    return std::isnan(then) ? now : (std::isnan(now) ? 0 : now) - then;
  });
  return true;
}

}  // namespace

void draw_attention_difference(Canvas& canvas, Box room, const Snapshot& snapshot,
                               const Trace& pinned) {
  const GridAxes axes = axes_of(snapshot, snapshot.trace->masks());
  const Color hue = canvas.hue(snapshot.stream());
  const ColorScale attention = ColorScale::for_attention(canvas.theme, hue, axes.columns());
  ColorScale change = ColorScale::signed_up_to(canvas.theme, attention.high);
  change.is_capped = attention.is_capped;
  draw_legend(canvas, room.take_bottom(22, 4),
              {{LegendItem::Kind::ramp, "attention", &attention},
               {LegendItem::Kind::ramp, "change", &change},
               {LegendItem::Kind::hidden, "hidden"}});

  const std::array<std::string, 3> titles{"A: " + order_text(pinned),
                                          "B: " + order_text(*snapshot.trace), "B − A"};
  for (int index = 0; index < 3; ++index) {
    const auto read_row = [&snapshot, &pinned, index](int row, std::span<float> values) {
      return index == 2
                 ? read_difference(snapshot, pinned, row, values)
                 : read_attention(snapshot, index == 0 ? pinned : *snapshot.trace, row, values);
    };
    Grid grid{read_row,
              index == 2 ? &change : &attention,
              hue,
              snapshot.view().row,
              std::nullopt,
              nullptr,
              fmt::format("difference {}", index),
              snapshot.revision};
    grid.hit = [&snapshot, &pinned, columns = axes.columns()](int row, int column) {
      const auto weight = [&](const Trace& trace) -> std::string {
        Floats values(columns);
        if (!read_attention(snapshot, trace, row, values)) return "no row";
        return std::isnan(values[column]) ? "hidden" : percent(values[column]);
      };
      return Hit{fmt::format("Under A: {}. Under B: {}.", weight(pinned), weight(*snapshot.trace)),
                 select_row(snapshot.view(), row)};
    };
    Box box = room.column(index, 3, 12);
    box.take_top(26);
    const GridLayout layout = lay_out_grid(canvas, box, axes, {{}, true, 4});
    canvas.text(Point{layout.cells.centre().x, layout.cells.y - layout.column_label_height - 15},
                titles[index], canvas.strong().centred(), layout.cells.width + 20);
    draw_grid(canvas, layout, axes, grid);
  }
}

void draw_prediction_difference(Canvas& canvas, Box room, const Snapshot& snapshot,
                                const Trace& pinned) {
  const Theme& theme = canvas.theme;
  canvas.text(room.take_top(28, 4), "Each true token", canvas.heading());
  const auto draw_line = [&](Box line, const std::array<std::string, 4>& cells, const Style& style,
                             double change) {
    canvas.text(line.take_left(line.width * 0.27F), cells[0], style);
    for (int index = 0; index < 3; ++index) {
      const bool is_coloured = index == 2 && std::abs(change) >= 0.005;
      canvas.text(
          line.column(index, 3), cells[index + 1],
          (is_coloured ? style.with(change > 0 ? theme.positive : theme.negative).with(Weight::bold)
                       : style)
              .right());
    }
  };
  const Style plain = canvas.body().with(theme.ink).sized(room.width < 280 ? 13 : 14.5F);
  const Box heading = room.take_top(26);
  const double before = pinned.log_prob().value_or(0);
  const double now = snapshot.trace->log_prob().value_or(0);

  const int size = snapshot.size();
  const int count = std::clamp(static_cast<int>((room.height - 40) / 22), 1, size);
  const float pitch = std::min(32.0F, (room.height - 40) / real(count));
  const int first = std::clamp(snapshot.focus() - count / 2, 0, size - count);
  draw_line(heading,
            {count < size ? fmt::format("{}–{}", first + 1, first + count) : "", "under A",
             "under B", "Δ log p"},
            canvas.caption(), 0);
  if (count < size)
    canvas.explain(heading, "These positions follow the selected token. Arrow keys move it.");
  for (int position = first; position < first + count; ++position) {
    const std::array predictions{pinned.prediction(position), snapshot.trace->prediction(position)};
    const auto shown_probability = [&](int index) {
      return predictions[index] != nullptr ? percent(std::exp(predictions[index]->log_prob)) : "–";
    };
    const bool has_both = predictions[0] != nullptr && predictions[1] != nullptr;
    const double change = has_both ? predictions[1]->log_prob - predictions[0]->log_prob : 0;
    const Box line = room.take_top(pitch);
    draw_line(line,
              {snapshot.tokens()[position].label, shown_probability(0), shown_probability(1),
               has_both ? signed_decimal(change) : "–"},
              snapshot.view().row == position ? plain.with(Weight::bold) : plain, change);
    canvas.explain(line, "", select_row(snapshot.view(), position));
  }
  room.take_top(4);
  canvas.fill(room.take_top(1, 4), theme.border);
  draw_line(room.take_top(28),
            {count < size ? fmt::format("all {}", size) : "log p", decimal(before), decimal(now),
             signed_decimal(now - before)},
            plain.with(Weight::bold), now - before);
}

}  // namespace permlens
