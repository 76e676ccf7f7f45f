#pragma once

#include "core/text/vocabulary.hpp"

namespace permlens {

inline constexpr std::string_view word_start = "▁";

/// SentencePiece's unigram model as a tokenizer.json holds it. Its scores differ from those in
/// spiece.model, and are summed in double precision, which decides some ties.
class Unigram {
 public:
  /// Fills in `vocabulary`, which must outlive this.
  Unigram(const nlohmann::json& tokenizer, Vocabulary& vocabulary);

  /// A run of unknown characters comes back as one piece, as typed.
  [[nodiscard]] std::vector<std::string> pieces(const std::string& text) const;

 private:
  /// The replacement for the shortest start of `text` that the character map has.
  [[nodiscard]] std::optional<std::string> replacement(std::string_view text) const;
  [[nodiscard]] std::string mapped(const std::string& text) const;
  void append_best_path(const std::string& word, std::vector<std::string>& pieces) const;

  const Vocabulary& vocabulary_;
  std::vector<double> scores_;
  double unknown_score_ = 0;
  std::size_t longest_piece_ = 0;
  std::vector<std::uint32_t> trie_;  // a double array, in the layout of the Darts library
  std::string replacements_;
};

}  // namespace permlens
