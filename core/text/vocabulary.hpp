#pragma once

#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <unordered_map>

#include "core/text/token.hpp"

namespace permlens {

/// Pieces and their ids.
class Vocabulary {
 public:
  void add(int id, const std::string& piece);

  /// From an object of pieces and ids.
  void add_all(const nlohmann::json& pieces);

  [[nodiscard]] int size() const { return static_cast<int>(pieces_.size()); }
  [[nodiscard]] const std::string& piece(int id) const { return pieces_[id]; }
  [[nodiscard]] std::optional<int> find(const std::string& piece) const;
  /// Throws if it is missing.
  [[nodiscard]] int id(const std::string& piece) const;

 private:
  std::vector<std::string> pieces_;
  std::unordered_map<std::string, int> ids_;
};

}  // namespace permlens
