#pragma once

#include "core/views/check/checking.hpp"

namespace permlens {

/// A paste, as a window takes it in.
struct Arrival {
  CheckedMask mask;          // the first of a batch that has its worst verdict
  bool is_in_doubt = false;  // it looks like another family's
  std::vector<Message> notes;

  /// The number of tokens that the model needs to run with it, or 0 if it cannot.
  [[nodiscard]] int plan_size() const {
    return !is_in_doubt && mask.reads && is_for_plan(mask) ? mask.reads->mask.size() : 0;
  }
};

/// As a mask of the family that the document checks, unless the paste names its own.
Arrival read_arrival(std::string_view bytes, const Document& document);

}  // namespace permlens
