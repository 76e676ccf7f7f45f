#include "core/checkpoint/tensor_index.hpp"

#include "core/base/error.hpp"
#include "core/base/strings.hpp"

namespace permlens {

Shape row_major_strides(const Shape& shape) {
  Shape strides(shape.size(), 1);
  for (int axis = count_of(shape) - 2; axis >= 0; --axis)
    strides[axis] = strides[axis + 1] * shape[axis + 1];
  return strides;
}

std::int64_t element_count(const Shape& shape, const Path& file) {
  constexpr std::int64_t most = std::int64_t{1} << 40;
  std::int64_t bound = 1;  // ignores empty axes, so that strides cannot overflow either
  bool is_empty = false;
  for (const auto extent : shape) {
    if (extent < 0 || extent > most / bound)
      fail_damaged_weights(file, tr("A tensor has an impossible shape."));
    is_empty = is_empty || extent == 0;
    bound *= std::max<std::int64_t>(extent, 1);
  }
  return is_empty ? 0 : bound;
}

void fail_damaged_weights(const Path& file, const Message& cause) {
  fail_with(sentences({tr("{file} is damaged or only partly downloaded.", {{"file", shown(file)}}),
                       cause, tr("Download or copy it again.")}));
}

}  // namespace permlens
