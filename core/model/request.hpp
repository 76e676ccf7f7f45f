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

  [[nodiscard]] bool same_but_for_masks(const Request& other) const {
    return ids == other.ids && segments == other.segments && memory == other.memory &&
           empty_row == other.empty_row && switched_off == other.switched_off &&
           placeholders == other.placeholders;
  }
  bool operator==(const Request& other) const {
    return same_but_for_masks(other) &&
           (masks == other.masks || (masks && other.masks && *masks == *other.masks));
  }
};

}  // namespace permlens
