#pragma once

#include <initializer_list>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <string>

#include "core/base/files.hpp"

namespace permlens {

/// A model's config.json, or another settings file. A null setting counts as absent.
class Config {
 public:
  explicit Config(const Path& file);
  static Config in_memory(const nlohmann::json& values);

  /// A positive whole number under a key, or under its alias, which wins as in transformers.
  [[nodiscard]] int size(std::initializer_list<const char*> keys) const;
  [[nodiscard]] bool has(const char* key) const;
  [[nodiscard]] double number(const char* key, double fallback) const;
  [[nodiscard]] bool flag(const char* key, bool fallback) const;
  [[nodiscard]] std::string text(const char* key, const std::string& fallback) const;

  /// Says what the file sets `key` to, and then `advice`.
  [[noreturn]] void refuse(const char* key, const Message& advice) const;
  /// For a `model_type` that is none of `types`.
  [[noreturn]] void refuse_type(const std::vector<std::string>& types) const;

 private:
  Config() = default;

  Path file_;
  std::shared_ptr<const nlohmann::json> values_;
};

}  // namespace permlens
