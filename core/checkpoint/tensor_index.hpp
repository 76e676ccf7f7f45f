#pragma once

#include <cstdint>
#include <iosfwd>
#include <map>
#include <string>
#include <vector>

#include "core/base/files.hpp"

namespace permlens {

using Shape = std::vector<std::int64_t>;

enum class NumberType { f32, f16, bf16, f64, other };
int byte_size(NumberType type);

/// Where a tensor's numbers lie. Its extent has been checked against the file's size.
struct StoredTensor {
  Path file;
  NumberType type = NumberType::other;
  std::string type_name;
  Shape shape;
  Shape strides;             // in elements
  std::uint64_t offset = 0;  // in bytes
  std::uint64_t byte_count = 0;
};

using TensorIndex = std::map<std::string, StoredTensor>;

Shape row_major_strides(const Shape& shape);

/// Throws, naming `file`, on a negative extent or an absurd total.
std::int64_t element_count(const Shape& shape, const Path& file);

[[noreturn]] void fail_damaged_weights(const Path& file, std::string_view cause);

/// Reads the header only.
TensorIndex index_safetensors(std::istream& stream, std::uint64_t file_size, const Path& file);

}  // namespace permlens
