#include "core/views/check/check.hpp"

#include <cmath>

#include "core/base/unicode.hpp"
#include "core/charts/wording.hpp"
#include "core/draw/layout.hpp"
#include "core/plm/tracer.hpp"

namespace permlens {
namespace {

constexpr int longest_whole_mask = 64;

/// The selected target's prediction; failing that, one with a fault.
void choose_traced(CheckData& data, const Snapshot& snapshot) {
  const std::vector<Loss>& losses = data.report.reading.layout.losses;
  const Ways& all = data.report.ways;
  if (losses.empty()) return;
  const std::vector<Leak>& faults = all.leaks.empty() ? all.forbidden : all.leaks;
  int token =
      data.is_for_sentence ? snapshot.row().value_or(no_token) : snapshot[setting::traced] - 1;
  if (std::ranges::count(losses, token, &Loss::token) == 0) {
    // A decoder's last prediction is of a token that no slot holds, which has no way to show.
    const auto& slots = data.report.reading.layout.slots;
    std::vector<int> tokens = data.report.targets();
    if (tokens.size() > 1 && std::ranges::count(slots, tokens.back(), &Slot::token) == 0)
      tokens.pop_back();
    const bool has_faulty_target =
        !faults.empty() && std::ranges::count(losses, faults[0].target, &Loss::token) > 0;
    token = has_faulty_target ? faults[0].target : tokens.back();
  }
  data.traced = *std::ranges::find(losses, token, &Loss::token);
  for (const auto* ways : {&all.forbidden, &all.leaks}) {
    const auto way = std::ranges::find_if(*ways, [&](const Leak& each) {
      return each.target == token && std::ranges::any_of(losses, [&](const Loss& loss) {
               return loss.token == token && loss.slot == each.path[0];
             });
    });
    if (way == ways->end()) continue;
    data.way = *way;
    data.traced = {way->path[0], token};
  }
}

void add_overviews(CheckData& data, const Snapshot& snapshot) {
  const Reading& reading = data.report.reading;
  const int columns = reading.masks.mask.columns();
  if (columns <= longest_whole_mask) return;
  for (const bool is_content : {false, true}) {
    if (!is_content || reading.masks.content)
      data.overviews.push_back(overview_of(data.report, is_content, 128));
  }
  const int cell = snapshot[setting::shown_cell] - 1;
  data.centre = cell >= 0 ? Cell{cell / columns, cell % columns}
                          : first_fault(data.report).value_or(Cell{0, reading.layout.cache});
}

struct MaskExtent {
  int columns = 0;
  bool shows_content = false;
};

/// It is asked for in every frame, so a user's mask is not read for it.
MaskExtent extent_of(const Snapshot& snapshot) {
  const auto& checked = snapshot.document().checked;
  if (!checked) return {snapshot.size()};
  try {
    if (checked->is_example()) {
      const Reading example = checked_reading(snapshot.document());
      return {example.masks.mask.columns(), shows_content_mask(example)};
    }
    const StreamMasks& masks = checked->batch[0].heads[0];
    const int layers = read_count(checked->options, "layers", Spelling::window, INT_MAX)
                           .value_or(family_of(checked->options).usual_layers);
    return {masks.mask.columns(), masks.content && layers != 1};
  } catch (const Error&) {
    return {snapshot.size()};  // The figure's obstacle names the option that does not fit.
  }
}

void draw_editors(Canvas& canvas, Box room, const ResultOf<CheckData>& result) {
  const Reading& reading = result.data.report.reading;
  if (!result.data.is_run && !canvas.has_controls)
    canvas.title(room.take_top(28, 4), reading.family->title, canvas.heading());
  draw_mask_editor_legend(canvas, room, result);
  if (!shows_content_mask(reading)) return draw_mask_editor(canvas, room, result, Stream::query);
  const float query_share = (as_float(reading.masks.mask.rows()) + 4) /
                            as_float(reading.masks.mask.rows() + reading.masks.mask.columns() + 8);
  draw_mask_editor(canvas,
                   room.width > room.height * 0.9F ? room.take_left(room.width / 2 - 6, 12)
                                                   : room.take_top(room.height * query_share, 4),
                   result, Stream::query);
  draw_mask_editor(canvas, room, result, Stream::content);
}

class CheckView final : public ViewOf<CheckData> {
 public:
  CheckView()
      : ViewOf(
            {.title = tr("Check"),
             .figures = {"flow"},
             .settings = {&setting::replaced_positions, &setting::traced, &setting::shown_cell}}) {}

