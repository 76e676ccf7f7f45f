#include "core/views/check/check.hpp"

#include <cmath>

#include "core/draw/layout.hpp"

namespace permlens {
namespace {

/// The selected target; failing that, one that leaks.
int target_to_trace(const Snapshot& snapshot, const Diagnosis& diagnosis) {
  const Masks& masks = snapshot.masks();
  if (snapshot.row() && masks.is_target(*snapshot.row())) return *snapshot.row();
  if (!diagnosis.leaks.empty()) return diagnosis.leaks.front().target();
  return masks.targets().empty() ? 0 : masks.targets().back();
}

class CheckView final : public ViewOf<CheckData> {
 public:
  CheckView()
      : ViewOf({.title = tr("Check"),
                .figures = {"flow"},
                .settings = {&setting::replaced_positions}}) {}

  [[nodiscard]] Needs needs(const Snapshot& /*snapshot*/) const override {
    return Needs::masks_first;
  }

  [[nodiscard]] Message obstacle(const Snapshot& snapshot) const override {
    return snapshot.has_order() ? Message() : snapshot.why_no_order();
  }

  [[nodiscard]] Point natural_size(const Snapshot& snapshot) const override {
    const float grid = std::clamp(as_float(snapshot.size()) * 36, 420.0F, 760.0F);
    return {grid + 1000, grid + 40};
  }

  [[nodiscard]] Controls controls(const Snapshot& snapshot) const override {
    if (!snapshot.has_order()) return {};
    const auto all_but_itself = [](const Visibility& mask) {
      return Visibility::from(mask.size(), [](int row, int column) { return row != column; });
    };
    return {{Button{"diagonal only", tr("Diagonal only"),
                    tr("The tempting mask in which each token sees all but itself"),
                    edit::change_mask(all_but_itself)},
             Button{"invert", tr("Invert"), tr("For a mask in which 1 means visible"),
                    edit::change_mask(&Visibility::inverted)},
             Button{"transpose", tr("Transpose"), {}, edit::change_mask(&Visibility::transposed)},
             std::string("mask tools")}};
  }

  [[nodiscard]] std::vector<Panel> panels(const Snapshot& snapshot) const override {
    // The flow of a sound target must not pass for the verdict on a mask that leaks elsewhere.
    const auto leaks =
        find_leaks(snapshot.masks(), snapshot.leak_options(snapshot[setting::replaced_positions]));
    const bool flow_says_all = leaks.empty() || !snapshot.row() ||
                               std::ranges::count(leaks, *snapshot.row(), &Leak::target) > 0;
    const std::vector answers{Concealed::verdict, Concealed::mask};
    return {{"mask", tr("Mask"), Panel::narrow, true, answers, true},
            {"flow", tr("Does it leak?"), 430, true, answers},
            {"findings", tr("Findings"), 280, !flow_says_all, answers}};
  }

 private:
  void draw_panel(Canvas& canvas, const Box& box, const std::string& id,
                  const ResultOf<CheckData>& result) const override {
    (id == "mask" ? draw_mask_editor : (id == "flow" ? draw_flow : draw_findings))(
        canvas, canvas.card(box), result);
  }

  void draw_around_panels(Canvas& canvas, Box& room, const PanelIds& shown,
                          const ResultOf<CheckData>& result) const override {
    if (canvas.is_slide && has_panel(shown, "mask")) draw_mask_editor_legend(canvas, room, result);
  }

  Task<CheckData> compute(const Snapshot& snapshot, Work& work) const override {
    const Masks& masks = snapshot.masks();
    const LeakOptions options = snapshot.leak_options(snapshot[setting::replaced_positions]);
    CheckData data{
        diagnose(masks, options,
                 masks.is_custom() ? std::optional(snapshot.document().plan.order) : std::nullopt)};
    const int target = data.traced_target = target_to_trace(snapshot, data.diagnosis);
    if (snapshot.trace() && snapshot.why_no_experiment().empty() && masks.is_target(target) &&
        std::ranges::count(options.replaced, target) == 0) {
      auto probing = probe_leak(snapshot.trace(), target, work);
      data.probe = co_await probing;
    }
    co_return data;
  }

  void draw(Canvas& canvas, Box box, const ResultOf<CheckData>& result) const override {
    const bool stacks = is_upright(box);
    const float gap = canvas.card_gap();
    const float beside_editor = box.width * 0.62F - gap;
    // In steps, so that the diagram keeps still while the words change.
    const float band =
        40 * std::ceil((findings_height(canvas, beside_editor - 40, result.data) + 24) / 40);
    Box editor;
    Box findings;
    if (stacks) {
      findings = box.take_bottom(box.height * 0.26F, gap);
      editor = box.take_top(box.height * 0.5F, gap);
    } else if (canvas.is_export()) {
      findings = box.take_right(370, gap);
      editor = box.take_left(std::min(box.height - 10, box.width * 0.57F), gap);
    } else if (box.height - band >= 270) {
      editor = box.take_left(box.width * 0.38F, gap);
      findings = box.take_top(band, gap);
    } else {
      findings = box.take_right(std::clamp(box.width * 0.28F, 300.0F, 460.0F), gap);
      editor = box.take_left(box.width * 0.43F, gap);
    }
    editor = canvas.card(editor);
    if (canvas.has_controls) canvas.places["mask positions"] = editor.take_top(28, 6);
    draw_mask_editor(canvas, editor, result);
    draw_flow(canvas, canvas.card(box), result);
    draw_findings(canvas, canvas.card(findings), result);
  }
};

}  // namespace

const View& check_view() {
  static const CheckView view;
  return view;
}

const Leak* CheckData::traced_leak() const {
  const auto found = std::ranges::find(diagnosis.leaks, traced_target, &Leak::target);
  return found != diagnosis.leaks.end() ? &*found : nullptr;
}

}  // namespace permlens
