#include "core/views/grids/grids.hpp"

#include "core/charts/stream_grids.hpp"
#include "core/charts/wording.hpp"
#include "core/views/grids/tie_cost.hpp"

namespace permlens {
namespace {

CellValues cell_values(const Snapshot& snapshot) {
  return snapshot[setting::figure] == "masks" ? CellValues::mask : CellValues::attention;
}

Message what_it_sees(const Snapshot& snapshot, Stream stream) {
  if (snapshot.is_given()) return tr("hidden where no head gives any weight");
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

Controls zoom_buttons(const Snapshot& snapshot) {
  const bool is_zoomed = snapshot[setting::zoom] > 1;
  if (!is_zoomed && snapshot.size() + count_of(snapshot.sentence().memory) <= 12) return {};
  return {{.id = "zoom out",
           .label = verbatim("−"),
           .hint = tr("Zoom out"),
           .is_enabled = is_zoomed,
           .edit = zoom_grids(1 / 1.5F),
           .name = tr("Zoom out")},
          {.id = "zoom in",
           .label = verbatim("+"),
           .hint = tr("Zoom in, or turn the wheel over a grid. Drag to pan"),
           .edit = zoom_grids(1.5F),
           .name = tr("Zoom in")},
          {.id = "zoom fit",
           .label = tr("Fit"),
           .hint = tr("Show everything (0)"),
           .is_enabled = is_zoomed,
           .edit = zoom_grids(0)}};
}

bool shows_tie(const Snapshot& snapshot) {
  return !snapshot.column() && !tied_targets(snapshot).empty();
}

/// The usual predictions stand in while the cost is being measured.
Card tie_or_predictions(const Canvas& /*canvas*/,
                        const ResultOf<std::shared_ptr<const TieCost>>& result) {
  return result.data ? tie_card(result, *result.data) : predictions_card(result, {}, false);
}

class GridsView final : public ViewOf<std::shared_ptr<const TieCost>> {
 public:
  GridsView()
      : ViewOf({.title = tr("Grids"),
                .figures = {"attention", "masks"},
                .takes_given_attention = true}) {}

  [[nodiscard]] bool is_instant(const Snapshot& snapshot) const override {
    return !shows_tie(snapshot);
  }

  [[nodiscard]] Needs needs(const Snapshot& snapshot) const override {
    return cell_values(snapshot) == CellValues::mask ? Needs::masks_only : Needs::numbers_first;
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

  [[nodiscard]] ViewControls controls(const Snapshot& snapshot) const override {
    const bool has_numbers = cell_values(snapshot) == CellValues::attention && snapshot.can_run();
    Controls row =
        choice_of("show", declared.title,
                  {{"masks", tr("Who sees whom"), tr("The masks: what each row may read (M)")},
                   {"attention", tr("Attention"),
                    snapshot.can_run() ? tr("How much each row reads, in the model (A)")
                                       : snapshot.why_not_run()}},
                  has_numbers ? 1 : 0);
    row[0].edit = edit::set(setting::figure, "masks");
    row[1].edit = edit::set(setting::figure, "attention");
    row[1].is_enabled = snapshot.can_run();
    // Every layer and head has the same masks.
    const SettingList settings =
        has_numbers ? SettingList{&setting::sorted, &setting::layer, &setting::head}
                    : SettingList{&setting::sorted};
    std::ranges::move(controls_of(snapshot, settings), std::back_inserter(row));
    std::ranges::move(zoom_buttons(snapshot), std::back_inserter(row));
    return {row};
  }

  [[nodiscard]] Panels panels(const Snapshot& snapshot) const override {
    Panels all;
    for (const Stream stream : snapshot.streams()) {
      all.push_back(
          {.id = name_of(stream),
           .label = stream_label(snapshot, stream),
           .card =
               [stream](const Canvas& canvas, const Snapshot& result) {
                 return stream_grid_card(canvas, result, stream, cell_values(result),
                                         what_it_sees(result, stream));
               },
           .least = {axes_of(snapshot).columns() > 6 ? 258 : Panel::narrow.x, Panel::narrow.y},
           .natural = natural_grid_size(snapshot),
           .answers = {Concealed::mask},
           .conceals_itself = true,
           .is_current = stream == snapshot.stream(),
           .is_table = true});
    }
    all.push_back(predictions_panel(cell_values(snapshot) == CellValues::attention ? Detail::usual
                                                                                   : Detail::live));
    if (shows_tie(snapshot)) {
      all.back().card = from_result(tie_or_predictions);
      all.back().detail = Detail::usual;
    }
    return all;
  }

 private:
  Task<std::shared_ptr<const TieCost>> compute(const Snapshot& snapshot,
                                               Work& work) const override {
    if (!shows_tie(snapshot)) co_return nullptr;
    auto study = work.answer(tie_study(snapshot));
    const Study::Answer answer = co_await study;
    co_return std::static_pointer_cast<const TieCost>(answer);
  }
};

}  // namespace

const View& grids_view() {
  static const GridsView view;
  return view;
}

}  // namespace permlens