  [[nodiscard]] Needs needs(const Snapshot& snapshot) const override {
    return snapshot.document().checked ? Needs::masks_only : Needs::masks_first;
  }

  [[nodiscard]] bool shows_order(const Snapshot& snapshot) const override {
    return !snapshot.document().checked;
  }

  [[nodiscard]] Message obstacle(const Snapshot& snapshot) const override {
    if (!snapshot.document().checked)
      return snapshot.has_order() ? Message() : snapshot.why_no_order();
    try {
      checked_reading(snapshot.document());
    } catch (const Error& error) {
      return error.message();
    }
    return {};
  }

  [[nodiscard]] Point natural_size(const Snapshot& snapshot) const override {
    const auto [columns, shows_content] = extent_of(snapshot);
    const bool is_long = columns > longest_whole_mask;
    const float grid =
        is_long ? 480
                : std::clamp(as_float(columns + (snapshot.document().checked ? 3 : 0)) * 36, 420.0F,
                             760.0F);
    return {(shows_content || is_long ? 2 : 1) * grid + 1000, grid + 40};
  }

  [[nodiscard]] Controls controls(const Snapshot& snapshot) const override {
    Controls controls{.beside_tabs = {std::string("mask tools")}, .bar = "mask family"};
    const bool is_run = !snapshot.document().checked;
    if (is_run && !snapshot.has_order()) return controls;
    const auto all_but_itself = [](const Visibility& mask) {
      return Visibility(mask.size(), true).with_diagonal(false);
    };
    const auto transposed = [](const StreamMasks& reads) {
      if (!reads.mask.is_square()) fail("Only a square mask can be transposed.");
      return StreamMasks{reads.mask.transposed(), reads.content};
    };
    controls.beside_tabs.insert(
        controls.beside_tabs.begin(),
        {Button{"diagonal only", tr("Diagonal only"),
                tr("The tempting mask in which each token sees all but itself"),
                edit::change_mask(all_but_itself), false, is_run},
         Button{"invert", tr("Invert"), tr("For a mask in which 1 means the opposite"),
                edit::invert_masks()},
         Button{"transpose", tr("Transpose"), {}, edit::change_masks({}, transposed)}});
    return controls;
  }

  [[nodiscard]] std::vector<Panel> panels(const Snapshot& snapshot) const override {
    const std::vector answers{Concealed::verdict, Concealed::mask};
    std::vector<Panel> all{{"mask", tr("Mask"), Panel::narrow, true, answers, true},
                           {"flow", tr("Does it leak?"), 430, true, answers},
                           {"findings", tr("Findings"), 280, true, answers}};
    if (snapshot.document().checked) {
      all[0].width = 330;
      all[1].is_usual = false;
      if (extent_of(snapshot).shows_content)
        all.insert(all.begin() + 1, {"content", tr("Content mask"), 330, false, answers, true});
      return all;
    }
    // The flow of a sound target must not pass for the verdict on a mask that leaks elsewhere.
    const auto leaks =
        find_leaks(snapshot.masks(), snapshot.leak_options(snapshot[setting::replaced_positions]));
    all[2].is_usual = !leaks.empty() && snapshot.row() &&
                      std::ranges::count(leaks, *snapshot.row(), &Leak::target) == 0;
    return all;
  }

 private:
  void draw_panel(Canvas& canvas, const Box& box, const std::string& id,
                  const ResultOf<CheckData>& result) const override {
    const Box room = canvas.card(box);
    if (id == "flow") return draw_flow(canvas, room, result);
    if (id == "findings") return draw_findings(canvas, room, result);
    Box grid = room;
    if (!canvas.is_slide) draw_mask_editor_legend(canvas, grid, result);
    draw_mask_editor(canvas, grid, result, id == "mask" ? Stream::query : Stream::content);
  }

