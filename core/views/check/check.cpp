#include "core/views/check/check.hpp"

#include "core/base/unicode.hpp"
#include "core/charts/wording.hpp"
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

class CheckView final : public ViewOf<CheckData> {
 public:
  CheckView()
      : ViewOf({.title = tr("Check"),
                .figures = {"flow"},
                .settings = {&setting::replaced_positions, &setting::traced, &setting::shown_cell},
                .takes_given_attention = true}) {}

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

  [[nodiscard]] ViewControls controls(const Snapshot& snapshot) const override {
    const bool is_run = !snapshot.document().checked;
    if (is_run && !snapshot.has_order()) return {};
    const auto all_but_itself = [](const Visibility& mask) {
      return Visibility(mask.size(), true).with_diagonal(false);
    };
    const auto transposed = [](const StreamMasks& reads) {
      if (!reads.mask.is_square()) fail("Only a square mask can be transposed.");
      return StreamMasks{reads.mask.transposed(), reads.content};
    };
    return {{{.id = "diagonal only",
              .label = tr("Diagonal only"),
              .hint = tr("The tempting mask in which each token sees all but itself"),
              .is_enabled = is_run,
              .edit = edit::change_mask(all_but_itself)},
             {.id = "invert",
              .label = tr("Invert"),
              .hint = tr("For a mask in which 1 means the opposite"),
              .edit = edit::invert_masks()},
             {.id = "transpose",
              .label = tr("Transpose"),
              .edit = edit::change_masks({}, transposed)}}};
  }

  [[nodiscard]] Panels panels(const Snapshot& snapshot) const override {
    const std::vector answers{Concealed::verdict, Concealed::mask};
    const bool is_run = !snapshot.document().checked;
    const auto [columns, shows_content] = extent_of(snapshot);
    const float side = std::clamp(as_float(columns + (is_run ? 0 : 3)) * 36, 440.0F, 760.0F);
    Panel mask{.id = "mask",
               .label = shows_content ? tr("Query mask") : tr("Mask"),
               .card = from_result(mask_card, Stream::query),
               .least = {is_run ? Panel::narrow.x : 270, 224},
               .natural = {side, side + 50},
               .answers = answers,
               .conceals_itself = true};
    if (columns > longest_whole_mask) {
      // A long mask has its overview beside its cells.
      mask.least.x = 400;
      mask.natural = {900, 500};
      mask.stacked_height = 640;
    }
    Panels all{mask};
    if (shows_content) {
      Panel& content = all.emplace_back(mask);
      content.id = "content";
      content.label = tr("Content mask");
      content.card = from_result(mask_card, Stream::content);
      content.detail = Detail::extra;
    }
    // The flow of a sound target must not pass for the verdict on a mask that leaks elsewhere.
    const auto leaks =
        is_run ? find_leaks(snapshot.masks(),
                            snapshot.leak_options(snapshot[setting::replaced_positions]))
               : std::vector<Leak>();
    const bool needs_findings =
        !is_run || (!leaks.empty() && snapshot.row() &&
                    std::ranges::count(leaks, *snapshot.row(), &Leak::target) == 0);
    all.push_back({.id = "flow",
                   .label = tr("Does it leak?"),
                   .card = from_result(flow_card),
                   .place = Panel::Place::beside,
                   .least = {340, 224},
                   .natural = {600, 400},
                   .detail = is_run ? Detail::usual : Detail::extra,
                   .answers = answers});
    all.push_back({.id = "findings",
                   .label = tr("Findings"),
                   .card = from_result(findings_card),
                   .place = Panel::Place::words,
                   .least = {256, 224},
                   .natural = {360, 400},
                   .detail = needs_findings ? Detail::usual : Detail::extra,
                   .answers = answers});
    return all;
  }

 private:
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
  if (result.data.is_for_sentence && token < result.size() &&
      (result.tokens()[token].id >= 0 || result.is_given()))
    return token_name(result.tokens()[token]);
  const Reading& reading = result.data.report.reading;
  if (result.data.is_run) return token_name(result.tokens()[token]);
  return reading.family->name == "parseq" && token == reading.parameters.length
             ? "EOS"
             : "x" + subscript(token + 1);
}

}  // namespace permlens
