#pragma once

#include "core/check/checked_mask.hpp"

namespace permlens {

/// One square XLNet mask, to run a model with.
struct ReadMask {
  Visibility visibility;
  std::optional<std::vector<int>> targets;  // if the paste names them
  Source source;
  std::vector<Message> notes;
};

/// Unless `ones` or the paste says otherwise, 1 is hidden.
ReadMask read_mask(Paste paste, std::optional<Ones> ones = std::nullopt);

/// Why transformers must not be given an additive mask as its `perm_mask`.
Message additive_warning();

}  // namespace permlens