  void draw_around_panels(Canvas& canvas, Box& room, const PanelIds& shown,
                          const ResultOf<CheckData>& result) const override {
    if (canvas.is_slide && (has_panel(shown, "mask") || has_panel(shown, "content")))
      draw_mask_editor_legend(canvas, room, result);
  }

  Task<CheckData> compute(const Snapshot& snapshot, Work& work) const override {
    CheckData data{checked_report(snapshot.document()), !snapshot.document().checked};
    const Reading& reading = data.report.reading;
    data.is_for_sentence = reading.parameters.length == snapshot.size() &&
                           (reading.layout.cache == 0 || reading.family->is_xlnet());
    add_overviews(data, snapshot);
    if (data.report.verdict != Verdict::unclear) choose_traced(data, snapshot);
    if (!data.traced) co_return data;
    const Tracer tracer(reading.layout, reading.masks, reading.depth);
    if (data.way) data.way_cells = tracer.cells_on(*data.way);
    data.steps = tracer.steps(reading.layout.streams == Streams::tied);
    const int target = data.traced->token;
    data.first_layers = tracer.first_layers(data.way ? data.way->token : target, most_flow_layers);
    if (data.is_run && snapshot.trace() && snapshot.why_no_experiment().empty() &&
        std::ranges::count(reading.parameters.replaced, target) == 0) {
      auto probing = probe_leak(snapshot.trace(), target, work);
      data.probe = co_await probing;
    }
    co_return data;
  }

  void draw(Canvas& canvas, Box box, const ResultOf<CheckData>& result) const override {
    const bool stacks = is_upright(box);
    const float gap = canvas.card_gap();
    // A long mask has its overview beside its cells.
    const bool has_two =
        shows_content_mask(result.data.report.reading) || !result.data.overviews.empty();
    const float editor_share = has_two ? 0.52F : 0.38F;
    const float beside_editor = box.width * (1 - editor_share) - gap;
    // In steps, so that the diagram keeps still while the words change.
    const float band =
        40 * std::ceil((findings_height(canvas, beside_editor - 40, result.data) + 24) / 40);
    Box editor;
    Box findings;
    if (result.data.report.verdict == Verdict::unclear) {
      // There is no way to follow until the reading is settled.
      editor =
          stacks ? box.take_top(box.height / 2, gap) : box.take_left(box.width * editor_share, gap);
      draw_editors(canvas, canvas.card(editor), result);
      return draw_findings(canvas, canvas.card(box), result);
    }
    if (stacks && box.height < 700 && !has_two) {
      findings = box.take_top(box.height * 0.5F, gap);
      editor = findings.take_left(box.width * 0.45F, gap);
    } else if (stacks) {
      findings = box.take_bottom(box.height * 0.26F, gap);
      editor = box.take_top(box.height * 0.5F, gap);
    } else if (canvas.is_export()) {
      findings = box.take_right(370, gap);
      editor = box.take_left(
          has_two ? 2 * (box.height - 40) : std::min(box.height - 10, box.width * 0.57F), gap);
    } else if (box.height - band >= 270) {
      editor = box.take_left(box.width * editor_share, gap);
      findings = box.take_top(band, gap);
    } else {
      findings = box.take_right(std::clamp(box.width * 0.28F, 300.0F, 460.0F), gap);
      editor = box.take_left(box.width * (has_two ? 0.64F : 0.43F), gap);
    }
    draw_editors(canvas, canvas.card(editor), result);
    draw_flow(canvas, canvas.card(box), result);
    draw_findings(canvas, canvas.card(findings), result);
  }
};

}  // namespace

const View& check_view() {
  static const CheckView view;
  return view;
}

Neighbourhood neighbourhood_in(const CheckData& data, bool is_content) {
  return neighbourhood_of(data.report.reading.masks.table(is_content), data.centre,
                          data.overviews.empty() ? longest_whole_mask : 7);
}

std::string checked_token_name(const ResultOf<CheckData>& result, int token) {
  if (result.data.is_for_sentence && token < result.size() && result.tokens()[token].id >= 0)
    return token_name(result.tokens()[token]);
  const Reading& reading = result.data.report.reading;
  if (result.data.is_run) return token_name(result.tokens()[token]);
  return reading.family->name == "parseq" && token == reading.parameters.length
             ? "EOS"
             : "x" + subscript(token + 1);
}

}  // namespace permlens
