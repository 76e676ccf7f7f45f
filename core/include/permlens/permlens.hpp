#pragma once

#include <memory>
#include <string>
#include <vector>

// The stable interface of the permlens library. Positions, layers and heads count from 1. Bad input
// throws a std::runtime_error whose message names the cause.

namespace permlens::v1 {

/// As transformers takes it: [row][column], with 1 where the row may not read the column.
using PermMask = std::vector<std::vector<int>>;

/// For an order that lists positions in the sequence in which they are predicted.
PermMask perm_mask(const std::vector<int>& order);

/// For each of `targets` whose own token can reach its prediction, the shortest way: from the
/// target back to itself, each position reading the next. It takes one layer a hop.
std::vector<std::vector<int>> find_leaks(const PermMask& mask, const std::vector<int>& targets);

/// The numbers of one forward pass.
class Result {
 public:
  /// A row's weight for each position.
  [[nodiscard]] std::vector<float> content_attention(int layer, int head, int row) const;
  [[nodiscard]] std::vector<float> query_attention(int layer, int head, int row) const;
  /// Of the true token at `position`, given the earlier steps.
  [[nodiscard]] double log_prob(int position) const;

 private:
  friend class Model;
  struct Data;
  explicit Result(std::shared_ptr<const Data> data) : data_(std::move(data)) {}
  std::shared_ptr<const Data> data_;
};

/// An XLNet. Copies share its weights, and several threads may run it at once.
class Model {
 public:
  /// A Hugging Face folder, a name in its cache, or "bundled-en", "bundled-zh" or "bundled" where
  /// permlens's assets can be found.
  explicit Model(const std::string& name);

  [[nodiscard]] int layers() const;
  [[nodiscard]] int heads() const;
  /// Adds no special tokens.
  [[nodiscard]] std::vector<int> encode(const std::string& text) const;
  /// Every position is a target, and the first step's query reads nothing.
  [[nodiscard]] Result run(const std::vector<int>& ids, const std::vector<int>& order) const;

 private:
  struct Data;
  std::shared_ptr<const Data> data_;
};

}  // namespace permlens::v1
