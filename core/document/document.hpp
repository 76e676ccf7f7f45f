#pragma once

#include "core/base/shared.hpp"
#include "core/check/checked_mask.hpp"
#include "core/document/shared_settings.hpp"
#include "core/model/sentence.hpp"

namespace permlens {

/// A mask that stands in for an order.
struct CustomMask {
  Visibility visibility;
  std::vector<int> targets;
  Source source;

  bool operator==(const CustomMask&) const = default;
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
  SwitchedOff switched_off;
  /// How it is looked at. They never change the model's pass, and undo leaves them alone.
  Settings settings;
  /// A mask that the model cannot run with. Check shows it in place of the plan's masks.
  Shared<CheckedMask> checked;

  [[nodiscard]] int size() const { return sentence->size(); }
  [[nodiscard]] int target_count() const { return plan.predict.value_or(size()); }
  /// The places at the end of the order that are predicted in rounds: the blanks, or else the
  /// targets.
  [[nodiscard]] int predicted_count() const {
    return sentence->has_blanks() ? sentence->blank_count() : target_count();
  }
  [[nodiscard]] bool same_but_for_settings(const Document& other) const {
    return sentence == other.sentence && plan == other.plan && pinned == other.pinned &&
           empty_row == other.empty_row && switched_off == other.switched_off &&
           checked == other.checked;
  }
  /// Only what the model's pass depends on.
  [[nodiscard]] Document pass_inputs() const {
    return {sentence, plan, std::nullopt, empty_row, switched_off};
  }

  bool operator==(const Document&) const = default;
};

/// The plan's order, but with any blanks last.
Order order_in_effect(const Sentence& sentence, const Order& planned);
/// "3→2→4→1" for a title or a menu. It is empty if there is no order, or it is too long for those.
std::string short_order_text(const Document& document);
Masks masks_for(const Sentence& sentence, const Plan& plan);
Request request_for(const Document& document, std::shared_ptr<const Masks> masks);

}  // namespace permlens
