#pragma once

#include <cstdint>
#include <iosfwd>
#include <map>
#include <string>
#include <vector>

#include "core/base/files.hpp"
#include "core/checkpoint/stored_numbers.hpp"

namespace permlens {

using Shape = std::vector<std::int64_t>;

/// Where a tensor's numbers lie. Its extent has been checked against the file's size.
struct StoredTensor {
  Path file;
  NumberType type = NumberType::other;
  std::string type_name;
  Shape shape;
  Shape strides;                 // in elements
  std::uint64_t offset = 0;      // in bytes
  std::uint64_t byte_count = 0;  // from its first element to its last
  std::string entry;             // in a zip file, the one that `offset` is within

  bool operator==(const StoredTensor&) const = default;
};

using TensorIndex = std::map<std::string, StoredTensor>;

Shape row_major_strides(const Shape& shape);

/// Throws, naming `file`, on a negative extent or an absurd total.
std::int64_t element_count(const Shape& shape, const Path& file);

/// `cause` is a whole sentence about the file.
[[noreturn]] void fail_damaged_weights(const Path& file, const Message& cause);

/// The bytes in an element of a storage such as "torch.FloatStorage", or 0 if there is no such.
int storage_element_size(std::string_view name);

// Each reads the header only. A tensor that was saved by itself has the empty name.
TensorIndex index_legacy_torch(std::istream& stream, std::uint64_t file_size, const Path& file);
TensorIndex index_zipped_torch(const Path& file);
TensorIndex index_safetensors(std::istream& stream, std::uint64_t file_size, const Path& file);

}  // namespace permlens
