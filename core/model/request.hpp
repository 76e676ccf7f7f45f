#pragma once

#include <memory>
#include <vector>

#include "core/model/switched_off.hpp"
#include "core/plm/masks.hpp"

namespace permlens {

/// What a model was trained to do: XLNet's objective, BERT's or GPT-2's. Of attention that was only
/// `given`, it is not known.
enum class Objective { permutation, masked, next_token, given };
template <>
inline constexpr std::array<std::string_view, 4> names_of<Objective>{"permutation", "masked",
                                                                     "next-token", "given"};

/// Everything that changes a model's numbers, and nothing else.
struct Request {
  std::vector<int> ids;
  std::vector<int> segments;  // empty: no segment term
  std::vector<int> memory;    // ids of earlier text
  std::shared_ptr<const Masks> masks;
  EmptyRow empty_row = EmptyRow::zero;
  SwitchedOff switched_off;
  std::vector<int> placeholders;  // positions whose id is no answer, so that it has no probability

  /// Content rows that reach no prediction are then left out, so the trace is not one to show.
  bool is_for_predictions_only = false;

  /// Whether rows that see the same tokens give the same numbers under both.
  [[nodiscard]] bool has_same_conditions(const Request& other) const {
    return ids.size() == other.ids.size() && segments == other.segments && memory == other.memory &&
           empty_row == other.empty_row && switched_off == other.switched_off;
  }
  bool operator==(const Request& other) const {
    return has_same_conditions(other) && ids == other.ids && placeholders == other.placeholders &&
           is_for_predictions_only == other.is_for_predictions_only &&
           (masks == other.masks || (masks && other.masks && *masks == *other.masks));
  }
};

}  // namespace permlens
