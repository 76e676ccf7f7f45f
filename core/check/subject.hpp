#pragma once

#include "core/check/checked_mask.hpp"
#include "core/check/family.hpp"
#include "core/plm/leaks.hpp"

namespace permlens {

/// The mask laid out in its family's slots.
struct Subject {
  const Family* family = nullptr;
  Door door = Door::command_line;
  CheckOptions options;
  Reading reading;
  Parameters parameters;  // the options', and guesses for the rest
  SlotLayout layout;
  Reads reads;
  std::optional<Reads> right;  // the sound mask that is nearest
  Depth depth;
  std::vector<Message> assumptions;  // beyond the reading's
  bool is_example = false;
  bool is_pasted = true;  // so that `reading` says something

  // What a window knows besides.
  std::optional<Order> order_on_screen;
  bool has_memory = false;  // though the mask has no columns for it

  /// How Python's advice assigns to a cell.
  struct ArrayForm {
    Notation notation = Notation::numbers;
    Ones ones = Ones::hidden;
    std::string batch_index;  // such as "1, 0, "
  };
  ArrayForm mask_form, content_form;

  /// Whether `right` is the mask that was meant, and no guess.
  [[nodiscard]] bool knows_meant() const;
};

/// Throws if the options do not fit the family or the mask.
Subject subject_of(const CheckedMask& mask, Door door);

/// The family's sound mask for `text`, or its typical mistake. The options override `text`.
Subject example_of(const CheckedMask& example, Parameters text, Door door);

/// XLNet's masks as a document has them. `reading` is null unless they were pasted.
Subject xlnet_subject(const Masks& masks, const LeakOptions& options, const Reading* reading);

/// The options with which the subject's mask is checked as the same thing again.
CheckOptions settled_options(const Subject& subject);

/// What a family makes of a mask of this shape before any option, or nothing if it has none such.
std::optional<Parameters> parameters_for(const Family& family, const Reads& reads);

/// If the family was only assumed, the same mask as another family's that it closely resembles.
std::optional<CheckedMask> look_alike(const Subject& subject, bool has_fault);

}  // namespace permlens
