#pragma once

#include <functional>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

namespace permlens {

/// What is done to a text before it is split: casing, accents, Unicode forms and replacements.
class Normalizer {
 public:
  /// From the `normalizer` of a tokenizer.json, which may be null. Refuses a step it does not know.
  explicit Normalizer(const nlohmann::json& description);

  [[nodiscard]] std::string operator()(std::string_view text) const;

 private:
  std::vector<std::function<std::string(std::string)>> steps_;
};

}  // namespace permlens
