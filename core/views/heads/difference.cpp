#include "core/charts/predictions.hpp"
#include "core/charts/stream_grids.hpp"
#include "core/charts/wording.hpp"
#include "core/views/heads/heads.hpp"

namespace permlens {
namespace {

Message plan_name(const Masks& masks) {
  if (masks.is_custom()) return tr("a custom mask");
  if (masks.size() <= 6) return masks.order().text(" → ");
  constexpr std::size_t most = 16;
  const std::string text = masks.order().text();
  return text.size() <= most ? text : text.substr(0, text.find_last_of(",+", most) + 1) + "…";
}

bool read_attention(const Snapshot& snapshot, const Trace& trace, int row,
                    std::span<float> values) {
  return read_stream_row(trace.masks(), &trace, snapshot.stream(), snapshot.layer(),
                         snapshot.head(), row, values);
}

/// B − A. A cell that only one of them hides counts as 0 there.
bool read_difference(const Snapshot& snapshot, const Trace& pinned, int row,
                     std::span<float> values) {
  std::vector<float> before(values.size());
  if (!read_attention(snapshot, pinned, row, before) ||
      !read_attention(snapshot, *snapshot.trace(), row, values))
    return false;
  std::ranges::transform(values, before, values.begin(), [](float now, float then) {
    return std::isnan(then) ? now : (std::isnan(now) ? 0 : now) - then;
  });
  return true;
}

/// For attention, and for a change in it.
std::array<ColorScale, 2> difference_scales(const Theme& theme, const Snapshot& snapshot) {
  const ColorScale attention = ColorScale::for_attention(
      theme, stream_color(theme, snapshot.stream()), axes_of(snapshot).columns());
  ColorScale change = ColorScale::signed_up_to(theme, attention.high);
  change.is_capped = attention.is_capped;
  return {attention, change};
}

void draw_difference_grid(Canvas& canvas, const Box& box, const Snapshot& snapshot,
                          const Snapshot& pinned, int index, const ColorScale& scale) {
  const GridAxes axes = axes_of(snapshot);
  const Color hue = stream_color(canvas.theme, snapshot.stream());
  const auto read_row = [&snapshot, &pinned, index](int row, std::span<float> values) {
    return index == 2
               ? read_difference(snapshot, *pinned.trace(), row, values)
               : read_attention(snapshot, *(index == 0 ? pinned : snapshot).trace(), row, values);
  };
  Grid grid{read_row,
            &scale,
            hue,
            snapshot.row(),
            std::nullopt,
            nullptr,
            "difference " + std::to_string(index),
            snapshot.revision()};
  grid.hit = [&snapshot, &pinned, columns = axes.columns()](int row, int column) {
    const auto weight = [&](const Trace& trace) -> Message {
      std::vector<float> values(columns);
      if (!read_attention(snapshot, trace, row, values)) return tr("no row");
      return std::isnan(values[column]) ? tr("hidden") : percent(values[column]);
    };
    return Hit{tr("Under A: {first}. Under B: {second}.",
                  {{"first", weight(*pinned.trace())}, {"second", weight(*snapshot.trace())}}),
               edit::select_row(row)};
  };

  draw_grid(canvas, lay_out_grid(canvas, box, axes, {.right_margin = space::tight}), axes, grid);
}

void draw_prediction_difference(Canvas& canvas, Box& room, const Snapshot& snapshot,
                                const Snapshot& pinned) {
  const Theme& theme = canvas.theme;
  const auto draw_line = [&](Box line, const std::array<Message, 4>& cells, const Style& style,
                             double change) {
    canvas.text(line.take_left(line.width * 0.32F), cells[0], style);
    for (int index = 0; index < 3; ++index) {
      const bool is_coloured = index == 2 && std::abs(change) >= 0.005;
      canvas.text(
          line.column(index, 3), cells[index + 1],
          (is_coloured ? style.with(change > 0 ? theme.positive : theme.negative).with(Weight::bold)
                       : style)
              .right());
    }
  };
  const Style plain = canvas.body().with(theme.ink);
  const Box heading = room.take_top(26);
  const double before = pinned.trace()->log_prob().value_or(0);
  const double now = snapshot.trace()->log_prob().value_or(0);

  const int size = snapshot.size();
  const int count = std::clamp(static_cast<int>((room.height - 40) / 22), 1, size);
  const float pitch = std::min(32.0F, (room.height - 40) / as_float(count));
  const int first = std::clamp(snapshot.focus() - count / 2, 0, size - count);
  draw_line(heading,
            {count < size ? std::to_string(first + 1) + "–" + std::to_string(first + count)
                          : std::string(),
             tr("under A"), tr("under B"), verbatim("Δ log p")},
            canvas.caption(), 0);
  if (count < size)
    canvas.explain(heading, tr("These positions follow the selected token. Arrow keys move it."));
  for (int position = first; position < first + count; ++position) {
    const std::array predictions{pinned.trace()->prediction(position),
                                 snapshot.trace()->prediction(position)};
    const auto shown_probability = [&](int index) {
      return predictions[index] != nullptr ? percent(std::exp(predictions[index]->log_prob)) : "–";
    };
    const bool has_both = predictions[0] != nullptr && predictions[1] != nullptr;
    const double change = has_both ? predictions[1]->log_prob - predictions[0]->log_prob : 0;
    const Box line = room.take_top(pitch);
    draw_line(line,
              {snapshot.tokens()[position].label, shown_probability(0), shown_probability(1),
               has_both ? signed_decimal(change) : "–"},
              snapshot.row() == position ? plain.with(Weight::bold) : plain, change);
    canvas.region(line, [&snapshot, position](Point) {
      return Hit{explain_token(snapshot, position), edit::select_row(position)};
    });
  }
  canvas.rule(room);
  const bool is_sound = snapshot.gives_probability() && pinned.gives_probability();
  const Message total = count < size ? tr("all {total}", {{"total", size}})
                                     : (is_sound ? verbatim("log p") : tr("sum"));
  const Box last = room.take_top(26);
  if (!is_sound)
    canvas.explain(last, (snapshot.gives_probability() ? pinned : snapshot).why_no_probability());
  draw_line(last, {total, decimal(before), decimal(now), signed_decimal(now - before)},
            plain.with(Weight::bold), now - before);
}

}  // namespace

Card difference_card(const Canvas& canvas, const ResultOf<HeadsData>& result, int index) {
  const Snapshot& pinned = *result.data.pinned;
  const ColorScale scale = difference_scales(canvas.theme, result)[index / 2];
  const std::array<Message, 3> titles{tr("A: {order}", {{"order", plan_name(pinned.masks())}}),
                                      tr("B: {order}", {{"order", plan_name(result.masks())}}),
                                      verbatim("B − A")};
  return {.title = titles[index],
          .legend = {index == 2 ? ramp_item(tr("change"), scale) : attention_item(scale),
                     hidden_item()},
          .draw = [&result, &pinned, index, scale](Canvas& on, Box& room) {
            draw_difference_grid(on, room, result, pinned, index, scale);
          }};
}

Card prediction_difference_card(const Canvas& /*canvas*/, const ResultOf<HeadsData>& result) {
  if (!missing_prediction_text(result).empty() || !result.sentence().open_blanks().empty())
    return predictions_card(result);
  return {.title = tr("Each true token"), .draw = [&result](Canvas& canvas, Box& room) {
            draw_prediction_difference(canvas, room, result, *result.data.pinned);
          }};
}

}  // namespace permlens
