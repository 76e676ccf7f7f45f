#include "core/checkpoint/weights.hpp"

#include <algorithm>
#include <cstring>
#include <fstream>

#include "core/base/error.hpp"
#include "core/base/half.hpp"
#include "core/base/strings.hpp"

namespace permlens {
namespace {

std::string described(const Shape& shape) {
  std::vector<std::string> extents;
  for (const auto extent : shape) extents.push_back(std::to_string(extent));
  return "[" + joined(extents, ", ") + "]";
}

TensorIndex index_file(const Path& file) {
  refuse_lfs_stub(file);
  std::ifstream stream(file, std::ios::binary);
  std::error_code problem;
  const auto size = file_size(file, problem);
  if (!stream || problem)
    fail("Cannot read {}. Check that it exists and that you may read it.", shown(file));
  return index_safetensors(stream, size, file);
}

TensorIndex index_folder(const Path& folder) {
  if (exists(folder / "model.safetensors")) return index_file(folder / "model.safetensors");
  fail("{} has no weights: it needs model.safetensors.", shown(folder));
}

template <typename Stored, typename Convert>
void read_converted(std::istream& stream, std::vector<float>& values, Convert convert) {
  std::vector<Stored> block(std::min<std::size_t>(values.size(), 1 << 16));
  for (std::size_t start = 0; start < values.size(); start += block.size()) {
    const auto count = static_cast<std::streamsize>(std::min(block.size(), values.size() - start));
    stream.read(reinterpret_cast<char*>(block.data()),
                count * static_cast<std::streamsize>(sizeof(Stored)));
    std::transform(block.begin(), block.begin() + count, values.data() + start, convert);
  }
}

void read_stored(const StoredTensor& tensor, std::vector<float>& values) {
  std::ifstream stream(tensor.file, std::ios::binary);
  stream.seekg(static_cast<std::streamoff>(tensor.offset));
  values.resize(tensor.byte_count / byte_size(tensor.type));
  if (tensor.type == NumberType::f32) {
    stream.read(reinterpret_cast<char*>(values.data()),
                static_cast<std::streamsize>(tensor.byte_count));
  } else if (tensor.type == NumberType::f64) {
    read_converted<double>(stream, values, [](double value) { return static_cast<float>(value); });
  } else if (tensor.type == NumberType::f16) {
    read_converted<std::uint16_t>(stream, values,
                                  [](std::uint16_t bits) { return float_from_half(bits); });
  } else {
    read_converted<std::uint16_t>(stream, values,
                                  [](std::uint16_t bits) { return float_from_bfloat(bits); });
  }
  if (!stream) fail_damaged_weights(tensor.file, "it ends within a tensor");
}

bool all_finite(const std::vector<float>& values) {
  constexpr std::uint32_t exponent = 0x7F800000U;
  std::uint32_t found = 0;  // no early exit, so that the loop is vectorised
  for (const float value : values)
    found |= (std::bit_cast<std::uint32_t>(value) & exponent) == exponent ? 1U : 0U;
  return found == 0;
}

}  // namespace

void refuse_lfs_stub(const Path& file) {
  constexpr std::string_view stub = "version https://git-lfs";
  std::string start(stub.size(), ' ');
  std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start));
  if (start == stub)
    fail("{} is a Git LFS placeholder, not the real file. Run \"git lfs pull\" in its folder.",
         shown(file));
}

Weights::Weights(const Path& folder, Progress& progress)
    : folder_(folder), progress_(progress), index_(index_folder(folder)) {
  for (const auto& entry : index_) total_bytes_ += entry.second.byte_count;
}

void Weights::strip_prefix(const std::string& prefix) {
  TensorIndex renamed;
  for (auto& [name, tensor] : index_)
    renamed[name.starts_with(prefix) ? name.substr(prefix.size()) : name] = std::move(tensor);
  index_ = std::move(renamed);
}

const std::vector<float>& Weights::read(const std::string& name, const Shape& expected) {
  const auto found = index_.find(name);
  if (found == index_.end())
    fail("The weights in {} lack the tensor {}. Check that config.json belongs to them.",
         shown(folder_), name);
  const StoredTensor& tensor = found->second;
  if (tensor.shape != expected) {
    fail(
        "The tensor {} in {} has shape {}, but config.json calls for {}. Check that the two belong "
        "together.",
        name, shown(tensor.file), excerpt(described(tensor.shape)), described(expected));
  }
  if (tensor.type == NumberType::other) {
    fail("The tensor {} in {} is of type {}. Save the model unquantized, as F32, F16 or BF16.",
         name, shown(tensor.file), excerpt(tensor.type_name));
  }
  read_stored(tensor, values_);
  if (!all_finite(values_))
    fail("The tensor {} in {} holds NaN or infinity. Use an earlier checkpoint.", name,
         shown(tensor.file));
  bytes_read_ += tensor.byte_count;
  progress_.report(
      std::min(1.0, static_cast<double>(bytes_read_) / static_cast<double>(total_bytes_)));
  return values_;
}

}  // namespace permlens
