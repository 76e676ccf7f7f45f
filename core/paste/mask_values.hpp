#pragma once

#include "core/paste/batch.hpp"

namespace permlens {

struct MaskValues {
  std::vector<Visibility> masks;  // as `PastedMask::cells`
  Notation notation = Notation::numbers;
  Message odd_value;
};

/// Throws at a value that has no place in the table's notation.
MaskValues read_mask_values(const NumberTable& table, const BatchAxes& axes);

}  // namespace permlens
