#include "core/checkpoint/weights.hpp"

#include <algorithm>
#include <cstring>
#include <fstream>
#include <sstream>

#include "core/base/error.hpp"
#include "core/base/strings.hpp"
#include "core/checkpoint/archive.hpp"

namespace permlens {
namespace {

std::string described(const Shape& shape) {
  std::vector<std::string> extents;
  for (const auto extent : shape) extents.push_back(std::to_string(extent));
  return "[" + joined(extents, ", ") + "]";
}

TensorIndex index_folder(const Path& folder) {
  for (const std::string name : weight_files) {
    if (!exists(folder / name)) continue;
    if (!name.ends_with(".json")) return index_file(folder / name);
    TensorIndex index;
    for (const std::string& shard : shard_names(folder / name))
      index.merge(index_file(folder / shard));
    return index;
  }
  fail("{folder} has no weights: it needs model.safetensors or pytorch_model.bin.",
       {{"folder", shown(folder)}});
}

void read_stored(const StoredTensor& tensor, const ReadBytes& read, std::vector<float>& values) {
  const std::size_t size = byte_size(tensor.type);
  values.resize(tensor.byte_count / size);
  if (tensor.type == NumberType::f32)
    return read(tensor.offset, {reinterpret_cast<char*>(values.data()), values.size() * size});
  constexpr std::size_t most = 1 << 16;
  std::vector<char> block;
  for (std::size_t start = 0; start < values.size(); start += most) {
    const std::size_t count = std::min(most, values.size() - start);
    block.resize(count * size);
    read(tensor.offset + start * size, block);
    convert_numbers(tensor.type, block.data(), 1, std::span(values).subspan(start, count));
  }
}

/// Row-major values from a view with other strides, such as a transposed one.
std::vector<float> gathered(const StoredTensor& tensor, const std::vector<float>& stored) {
  const auto count = element_count(tensor.shape, tensor.file);
  if (count > std::ssize(stored))
    fail_damaged_weights(tensor.file, tr("A tensor has more values than its storage."));
  const std::int64_t length = tensor.shape.back();
  std::vector<std::int64_t> starts{0};  // of each innermost row
  for (int axis = 0; axis + 1 < count_of(tensor.shape); ++axis) {
    std::vector<std::int64_t> finer;
    for (const auto start : starts) {
      for (std::int64_t index = 0; index < tensor.shape[axis]; ++index)
        finer.push_back(start + index * tensor.strides[axis]);
    }
    starts = std::move(finer);
  }
  std::vector<float> values(count);
  constexpr std::int64_t tile = 8;  // a few columns at a time stay in the cache
  for (std::int64_t first = 0; first < length; first += tile) {
    for (int row = 0; row < count_of(starts); ++row) {
      for (auto index = first; index < std::min(first + tile, length); ++index)
        values[row * length + index] = stored[starts[row] + index * tensor.strides.back()];
    }
  }
  return values;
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
    fail("{file} is a Git LFS placeholder, not the real file. Run \"git lfs pull\" in its folder.",
         {{"file", shown(file)}});
}

TensorIndex index_file(const Path& file) {
  refuse_lfs_stub(file);
  std::ifstream stream(file, std::ios::binary);
  std::error_code problem;
  const auto size = file_size(file, problem);
  if (!stream || problem)
    fail("Cannot read {file}. Check that it exists and that you may read it.",
         {{"file", shown(file)}});
  if (file.extension() == ".safetensors") return index_safetensors(stream, size, file);
  if (stream.peek() == 'P') return index_zipped_torch(file);
  if (stream.peek() != 0x80)
    fail_damaged_weights(file, tr("It does not start as a PyTorch file does."));
  return index_legacy_torch(stream, size, file);
}

Weights::Weights(const Path& folder, Progress& progress)
    : Weights(folder, progress, index_folder(folder)) {}

Weights Weights::in_memory(const std::string& safetensors, Progress& progress) {
  std::istringstream stream(safetensors);
  Weights weights({}, progress, index_safetensors(stream, safetensors.size(), {}));
  weights.bytes_ = &safetensors;
  return weights;
}

Weights::Weights(Path folder, Progress& progress, TensorIndex index)
    : folder_(std::move(folder)), progress_(progress), index_(std::move(index)) {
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
    fail(
        "The weights in {folder} lack the tensor {tensor}. Check that config.json belongs to them.",
        {{"folder", shown(folder_)}, {"tensor", name}});
  const StoredTensor& tensor = found->second;
  if (tensor.shape != expected) {
    fail(
        "The tensor {tensor} in {file} has shape {shape}, but config.json calls for {expected}. "
        "Check that the two belong together.",
        {{"tensor", name},
         {"file", shown(tensor.file)},
         {"shape", excerpt(described(tensor.shape))},
         {"expected", described(expected)}});
  }
  if (!is_float(tensor.type)) {
    fail(
        "The tensor {tensor} in {file} is of type {type}. Save the model unquantized, as F32, F16 "
        "or BF16.",
        {{"tensor", name}, {"file", shown(tensor.file)}, {"type", excerpt(tensor.type_name)}});
  }
  const ReadBytes from_memory = [this](std::uint64_t offset, std::span<char> part) {
    bytes_->copy(part.data(), part.size(), offset);
  };
  read_stored(tensor, bytes_ != nullptr ? from_memory : open_bytes(tensor.file, tensor.entry),
              values_);
  if (tensor.strides != row_major_strides(tensor.shape)) values_ = gathered(tensor, values_);
  if (!all_finite(values_))
    fail("The tensor {tensor} in {file} holds NaN or infinity. Use an earlier checkpoint.",
         {{"tensor", name}, {"file", shown(tensor.file)}});
  bytes_read_ += tensor.byte_count;
  progress_.report(
      std::min(1.0, static_cast<double>(bytes_read_) / static_cast<double>(total_bytes_)));
  return values_;
}

}  // namespace permlens
