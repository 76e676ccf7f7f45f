#include "core/charts/wording.hpp"
#include "core/views/compare/compare.hpp"

namespace permlens {
namespace {

/// Chips for as many tokens around the selected one as fit into `width`. Takes their room.
void draw_target_choice(Canvas& canvas, Box& row, float width,
                        const ResultOf<CompareData>& result) {
  const std::vector<int>& targets = result.data.targets;
  constexpr float gap = 5;
  constexpr float dots_width = 18;

  const Style style = canvas.label().sized(14).centred();
  const auto width_of = [&](int position) {
    return std::min(canvas.width_of(result.data.words[position].label, style) + 18, 120.0F);
  };
  int first = result.focus();
  int end = first + 1;
  float spare = width - width_of(first) - 2 * dots_width;
  while (first > 0 || end < result.size()) {
    const bool goes_left = first > 0 && (end == result.size() || (end - first) % 2 == 0);
    spare -= width_of(goes_left ? first - 1 : end) + gap;
    if (spare < 0) break;
    goes_left ? --first : ++end;
  }
  const auto draw_dots = [&](int next) {
    const Box box = row.take_left(dots_width, gap);
    canvas.text(box, verbatim("…"), style);
    canvas.explain(box, tr("More tokens"), edit::select_row(next));
  };
  if (first > 0) draw_dots(first - 1);
  for (int position = first; position < end; ++position) {
    const bool is_target = std::ranges::count(targets, position) > 0;
    const Box chip = row.take_left(width_of(position), gap);
    canvas.plate(chip, is_target ? canvas.theme.query : canvas.theme.card,
                 is_target ? Color{} : canvas.theme.line, 8);
    canvas.text(chip.inset(4, 0), result.data.words[position].label,
                style.with(is_target ? canvas.theme.card : canvas.theme.ink));
    std::vector<int> toggled = targets;
    if (std::erase(toggled, position) == 0 || toggled.empty()) toggled.push_back(position);
    canvas.pressable("target " + std::to_string(position + 1), chip,
                     result.data.words[position].label,
                     !is_target           ? tr("Make it a target")
                     : targets.size() > 1 ? tr("Make it context")
                                          : tr("One target has to stay. Choose another first"),
                     choose_targets(toggled));
  }
  if (end < result.size()) draw_dots(end);
}

/// For targets that came from a file or an option, and are not the order's last steps.
void offer_agreement(Canvas& canvas, Box& row, const ResultOf<CompareData>& result) {
  if (!canvas.has_controls || result.document().plan.custom ||
      !departs_from_order(result.document()))
    return;
  const Message label = tr("Put them last");
  const Style style = canvas.label().sized(13).centred();
  const Box button = row.take_left(canvas.width_of(label, style) + 24, 8);
  canvas.plate(button, canvas.theme.well, canvas.theme.line, 8);
  canvas.text(button, label, style);
  canvas.pressable("targets last", button, label,
                   tr("Change the order above to the one that XLNet’s card uses"),
                   choose_targets(result.data.targets));
}

}  // namespace

Message dependency_text(const CompareData& data) {
  const std::vector<int>& targets = data.scheme(Scheme::Kind::xlnet).masks.targets();
  if (targets.size() < 2) return tr("Choose two targets to see the dependency that BERT drops.");
  const Message last = quoted_token(data.words, targets.back());
  const Message others = token_list(data.words, {targets.begin(), targets.end() - 1}, 3);
  const bool has_unknown = std::ranges::any_of(
      targets, [&](int target) { return data.words[target].kind == Token::Kind::unknown; });
  if (!data.chances || has_unknown)
    return tr("XLNet predicts {token} with {others} in view. BERT drops that dependency.",
              {{"token", last}, {"others", others}});
  const auto [with, without] = *data.chances;
  if (percent(with) != percent(without) && (with > 2 * without || without > 2 * with)) {
    return tr(
        "This XLNet gives {token} {with} with {others} in view, and {without} without: the "
        "dependency that BERT drops.",
        {{"token", last},
         {"with", percent(with)},
         {"others", others},
         {"without", percent(without)}});
  }
  return tr(
      "This XLNet gives {token} {with} with {others} in view, and {without} without: here BERT’s "
      "independence costs little.",
      {{"token", last},
       {"with", percent(with)},
       {"others", others},
       {"without", percent(without)}});
}

void draw_compared_targets(Canvas& canvas, Box row, const ResultOf<CompareData>& result) {
  const Box below = row.height > 60 ? row.take_bottom(row.height - 32) : Box{};
  row.take_left(canvas.text(row, tr("Targets"), canvas.strong()), 12);
  draw_target_choice(
      canvas, row, below.is_empty() && !canvas.is_slide ? row.width / 2 : row.width - 120, result);
  offer_agreement(canvas, row, result);
  if (canvas.is_slide) return;
  const Message dependency = dependency_text(result.data);
  Box room = below.is_empty() ? row : below;
  Style style = canvas.fitted(dependency, canvas.body().with(canvas.theme.ink), room.width, 12);
  if (below.is_empty()) style = style.right();
  room = Box::around(
      room.centre(), room.width,
      std::min(canvas.height_of(dependency, style, room.width), 2 * style.line_height()));
  canvas.paragraph(room, dependency, style);
}

}  // namespace permlens
