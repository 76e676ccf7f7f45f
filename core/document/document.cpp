#include "core/document/document.hpp"

#include <algorithm>

#include "core/plm/mask_reader.hpp"

namespace permlens {
namespace {

void require_order(const Document& document) {
  if (!document.sentence->has_order()) throw Error(why_no_order(document.sentence->objective));
}

void change(Document& document, const action::SetSentence& set) {
  if (set.sentence->size() != document.size() ||
      set.sentence->objective != document.sentence->objective) {
    document.plan = {
        Order::left_to_right(set.sentence->size()), std::nullopt, document.plan.recipe, {}};
    document.pinned.reset();
    document.view.viewport = {};
    document.view.row.reset();
    document.view.compared_targets.clear();
    document.view.replaced.clear();
  }
  document.sentence = set.sentence;
}

void change(Document& document, const action::SetOrder& set) {
  if (set.order != document.plan.order) require_order(document);
  if (set.order.size() != document.size()) {
    fail("The order has {} but the input has {}.", counted(set.order.size(), "step"),
         counted(document.size(), "token"));
  }
  document.plan.order = set.order;
  document.plan.custom.reset();
}

void change(Document& document, const action::SetPredict& set) {
  require_order(document);
  if (set.count < 1 || set.count > document.size()) {
    fail("Cannot predict the last {} of {}. Give a number from 1 to {}.", set.count,
         counted(document.size(), "token"), document.size());
  }
  document.plan.predict = set.count < document.size() ? std::optional(set.count) : std::nullopt;
}

void change(Document& document, const action::SetRecipe& set) { document.plan.recipe = set.recipe; }
void change(Document& document, const action::SetEmptyRow& set) { document.empty_row = set.policy; }
void change(Document& document, const action::PinPlan& /*pin*/) {
  require_order(document);
  document.pinned = document.plan;
}
void change(Document& document, const action::SetView& set) { document.view = set.view; }
void change(Document& document, const action::Replace& set) { document = set.document; }

void change(Document& document, const action::SetMask& set) {
  document.plan.custom.reset();
  if (!set.mask) return;
  require_order(document);
  check_mask_size(set.mask->visibility, document.size());
  document.plan.custom = std::make_shared<const CustomMask>(*set.mask);
  masks_for(*document.sentence, document.plan);  // checks the targets
}

void drop_stale_selection(Document& document) {
  View& view = document.view;
  for (std::vector<int>* positions : {&view.compared_targets, &view.replaced}) {
    std::erase_if(*positions,
                  [&](int position) { return position < 0 || position >= document.size(); });
  }
  if (view.row && (*view.row < 0 || *view.row >= document.size())) view.row.reset();
  if (view.column && (!view.row || *view.column < -count_of(document.sentence->memory) ||
                      *view.column >= document.size()))
    view.column.reset();
}

}  // namespace

Masks masks_for(const Sentence& sentence, const Plan& plan) {
  if (sentence.objective == Objective::next_token)
    return {Order::left_to_right(sentence.size()), sentence.size() - 1, Recipe::paper};
  if (sentence.objective == Objective::masked) {
    std::vector<int> targets = Order::left_to_right(sentence.size()).positions();
    std::erase_if(
        targets, [&](int position) { return sentence.tokens[position].kind != Token::Kind::mask; });
    return {Visibility::from(sentence.size(), [](int row, int column) { return row != column; }),
            targets};
  }
  if (plan.custom) return {plan.custom->visibility, plan.custom->targets};
  std::vector<int> separators;
  for (int position = 0; position < sentence.size(); ++position) {
    if (sentence.tokens[position].kind == Token::Kind::separator) separators.push_back(position);
  }
  return {plan.order, plan.predict.value_or(sentence.size()), plan.recipe, separators};
}

Request request_for(const Document& document, std::shared_ptr<const Masks> masks) {
  const Sentence& sentence = *document.sentence;
  return {ids_of(sentence.tokens), sentence.segments, ids_of(sentence.memory), std::move(masks),
          document.empty_row};
}

Document applied(Document document, const Action& action) {
  std::visit([&](const auto& which) { change(document, which); }, action);
  drop_stale_selection(document);
  return document;
}

}  // namespace permlens
