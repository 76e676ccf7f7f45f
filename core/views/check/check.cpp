#include "core/views/check/check.hpp"

#include <cmath>

#include "core/base/unicode.hpp"
#include "core/charts/wording.hpp"
#include "core/draw/layout.hpp"
#include "core/plm/tracer.hpp"

namespace permlens {
namespace {

/// The selected target's prediction; failing that, one with a fault.
void choose_traced(CheckData& data, const Snapshot& snapshot) {
  const std::vector<Loss>& losses = data.report.subject.layout.losses;
  const Analysis& analysis = data.report.analysis;
  if (losses.empty()) return;
  const std::vector<Leak>& faults = analysis.leaks.empty() ? analysis.trespasses : analysis.leaks;
  int token =
      data.is_for_sentence ? snapshot.row().value_or(no_token) : snapshot[setting::traced] - 1;
  if (std::ranges::count(losses, token, &Loss::token) == 0) {
    // A decoder's last prediction is of a token that no slot holds, which has no way to show.
    const auto& slots = data.report.subject.layout.slots;
    std::vector<int> tokens = data.report.targets();
    if (tokens.size() > 1 && std::ranges::count(slots, tokens.back(), &Slot::token) == 0)
      tokens.pop_back();
    token = faults.empty() ? tokens.back() : faults[0].target;
  }
  data.traced = *std::ranges::find(losses, token, &Loss::token);
  for (const auto* ways : {&analysis.trespasses, &analysis.leaks}) {
    const auto way = std::ranges::find(*ways, token, &Leak::target);
    if (way == ways->end()) continue;
    data.way = *way;
    data.traced = {way->path[0], token};
  }
}

std::vector<int> arrivals_of(const Subject& subject, int token) {
  const std::vector<Slot>& slots = subject.layout.slots;
  std::vector<int> arrivals(slots.size(), INT_MAX);
  std::vector<int> queue;
  for (int slot = 0; slot < count_of(slots); ++slot) {
    if (slots[slot].token == token) arrivals[queue.emplace_back(slot)] = 0;
  }
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const int source = queue[next];
    for (int reader = 0; reader < count_of(slots); ++reader) {
      if (arrivals[reader] == INT_MAX && slot_reads(subject, reader, source))
        arrivals[queue.emplace_back(reader)] = arrivals[source] + 1;
    }
  }
  return arrivals;
}

/// Nothing where the options do not fit, which the figure's obstacle says.
std::optional<Subject> subject_if_any(const Snapshot& snapshot) {
  try {
    return checked_subject(snapshot);
  } catch (const Error&) {
    return std::nullopt;
  }
}

void draw_editors(Canvas& canvas, Box room, const ResultOf<CheckData>& result) {
  const Subject& subject = result.data.report.subject;
  if (result.document().checks_slots() && !canvas.has_controls)
    canvas.title(room.take_top(28, 4), subject.family->title, canvas.heading());
  draw_mask_editor_legend(canvas, room, result);
  if (!shows_content_mask(subject)) return draw_mask_editor(canvas, room, result, Stream::query);
  const float query_share = (as_float(subject.reads.mask.rows()) + 4) /
                            as_float(subject.reads.mask.rows() + subject.reads.mask.columns() + 8);
  draw_mask_editor(canvas,
                   room.width > room.height * 0.9F ? room.take_left(room.width / 2 - 6, 12)
                                                   : room.take_top(room.height * query_share, 4),
                   result, Stream::query);
  draw_mask_editor(canvas, room, result, Stream::content);
}

class CheckView final : public ViewOf<CheckData> {
 public:
  CheckView()
      : ViewOf({.title = tr("Check"),
                .figures = {"flow"},
                .settings = {&setting::replaced_positions, &setting::traced}}) {}

  [[nodiscard]] Needs needs(const Snapshot& snapshot) const override {
    return snapshot.document().checks_slots() ? Needs::masks_only : Needs::masks_first;
  }

  [[nodiscard]] bool shows_order(const Snapshot& snapshot) const override {
    return !snapshot.document().checks_slots();
  }

  [[nodiscard]] Message obstacle(const Snapshot& snapshot) const override {
    if (!snapshot.document().checks_slots())
      return snapshot.has_order() ? Message() : snapshot.why_no_order();
    try {
      checked_subject(snapshot);
    } catch (const Error& error) {
      return error.message();
    }
    return {};
  }

  [[nodiscard]] Point natural_size(const Snapshot& snapshot) const override {
    const auto subject =
        snapshot.document().checks_slots() ? subject_if_any(snapshot) : std::nullopt;
    const int columns = subject ? subject->reads.mask.columns() + 3 : snapshot.size();
    const float grid = std::clamp(as_float(columns) * 36, 420.0F, 760.0F);
    return {(subject && shows_content_mask(*subject) ? 2 : 1) * grid + 1000, grid + 40};
  }

