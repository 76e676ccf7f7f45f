#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace permlens {

/// SentencePiece's table of replacements, as the step "Precompiled" of a tokenizer.json holds it.
class CharacterMap {
 public:
  explicit CharacterMap(std::string_view base64);

  [[nodiscard]] std::string operator()(std::string_view text) const;

 private:
  /// For the shortest start of `text` that the table has.
  [[nodiscard]] std::optional<std::string> replacement(std::string_view text) const;

  std::vector<std::uint32_t> trie_;  // a double array, in the layout of the Darts library
  std::string replacements_;
};

}  // namespace permlens
