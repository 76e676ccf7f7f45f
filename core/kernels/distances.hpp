#pragma once

#include "core/kernels/matrix.hpp"

namespace permlens {

/// XLNet's R(d): sines, then cosines. It has a row for each distance d, from `reach` down to
/// −`reach`. Distances beyond a positive `clamp` count as that one.
Rows encode_distances(int reach, int clamp, int width, Matrix& storage);

}  // namespace permlens