  [[nodiscard]] Controls controls(const Snapshot& snapshot) const override {
    Controls controls{.beside_tabs = {std::string("mask tools")}, .bar = "mask family"};
    const bool has_slots = snapshot.document().checks_slots();
    if (!has_slots && !snapshot.has_order()) return controls;
    const auto all_but_itself = [](const Visibility& mask) {
      return Visibility::from(mask.size(), std::not_equal_to<>());
    };
    const auto transposed = [](const Reads& reads) {
      if (!reads.mask.is_square()) fail("Only a square mask can be transposed.");
      return Reads{reads.mask.transposed(), reads.content};
    };
    controls.beside_tabs.insert(
        controls.beside_tabs.begin(),
        {Button{"diagonal only", tr("Diagonal only"),
                tr("The tempting mask in which each token sees all but itself"),
                edit::change_mask(all_but_itself), false, !has_slots},
         Button{"invert", tr("Invert"), tr("For a mask in which 1 means the opposite"),
                edit::change_reads(&Reads::inverted)},
         Button{"transpose", tr("Transpose"), {}, edit::change_reads(transposed)}});
    return controls;
  }

  [[nodiscard]] std::vector<Panel> panels(const Snapshot& snapshot) const override {
    const std::vector answers{Concealed::verdict, Concealed::mask};
    std::vector<Panel> all{{"mask", tr("Mask"), Panel::narrow, true, answers, true},
                           {"flow", tr("Does it leak?"), 430, true, answers},
                           {"findings", tr("Findings"), 280, true, answers}};
    if (snapshot.document().checks_slots()) {
      all[0].width = 330;
      all[1].is_usual = false;
      if (const auto subject = subject_if_any(snapshot); subject && shows_content_mask(*subject))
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
    CheckData data{examine(checked_subject(snapshot))};
    const Subject& subject = data.report.subject;
    data.is_for_sentence = subject.parameters.length == snapshot.size();
    choose_traced(data, snapshot);
    if (!data.traced) co_return data;
    if (data.way && !data.report.look_alike)
      data.way_cells = Tracer(subject.layout, subject.reads, subject.depth).cells_on(*data.way);
    const int target = data.traced->token;
    data.arrivals = arrivals_of(subject, data.way ? data.way->token : target);
    if (!snapshot.document().checks_slots() && snapshot.trace() &&
        snapshot.why_no_experiment().empty() &&
        std::ranges::count(subject.parameters.replaced, target) == 0) {
      auto probing = probe_leak(snapshot.trace(), target, work);
      data.probe = co_await probing;
    }
    co_return data;
  }

  void draw(Canvas& canvas, Box box, const ResultOf<CheckData>& result) const override {
    const bool stacks = is_upright(box);
    const float gap = canvas.card_gap();
    const bool has_two = shows_content_mask(result.data.report.subject);
    const float editor_share = has_two ? 0.52F : 0.38F;
    const float beside_editor = box.width * (1 - editor_share) - gap;
    // In steps, so that the diagram keeps still while the words change.
    const float band =
        40 * std::ceil((findings_height(canvas, beside_editor - 40, result.data) + 24) / 40);
    Box editor;
    Box findings;
    if (result.data.report.look_alike) {
      // There is no way to follow until the family is known.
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

bool slot_reads(const Subject& subject, int reader, int source) {
  const Streams streams = subject.layout.streams;
  if (streams == Streams::tied && reader == source) return true;
  if (streams == Streams::two && !subject.reads.content) return false;
  const Visibility& mask =
      streams == Streams::two ? subject.reads.content.value() : subject.reads.mask;
  const int row = reader - (mask.columns() - mask.rows());
  if (row < 0) return false;
  return mask.sees(row, source) ||
         (subject.depth.empty_row == EmptyRow::uniform && streams != Streams::tied &&
          std::ranges::find(mask.row(row), 1) == mask.row(row).end());
}

std::string checked_token_name(const ResultOf<CheckData>& result, int token) {
  if (result.data.is_for_sentence && token < result.size() && result.tokens()[token].id >= 0)
    return token_name(result.tokens()[token]);
  const Subject& subject = result.data.report.subject;
  if (!result.document().checks_slots()) return token_name(result.tokens()[token]);
  return subject.family->has_end_symbol && token == subject.parameters.length
             ? "EOS"
             : "x" + subscript(token + 1);
}

}  // namespace permlens
