#pragma once

#include "core/paste/batch.hpp"

namespace permlens {

/// The lengths of the packed documents of each sequence, from `position_ids` or `cu_seqlens`. Empty
/// if the tables have neither. Throws if one of them shows documents but does not fit the mask.
std::vector<std::vector<int>> pasted_documents(std::span<const NumberTable> tables,
                                               const BatchAxes& axes);

}  // namespace permlens
