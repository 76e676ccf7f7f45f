#pragma once

#include "core/check/checked_mask.hpp"
#include "core/check/family.hpp"

namespace permlens {

/// One sequence's mask, understood in one way and laid out in its family's slots.
struct Reading {
  const Family* family = nullptr;
  Spelling spelling = Spelling::command_line;
  CheckOptions options;  // all that hold: the user's, the paste's and those chosen for this reading
  Source source;
  Parameters parameters;  // the options', and guesses for the rest
  SlotLayout layout;
  StreamMasks masks;
  std::optional<StreamMasks> sound;  // the expected mask, or else the nearest sound one
  Depth depth;
  int heads = 1;
  bool has_empty_row = false;  // in any head, of either stream
  bool is_example = false;
  bool has_expected = false;

  /// Names an option without which there is no verdict. The parameters then hold a stand-in.
  Message lack;
  CheckOptions suggestion;  // what the mask itself suggests for it

  /// Whether `sound` is the mask that was meant, and no guess.
  [[nodiscard]] bool knows_meant() const;
};

/// What 1 means in most code that has a mask of this family and name.
std::optional<Ones> usual_ones(const Family& family, const Source& source);

/// `chosen` decides what the mask leaves open. What it does not decide takes its likeliest value.
/// Throws if the options do not fit the family or the mask.
Reading reading_of(const CheckedMask& mask, int sequence, const CheckOptions& chosen,
                   Spelling spelling);

/// The family's sound mask for `text`, or its typical mistake. The options override `text`.
Reading example_of(const CheckedMask& example, Parameters text, Spelling spelling);

/// The mask that the options mean, for a model whose own mask cannot be seen. It has that shape,
/// and `said` has none. Throws if the options do not settle it.
Reading meant_reading(const CheckedMask& said, int rows, int columns);

/// The options with which the reading's mask is checked as the same thing again.
CheckOptions settled_options(const Reading& reading, Spelling spelling);
/// That mask by itself, with those options as a document spells them.
CheckedMask settled_mask(const Reading& reading);

}  // namespace permlens
