#include "core/views/grids/grids.hpp"

#include "core/charts/predictions.hpp"
#include "core/charts/stream_grids.hpp"
#include "core/charts/wording.hpp"
#include "core/draw/layout.hpp"
#include "core/views/panels.hpp"

namespace permlens {
namespace {

CellValues cell_values(const Snapshot& snapshot) {
  return snapshot[setting::figure] == "masks" ? CellValues::mask : CellValues::attention;
}

Message what_it_sees(const Snapshot& snapshot, Stream stream) {
  const bool is_content = stream == Stream::content;
  if (!snapshot.has_order())
    return snapshot.masks().is_custom() ? tr("sees every token")
                                        : tr("sees itself and all to its left");
  if (snapshot.masks().is_custom())
    return is_content ? tr("your mask, and itself") : tr("your mask, for the targets");
  if (snapshot.fills_blanks())
    return is_content ? tr("reads no open blank but itself")
                      : tr("sees given tokens and filled blanks");
  if (snapshot.document().plan.recipe == Recipe::released &&
      count_of(snapshot.masks().targets()) < snapshot.size())
    return is_content ? tr("sees non-targets, earlier targets and itself")
                      : tr("sees non-targets and earlier targets");
  return is_content ? tr("sees earlier steps and itself")
                    : tr("sees earlier steps, never its own token");
}

class GridsView final : public ViewOf<std::monostate> {
 public:
  GridsView()
      : ViewOf({.title = tr("Grids"), .figures = {"attention", "masks"}, .is_instant = true}) {}

  [[nodiscard]] Needs needs(const Snapshot& snapshot) const override {
    return cell_values(snapshot) == CellValues::mask ? Needs::masks_only : Needs::numbers_first;
  }

  [[nodiscard]] Point natural_size(const Snapshot& snapshot) const override {
    const bool has_predictions = cell_values(snapshot) == CellValues::attention;
    const GridAxes axes = axes_of(snapshot);
    const float columns = as_float(axes.columns()) / snapshot[setting::zoom];
    const float width = std::min(
        columns * std::clamp(480 / columns, columns <= 16 ? 38.0F : 14.0F, 76.0F), 1100.0F);
    const float height = std::min(width, width * as_float(axes.rows()) / columns);
    const Point card{
        std::max(width + 190, snapshot.has_order() ? 500.0F : 640.0F),
        std::max(height + (axes.columns() > 6 ? 215 : 150), has_predictions ? 480.0F : 0.0F)};
    return {as_float(count_of(snapshot.streams())) * card.x + (has_predictions ? 380.0F : 40.0F),
            card.y};
  }

  [[nodiscard]] Message caption(const Snapshot& snapshot) const override {
    std::vector<Message> parts;
    if (cell_values(snapshot) == CellValues::attention)
      parts = {tr("Attention in {head}.", {{"head", head_name(snapshot.layer(), snapshot.head())}}),
               model_credit(snapshot)};
    if (snapshot[setting::sorted]) {
      parts.push_back(snapshot.ordering() <= Ordering::read_off
                          ? tr("Rows and columns are sorted by the order.")
                          : tr("Rows that see less come first."));
    }
    if (const Message pinned = pinned_cell_text(snapshot, cell_values(snapshot)); !pinned.empty())
      parts.push_back(tr("Marked cell: {explanation}", {{"explanation", pinned}}));
    return sentences(parts);
  }

  [[nodiscard]] Controls controls(const Snapshot& snapshot) const override {
    const bool has_numbers = cell_values(snapshot) == CellValues::attention && snapshot.can_run();
    return {{Button{"show masks", tr("Mask"), tr("Who may read whom (M)"),
                    edit::set(setting::figure, "masks"), !has_numbers},
             Button{"show attention", tr("Attention"),
                    snapshot.can_run() ? tr("How much each row reads, in the model (A)")
                                       : snapshot.why_not_run(),
                    edit::set(setting::figure, "attention"), has_numbers, snapshot.can_run()},
             &setting::sorted, &setting::layer, &setting::head}};
  }

  [[nodiscard]] std::vector<Panel> panels(const Snapshot& snapshot) const override {
    const float width = axes_of(snapshot).columns() > 6 ? 258 : Panel::narrow;
    std::vector<Panel> all;
    for (const Stream stream : snapshot.streams())
      all.push_back(
          {name_of(stream), stream_title(snapshot, stream), width, true, {Concealed::mask}, true});
    if (snapshot.can_run())
      all.push_back(predictions_panel(cell_values(snapshot) == CellValues::attention));
    return all;
  }

 private:
  void draw_panel(Canvas& canvas, const Box& box, const std::string& id,
                  const ResultOf<std::monostate>& result) const override {
    if (id == "predictions") return draw_predictions(canvas, box, result, {});
    const auto stream = parse_name<Stream>(id, {});
    GridAxes axes = axes_of(result);
    axes.slots = canvas.glide(axes.slots);
    draw_stream_grid(canvas, box, result, stream, axes, cell_values(result),
                     what_it_sees(result, stream));
  }

  void draw_around_panels(Canvas& canvas, Box& room, const PanelIds& shown,
                          const ResultOf<std::monostate>& result) const override {
    std::vector<Stream> streams;
    std::ranges::copy_if(both_streams, std::back_inserter(streams),
                         [&](Stream stream) { return has_panel(shown, name_of(stream)); });
    draw_shared_grid_legend(canvas, room, result, streams, cell_values(result));
  }

  Task<std::monostate> compute(const Snapshot& /*snapshot*/, Work& /*work*/) const override {
    co_return {};
  }

  void draw(Canvas& canvas, Box box, const ResultOf<std::monostate>& result) const override {
    const CellValues values = cell_values(result);
    if (values == CellValues::attention) {
      draw_predictions(canvas, take_side(canvas, box), result,
                       canvas.is_export() ? Message() : pinned_cell_text(result, values));
    } else if (!canvas.is_export()) {
      // The masks never wait for the model, so the predictions are a figure of their own.
      canvas.places["predictions"] = take_side(canvas, box);
    }
    GridAxes axes = axes_of(result);
    axes.slots = canvas.glide(axes.slots);
    const auto cards = tiles(box, count_of(result.streams()), {170, 150}, Point(canvas.card_gap()));
    for (const Stream stream : result.streams())
      draw_stream_grid(canvas, cards[static_cast<int>(stream)], result, stream, axes, values,
                       what_it_sees(result, stream));
    if (canvas.has_controls &&
        (result[setting::zoom] > 1 || result.size() + count_of(result.sentence().memory) > 12)) {
      Box edge = cards[0].inset(8, 46);
      canvas.places["zoom"] = edge.take_right(30);
    }
  }
};

}  // namespace

const View& grids_view() {
  static const GridsView view;
  return view;
}

}  // namespace permlens
