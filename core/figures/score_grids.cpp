#include "core/figures/steps.hpp"
#include "core/figures/stream_grids.hpp"
#include "core/figures/wording.hpp"

namespace permlens {
namespace {

struct StageGrid {
  std::string title;
  Stage stage;
  const std::vector<Floats>* values;  // null: read from the trace
  const ColorScale* scale;            // null: the mask
};

/// How many grids to put side by side, for the largest.
int best_column_count(const Box& room, int count) {
  int best = 1;
  const auto side = [&](int across) {
    return std::min(room.width / real(across),
                    room.height / real((count + across - 1) / across) - 50);
  };
  for (int across = 2; across <= count; ++across) {
    if (side(across) > side(best)) best = across;
  }
  return best;
}

}  // namespace

void draw_score_grids(Canvas& canvas, Box room, const Snapshot& snapshot, const RowSteps& steps,
                      const ScoreGrids& grids) {
  const Trace& trace = *steps.trace;
  GridAxes axes = axes_of(snapshot, trace.masks());
  axes.memory = snapshot.document.sentence->memory;  // scores cannot be summed into one column
  const Color hue = canvas.hue(steps.stream);
  const ColorScale term_scale = ColorScale::signed_up_to(canvas.theme, grids.largest_term);
  const ColorScale score_scale = ColorScale::signed_up_to(canvas.theme, grids.largest_score);
  const ColorScale attention_scale = ColorScale::for_attention(canvas.theme, hue, axes.columns());
  std::vector<StageGrid> parts;
  for (const Term term : steps.used_terms)
    parts.push_back({(parts.empty() ? "" : "+ ") + term_title(term), Stage::terms,
                     &grids.terms[static_cast<int>(term)], &term_scale});
  parts.insert(parts.end(), {{"Scaled sum", Stage::sum, &grids.score, &score_scale},
                             {"+ Mask", Stage::mask, nullptr, nullptr},
                             {"Softmax", Stage::softmax, nullptr, &attention_scale}});

  using Kind = LegendItem::Kind;
  draw_legend(canvas, room.take_bottom(22, 4),
              {{Kind::ramp, "terms", &term_scale},
               {Kind::ramp, "sum", &score_scale},
               {Kind::ramp, "attention", &attention_scale},
               {Kind::hidden, "hidden"}});
  const int across = best_column_count(room, count_of(parts));
  for (int index = 0; index < count_of(parts); ++index) {
    const StageGrid& part = parts[index];
    const auto read_row = [&steps, values = part.values, is_mask = part.scale == nullptr](
                              int row, std::span<float> out) {
      if (values == nullptr)
        return read_stream_row(steps.trace->masks(), is_mask ? nullptr : steps.trace.get(),
                               steps.stream, steps.layer, steps.head, row, out);
      std::ranges::copy((*values)[row], out.begin());
      return !(*values)[row].empty();
    };
    Grid grid{
        read_row,         part.scale, hue, steps.row, std::nullopt, nullptr, "stage " + part.title,
        snapshot.revision};
    grid.hit = [&snapshot, &steps, read_row, part](int row, int column) {
      Floats values(steps.score.size());
      const bool has_number =
          read_row(row, values) && part.scale != nullptr && !std::isnan(values[column]);
      const std::string reason = explain_cell(snapshot, steps.trace->masks(), steps.stream, row,
                                              column - steps.trace->memory_size(), std::nullopt);
      return Hit{(has_number ? fmt::format("{}: {}. ", replaced(part.title, "+ ", ""),
                                           decimal(values[column], 4))
                             : "") +
                     reason,
                 select_row(snapshot.view(), row)};
    };
    Box box = room.row(index / across, (count_of(parts) + across - 1) / across, 4)
                  .column(index % across, across, 10);
    box = Box::around(box.centre(), box.width, std::min(box.height, box.width + 50));
    const Box title = box.take_top(22);
    const GridLayout layout = lay_out_grid(canvas, box, axes, {{}, true, 4});
    const Point anchor{
        layout.cells.centre().x,
        std::max(title.centre().y, layout.cells.y - layout.column_label_height - 12)};
    canvas.text(anchor, part.title,
                canvas.strong()
                    .with(part.stage == snapshot.view().stage ? hue : canvas.theme.muted)
                    .centred());
    draw_grid(canvas, layout, axes, grid);
  }
}

}  // namespace permlens
