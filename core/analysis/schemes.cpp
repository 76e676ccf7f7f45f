#include "core/analysis/schemes.hpp"

#include <algorithm>

namespace permlens {

namespace {

/// The tokens as text again, for another model's tokenizer.
std::string spelled(const Tokens& tokens) {
  std::string text;
  for (const Token& token : tokens) {
    if (token.kind == Token::Kind::separator || token.kind == Token::Kind::space) continue;
    const std::size_t mark =
        token.label.starts_with("##") ? 2 : (token.label == "-" + token.piece ? 1 : 0);
    text += mark > 0 ? token.label.substr(mark) : (text.empty() ? "" : " ") + token.label;
  }
  return text;
}

}  // namespace

std::shared_ptr<const Snapshot> run_scheme(const Snapshot& snapshot, const Scheme& scheme,
                                           const Snapshot* earlier, Progress& progress) {
  const auto kind = static_cast<int>(scheme.kind);
  const Objective objective = kind < 2 ? std::array{Objective::next_token, Objective::masked}[kind]
                                       : Objective::permutation;
  const auto fits = [&](const LanguageModel& model) {
    return model.network && model.network->info().objective == objective &&
           (kind >= 2 || model.tokenizer);
  };
  const LanguageModel& model =
      kind < 2 && fits(snapshot.compared[kind]) ? snapshot.compared[kind] : snapshot.model;
  if (!fits(model) || !snapshot.document.sentence->has_ids()) return nullptr;

  Document document = snapshot.document;
  if (kind < 2) {
    const Input& input = document.sentence->input;
    const bool takes_text = scheme.kind == Scheme::Kind::decoder && input.kind == Input::Kind::text;
    document = applied(
        {}, action::SetSentence{read_sentence(
                model, {Input::Kind::text, takes_text ? input.text : spelled(scheme.inputs)})});
    if (document.size() == 0) return nullptr;
  }
  document.view = {.figure = FigureKind::attention,
                   .layer = snapshot.view().layer,
                   .head = snapshot.view().head};
  auto real = std::make_shared<Snapshot>(snapshot_of(document, model));
  if (kind >= 2) real->masks = std::make_shared<Masks>(scheme.masks);
  real->trace = model.network->run(request_for(document, real->masks),
                                   earlier != nullptr ? earlier->trace.get() : nullptr, progress);
  return real;
}

std::vector<int> compared_targets(const Snapshot& snapshot) {
  const Plan& plan = snapshot.document.plan;
  const std::vector<int>& chosen = snapshot.view().compared_targets;
  std::vector<int> targets = plan.order.positions();
  if (!chosen.empty()) {
    std::erase_if(targets, [&](int position) { return std::ranges::count(chosen, position) == 0; });
  } else {
    const auto is_separator = [&](int position) {
      return snapshot.tokens()[position].kind == Token::Kind::separator;
    };
    if (!std::ranges::all_of(targets, is_separator)) std::erase_if(targets, is_separator);
    const int count = plan.predict.value_or(std::clamp(snapshot.size() - 1, 1, 2));
    targets.erase(targets.begin(), targets.end() - std::min(count, count_of(targets)));
  }
  return targets;
}

std::vector<Scheme> make_schemes(const Snapshot& snapshot) {
  using Kind = Scheme::Kind;
  const int size = snapshot.size();
  const std::vector<int> targets = compared_targets(snapshot);
  std::vector<int> steps = snapshot.document.plan.order.positions();
  std::erase_if(steps, [&](int position) { return std::ranges::count(targets, position) > 0; });
  steps.insert(steps.end(), targets.begin(), targets.end());

  std::vector<Scheme> schemes;
  const auto add = [&](Kind kind, Masks masks) -> Scheme& {
    Scheme scheme{
        kind, snapshot.tokens(), {}, std::vector<std::optional<int>>(size), std::move(masks), {},
        {}};
    scheme.visibility = scheme.masks.visibility();
    const int shift = kind == Kind::decoder ? 1 : 0;
    for (const int target : scheme.masks.targets()) scheme.predicts[target - shift] = target;
    // A row that predicts no token of its own is a content row, which sees itself.
    for (int position = 0; position < size; ++position) {
      if (scheme.predicts[position] != position) scheme.visibility.set(position, position, true);
    }
    return schemes.emplace_back(std::move(scheme));
  };
  add(Kind::decoder, Masks(Order::left_to_right(size), size - 1, Recipe::paper));
  Scheme& bert = add(Kind::bert, Masks(Visibility(size, true), targets));
  bert.replaced = targets;
  for (const int target : targets)
    bert.inputs[target] = {-1, "[MASK]", "[MASK]", Token::Kind::mask};
  add(Kind::xlnet, Masks(Order(steps), count_of(targets), snapshot.document.plan.recipe));
  add(Kind::fine_tuning, Masks(Visibility(size, true), {}));
  add(Kind::diagonal,
      Masks(Visibility::from(size, [](int row, int column) { return row != column; }), targets));
  for (Scheme& scheme : schemes)
    scheme.leaks = find_leaks(scheme.masks, {snapshot.document.empty_row, scheme.replaced});
  return schemes;
}

Masks with_independent_targets(const Masks& masks) {
  return {Visibility::from(masks.size(),
                           [&](int row, int column) {
                             return masks.visibility().sees(row, column) &&
                                    !masks.is_target(column);
                           }),
          masks.targets()};
}

}  // namespace permlens
