#include <algorithm>
#include <bit>
#include <istream>

#include "core/base/error.hpp"
#include "core/base/json.hpp"
#include "core/base/limits.hpp"
#include "core/base/strings.hpp"
#include "core/checkpoint/tensor_index.hpp"

namespace permlens {
namespace {

static_assert(std::endian::native == std::endian::little, "weight files are little-endian");

NumberType type_named(const std::string& name) {
  constexpr std::array names{"F32", "F16", "BF16", "F64", "I8",  "I16",
                             "I32", "I64", "U8",   "U16", "U32", "U64"};
  return static_cast<NumberType>(std::ranges::find(names, name == "BOOL" ? "U8" : name) -
                                 names.begin());
}

Shape whole_numbers(const Json& list, const Path& file) {
  Shape numbers;
  for (const Json& item : list) {
    if (!item.is_number_integer())
      fail_damaged_weights(file, tr("A shape or an offset is not a whole number."));
    numbers.push_back(item.get<std::int64_t>());
  }
  return numbers;
}

}  // namespace

TensorIndex index_safetensors(std::istream& stream, std::uint64_t file_size, const Path& file) {
  std::array<char, 8> length_bytes{};
  if (!stream.read(length_bytes.data(), length_bytes.size()))
    fail_damaged_weights(file, tr("It ends within its header."));
  const auto header_size = std::bit_cast<std::uint64_t>(length_bytes);
  if (header_size > max_json_bytes || header_size + 8 > file_size)
    fail_damaged_weights(file, tr("It has no whole safetensors header."));
  std::string header(header_size, ' ');
  stream.read(header.data(), std::ssize(header));
  const std::uint64_t data_start = 8 + header_size;

  TensorIndex index;
  const Json entries = parse_json_object(header, shown(file));
  for (const auto& item : entries.items()) {
    if (item.key() == "__metadata__") continue;
    const Json& entry = item.value();
    const std::string name = excerpt(item.key());
    if (!entry.contains("shape") || !entry.contains("data_offsets") || !entry.contains("dtype") ||
        !entry["dtype"].is_string()) {
      fail_damaged_weights(file, tr("The entry for {tensor} is incomplete.", {{"tensor", name}}));
    }
    StoredTensor tensor;
    tensor.file = file;
    tensor.type_name = entry["dtype"].get<std::string>();
    tensor.type = type_named(tensor.type_name);
    tensor.shape = whole_numbers(entry["shape"], file);
    const auto count = element_count(tensor.shape, file);
    tensor.strides = row_major_strides(tensor.shape);
    const Shape range = whole_numbers(entry["data_offsets"], file);
    if (range.size() != 2 || range[0] < 0 || range[1] < range[0] ||
        static_cast<std::uint64_t>(range[1]) > file_size - data_start) {
      fail_damaged_weights(file, tr("{tensor} lies beyond its end.", {{"tensor", name}}));
    }
    if (tensor.type != NumberType::other && range[1] - range[0] != count * byte_size(tensor.type)) {
      fail_damaged_weights(
          file, tr("The size of {tensor} does not match its shape.", {{"tensor", name}}));
    }
    tensor.offset = data_start + range[0];
    tensor.byte_count = range[1] - range[0];
    index[item.key()] = std::move(tensor);
  }
  return index;
}

}  // namespace permlens
