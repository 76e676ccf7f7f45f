#include "core/model/relative_terms.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/base/strings.hpp"
#include "core/kernels/distances.hpp"

namespace permlens {

RelativeTerms::RelativeTerms(Weights& weights, const std::string& prefix, int width, int heads,
                             int clamp_distance)
    : clamp_distance_(clamp_distance) {
  const int head_width = width / heads;
  content_bias = weights.read(prefix + "r_w_bias", {heads, head_width});
  position_bias = weights.read(prefix + "r_r_bias", {heads, head_width});
  segment_bias = weights.read(prefix + "r_s_bias", {heads, head_width});
  distance_projection_ =
      Linear(PackedMatrix(weights.read(prefix + "r", {width, heads, head_width}), width, width,
                          PackedMatrix::Layout::inputs_by_outputs));
  const auto& embeddings = weights.read(prefix + "seg_embed", {2, heads, head_width});
  segments.resize(heads);
  for (int head = 0; head < heads; ++head) {
    segments[head].reshape(head_width, 2);
    for (const int differs : {0, 1})
      segments[head].set_output(differs, &embeddings[differs * width + head * head_width]);
  }
}

std::shared_ptr<const DistanceTable> RelativeTerms::distances(int reach) const {
  {
    const std::scoped_lock lock(table_mutex_);
    if (table_ && table_->reach >= reach) return table_;
  }
  auto table = std::make_shared<DistanceTable>();
  table->reach = (reach + 31) / 32 * 32;  // so that typing does not rebuild it for every token
  const int width = count_of(content_bias);
  const int head_width = width / count_of(segments);
  Matrix encoded;
  Matrix projected;
  const Rows keys = distance_projection_(
      encode_distances(table->reach, clamp_distance_, width, encoded), projected);
  for (int start = 0; start < width; start += head_width) {
    PackedMatrix& head = table->heads.emplace_back();
    head.reshape(head_width, keys.count);
    for (int index = 0; index < keys.count; ++index) head.set_output(index, keys[index] + start);
  }
  const std::scoped_lock lock(table_mutex_);
  if (!table_ || table_->reach < table->reach) table_ = table;
  return table;
}

}  // namespace permlens
