#pragma once

#include <array>
#include <string>
#include <vector>

#include "core/base/progress.hpp"
#include "core/checkpoint/tensor_index.hpp"

namespace permlens {

/// The tensors of one safetensors or PyTorch file.
TensorIndex index_file(const Path& file);

/// In order of preference.
inline constexpr std::array weight_files{"model.safetensors", "model.safetensors.index.json",
                                         "pytorch_model.bin", "pytorch_model.bin.index.json"};

/// The files that a sharded model's index names.
std::vector<std::string> shard_names(const Path& index_file);

/// The tensors in a Hugging Face folder, read one at a time so that memory peaks low.
class Weights {
 public:
  Weights(const Path& folder, Progress& progress);
  /// The bytes of a safetensors file, which must outlive it.
  static Weights in_memory(const std::string& safetensors, Progress& progress);

  /// Names are the base model's: a task head's checkpoint adds a prefix such as "transformer.".
  void strip_prefix(const std::string& prefix);
  [[nodiscard]] bool has(const std::string& name) const { return index_.contains(name); }
  /// Whether two tensors that it has are the same numbers in the file.
  [[nodiscard]] bool is_shared(const std::string& one, const std::string& other) const {
    return index_.at(one) == index_.at(other);
  }
  /// Row-major floats, valid until the next read. Throws unless the shape is as expected.
  const std::vector<float>& read(const std::string& name, const Shape& expected);

  void release_buffer() { values_ = std::vector<float>(); }

 private:
  Weights(Path folder, Progress& progress, TensorIndex index);

  Path folder_;
  const std::string* bytes_ = nullptr;  // It is null if the tensors lie in files.
  Progress& progress_;
  TensorIndex index_;
  std::uint64_t total_bytes_ = 1;
  std::uint64_t bytes_read_ = 0;
  std::vector<float> values_;
};

/// Throws if the file is one of the placeholders that Git leaves without LFS.
void refuse_lfs_stub(const Path& file);

}  // namespace permlens
