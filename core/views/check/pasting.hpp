#pragma once

#include "core/views/check/checking.hpp"

namespace permlens {

/// A paste, as a window takes it in.
struct PastedForCheck {
  CheckedMask mask;
  int model_size = 0;  // how many tokens the model needs to run with it, or 0 if it cannot
  std::vector<Message> notes;
};

/// As a mask of the family that the document checks, unless the paste names its own.
PastedForCheck take_paste(Paste paste, const Document& document);

}  // namespace permlens
