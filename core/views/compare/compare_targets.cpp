#include "core/charts/wording.hpp"
#include "core/views/compare/compare.hpp"

namespace permlens {
namespace {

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

/// Why the cards have fewer targets than the order above them, or nothing.
Message fewer_targets_text(const Snapshot& snapshot) {
  const int count = count_of(compared_targets(snapshot.document()));
  if (!snapshot.has_order() || !snapshot[setting::compared_targets].empty() ||
      count_of(snapshot.masks().targets()) < snapshot.size() || count == snapshot.size())
    return {};
  return tr_plural(
      "BERT needs some context, so here only the order’s last token is a target.",
      "BERT needs some context, so here only the order’s last {count} tokens are targets.", count);
}

}  // namespace

Card dependency_card(const Canvas& /*canvas*/, const ResultOf<CompareData>& result) {
  return {.draw = [&result](Canvas& canvas, Box& room) {
    canvas.prose(room, sentences({fewer_targets_text(result), dependency_text(result.data)}),
                 canvas.body().with(canvas.theme.ink));
  }};
}

Controls target_chips(const Snapshot& snapshot) {
  constexpr int most_chips = 10;
  const Tokens words = whole_text(snapshot.sentence());
  const std::vector<int> targets = compared_targets(snapshot.document());
  const int count = std::min(snapshot.size(), most_chips);
  const int first = std::clamp(snapshot.focus() - count / 2, 0, snapshot.size() - count);
  const auto more = [](const char* id, int next) {
    return Control{.id = id,
                   .label = verbatim("…"),
                   .hint = tr("More tokens"),
                   .edit = edit::select_row(next),
                   .name = tr("More tokens")};
  };
  Controls chips{{.id = "targets label", .label = tr("Targets"), .role = Role::label}};
  if (first > 0) chips.push_back(more("earlier targets", first - 1));
  for (int position = first; position < first + count; ++position) {
    std::vector<int> toggled = targets;
    const bool is_target = std::erase(toggled, position) > 0;
    const Message unchoose = toggled.empty() ? tr("One target has to stay. Choose another first")
                                             : tr("Make it context");
    if (!is_target || toggled.empty()) toggled.push_back(position);
    chips.push_back({.id = "target " + std::to_string(position + 1),
                     .label = excerpt(words[position].label),
                     .hint = is_target ? unchoose : tr("Make it a target"),
                     .is_on = is_target,
                     .role = Role::chip,
                     .edit = choose_targets(toggled)});
  }
  if (first + count < snapshot.size()) chips.push_back(more("later targets", first + count));
  // Targets from a file or an option may not be the order's last steps.
  if (!snapshot.document().plan.custom && departs_from_order(snapshot.document()))
    chips.push_back({.id = "targets last",
                     .label = tr("Put them last"),
                     .hint = tr("Change the order above to the one that XLNet’s card uses"),
                     .edit = choose_targets(targets)});
  return chips;
}

}  // namespace permlens
