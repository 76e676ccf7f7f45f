#pragma once

#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <unordered_map>

#include "core/text/token.hpp"

namespace permlens {

/// Pieces and their ids, with the reserved ones that are recognised when typed.
class Vocabulary {
 public:
  void add(int id, const std::string& piece);
  /// Ignores words that the vocabulary lacks.
  void reserve(std::initializer_list<const char*> words);
  /// From an object of pieces and ids.
  void add_all(const nlohmann::json& pieces);
  /// A tokenizer.json's `added_tokens`, which are all reserved.
  void add_added_tokens(const nlohmann::json& tokenizer);

  [[nodiscard]] int size() const { return static_cast<int>(pieces_.size()); }
  [[nodiscard]] const std::string& piece(int id) const { return pieces_[id]; }
  [[nodiscard]] std::optional<int> find(const std::string& piece) const;
  /// Throws if it is missing.
  [[nodiscard]] int id(const std::string& piece) const;
  [[nodiscard]] const std::vector<std::string>& reserved() const { return reserved_; }

 private:
  std::vector<std::string> pieces_;
  std::unordered_map<std::string, int> ids_;
  std::vector<std::string> reserved_;  // longest first
};

}  // namespace permlens
