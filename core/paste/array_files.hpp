#pragma once

#include "core/base/files.hpp"
#include "core/paste/number_table.hpp"

// Files whose numbers lie at fixed places. They may be gigabytes long, so their tables read a few
// rows at a time.

namespace permlens {

bool is_npy(std::string_view bytes);
/// The table refers to `bytes`.
NumberTable npy_table(std::string_view bytes);

/// Those of a .npy, .npz, .pt or .safetensors file, or of a long file of plain rows such as
/// "1,0,0". Any other file gives none.
std::vector<NumberTable> array_tables(const Path& file);

}  // namespace permlens
