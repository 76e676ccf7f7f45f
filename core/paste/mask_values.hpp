#pragma once

#include "core/paste/batch.hpp"

namespace permlens {

struct MaskValues {
  std::vector<Visibility> masks;  // as `PastedMask::cells`
  Notation notation = Notation::numbers;
  bool hides_by_constant = false;  // Some cell is hidden by a finite number, and not by −∞.
  Message odd_value;
  Message note;
};

/// Goes once through the table's rows. Throws at a value that has no place in any notation.
MaskValues read_mask_values(const NumberTable& table, const BatchAxes& axes);

}  // namespace permlens
