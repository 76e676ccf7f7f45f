#include "core/figures/compare.hpp"
#include "core/figures/wording.hpp"

namespace permlens {
namespace {

using Kind = Scheme::Kind;

/// Chips for as many tokens around the selected one as fit into half of `row`. Takes their room.
void draw_target_choice(Canvas& canvas, Box& row, const Snapshot& snapshot,
                        const std::vector<int>& targets) {
  constexpr float gap = 5;
  constexpr float dots_width = 18;
  row.take_left(canvas.text(row, "Targets", canvas.strong()), 12);
  const Style style = canvas.label().sized(14).centred();
  const auto width_of = [&](int position) {
    return std::min(text_width(snapshot.tokens()[position].label, style) + 18, 120.0F);
  };
  int first = snapshot.focus();
  int end = first + 1;
  float spare = row.width / 2 - width_of(first) - 2 * dots_width;
  while (first > 0 || end < snapshot.size()) {
    const bool goes_left = first > 0 && (end == snapshot.size() || (end - first) % 2 == 0);
    spare -= width_of(goes_left ? first - 1 : end) + gap;
    if (spare < 0) break;
    goes_left ? --first : ++end;
  }
  const auto draw_dots = [&](int next) {
    const Box box = row.take_left(dots_width, gap);
    canvas.text(box, "…", style);
    canvas.explain(box, "More tokens", select_row(snapshot.view(), next));
  };
  if (first > 0) draw_dots(first - 1);
  for (int position = first; position < end; ++position) {
    const bool is_target = std::ranges::count(targets, position) > 0;
    const Box chip = row.take_left(width_of(position), gap);
    canvas.panel(chip, is_target ? canvas.theme.query : canvas.theme.card,
                 is_target ? Color{} : canvas.theme.line, 8);
    canvas.text(chip.inset(4, 0), snapshot.tokens()[position].label,
                style.with(is_target ? canvas.theme.card : canvas.theme.ink));
    canvas.control(
        fmt::format("target {}", position + 1), chip,
        is_target ? "Make it context" : "Make it a target",
        view_with(snapshot.view(), [&](View& view) {
          view.compared_targets = targets;
          if (std::erase(view.compared_targets, position) == 0 || view.compared_targets.empty())
            view.compared_targets.push_back(position);
        }));
  }
  if (end < snapshot.size()) draw_dots(end);
}

std::string dependency_text(const Snapshot& snapshot, const Details& details) {
  const std::vector<int>& targets = details.schemes[static_cast<int>(Kind::xlnet)].masks.targets();
  if (targets.size() < 2) return "Choose two targets to see the dependency that BERT drops.";
  const std::string last = quoted_token(snapshot.tokens(), targets.back());
  const std::string others = token_list(snapshot.tokens(), {targets.begin(), targets.end() - 1}, 3);
  const bool has_unknown = std::ranges::any_of(
      targets, [&](int target) { return snapshot.tokens()[target].kind == Token::Kind::unknown; });
  if (!details.chained || has_unknown)
    return fmt::format("XLNet predicts {} with {} in view. BERT drops that dependency.", last,
                       others);
  const auto chance = [&](const Trace& trace) {
    return std::exp(trace.prediction(targets.back())->log_prob);
  };
  const float with = chance(*details.chained);
  const float without = chance(*details.independent);
  return fmt::format("This XLNet gives {} {} with {} in view, and {} without: {}.", last,
                     percent(with), others, percent(without),
                     percent(with) != percent(without) && (with > 2 * without || without > 2 * with)
                         ? "the dependency that BERT drops"
                         : "here BERT’s independence costs little");
}

}  // namespace

void draw_compared_targets(Canvas& canvas, Box row, const Snapshot& snapshot,
                           const Details& details) {
  draw_target_choice(canvas, row, snapshot,
                     details.schemes[static_cast<int>(Kind::xlnet)].masks.targets());
  const std::string dependency = dependency_text(snapshot, details);
  canvas.text(row, dependency,
              canvas.body()
                  .with(canvas.theme.ink)
                  .sized(text_width(dependency, canvas.body()) > row.width ? 12.5F : 14.5F)
                  .right());
}

}  // namespace permlens
