#pragma once

#include <variant>

#include "core/document/sentence.hpp"
#include "core/document/view.hpp"

namespace permlens {

/// A mask that stands in for an order.
struct CustomMask {
  Visibility visibility;
  std::vector<int> targets;

  bool operator==(const CustomMask&) const = default;
};

/// A large part that never changes, shared between copies of a document but compared by value.
template <typename Value>
struct Shared : std::shared_ptr<const Value> {
  using std::shared_ptr<const Value>::operator=;
  bool operator==(const Shared& other) const {
    return this->get() == other.get() ||
           (this->get() != nullptr && other.get() != nullptr && **this == *other);
  }
};

/// What decides the masks.
struct Plan {
  Order order;
  std::optional<int> predict;  // how many of the last steps are targets; unset is all
  Recipe recipe = Recipe::paper;
  Shared<CustomMask> custom;

  bool operator==(const Plan&) const = default;
};

/// The whole state, as a plain value.
struct Document {
  Shared<Sentence> sentence{std::make_shared<const Sentence>()};
  Plan plan;
  std::optional<Plan> pinned;  // order A, to compare with
  EmptyRow empty_row = EmptyRow::zero;
  View view;

  [[nodiscard]] int size() const { return sentence->size(); }
  [[nodiscard]] int target_count() const { return plan.predict.value_or(size()); }

  bool operator==(const Document&) const = default;
};

Masks masks_for(const Sentence& sentence, const Plan& plan);
Request request_for(const Document& document, std::shared_ptr<const Masks> masks);

namespace action {
/// Keeps the order while it fits, and otherwise starts from left to right.
struct SetSentence {
  std::shared_ptr<const Sentence> sentence;
};
struct SetOrder {
  Order order;
};
struct SetPredict {
  int count;
};
struct SetRecipe {
  Recipe recipe;
};
struct SetEmptyRow {
  EmptyRow policy;
};
/// Nothing returns to the order.
struct SetMask {
  std::optional<CustomMask> mask;
};
struct PinPlan {};
struct SetView {
  View view;
};
struct Replace {
  Document document;
};
}  // namespace action

using Action = std::variant<action::SetSentence, action::SetOrder, action::SetPredict,
                            action::SetRecipe, action::SetEmptyRow, action::SetMask,
                            action::PinPlan, action::SetView, action::Replace>;

/// The only way in which a document changes. Throws if the action does not fit it.
Document applied(Document document, const Action& action);

}  // namespace permlens
