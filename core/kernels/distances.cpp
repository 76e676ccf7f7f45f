#include "core/kernels/distances.hpp"

#include <algorithm>
#include <cmath>

namespace permlens {

// It rounds to float at the same points as the reference, because far distances magnify the
// frequencies' last bit.
Rows encode_distances(int reach, int clamp, int width, Matrix& storage) {
  const Rows rows = storage.reshape(2 * reach + 1, width);
  for (int wave = 0; wave < width / 2; ++wave) {
    const float exponent = static_cast<float>(2 * wave) / static_cast<float>(width);
    const float frequency = 1 / std::pow(10000.0F, exponent);
    for (int distance = 0; distance <= reach; ++distance) {
      const float angle =
          static_cast<float>(clamp > 0 ? std::min(distance, clamp) : distance) * frequency;
      const float sine = std::sin(angle);
      rows[reach + distance][wave] = -sine;
      rows[reach - distance][wave] = sine;
      rows[reach - distance][width / 2 + wave] = rows[reach + distance][width / 2 + wave] =
          std::cos(angle);
    }
  }
  return rows;
}

}  // namespace permlens
