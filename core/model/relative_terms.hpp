#pragma once

#include <mutex>

#include "core/model/blocks.hpp"

namespace permlens {

/// r_d for every distance d = i − j from `reach` down to −`reach`, so that columns run forwards.
struct DistanceTable {
  int reach = 0;
  std::vector<PackedMatrix> heads;  // each [head width, 2·reach + 1]

  [[nodiscard]] int index_of(int distance) const { return reach - distance; }
};

/// What XLNet adds to one layer's plain attention: three query biases, distances and segments.
class RelativeTerms {
 public:
  RelativeTerms(Weights& weights, const std::string& prefix, int width, int heads,
                int clamp_distance);

  /// Depends on neither text nor order, so it is kept and only ever grows.
  [[nodiscard]] std::shared_ptr<const DistanceTable> distances(int reach) const;

  std::vector<float> content_bias;     // r_w_bias, [width]
  std::vector<float> position_bias;    // r_r_bias
  std::vector<float> segment_bias;     // r_s_bias
  std::vector<PackedMatrix> segments;  // for each head, [head width, 2]: the same, another

 private:
  Linear distance_projection_;
  int clamp_distance_;
  mutable std::mutex table_mutex_;
  mutable std::shared_ptr<const DistanceTable> table_;
};

}  // namespace permlens
