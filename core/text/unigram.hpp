#pragma once

#include "core/text/vocabulary.hpp"

namespace permlens {

inline constexpr std::string_view word_start = "▁";

/// SentencePiece's unigram model as a tokenizer.json holds it. Its scores differ from those in
/// spiece.model, and are summed in double precision, which decides some ties.
class Unigram {
 public:
  /// Fills in `vocabulary`, which must outlive this.
  Unigram(const nlohmann::json& model, Vocabulary& vocabulary);

  /// Each space starts a word, and so does the text if it `starts_word`. A run of unknown
  /// characters is one piece.
  [[nodiscard]] std::vector<std::string> pieces(std::string_view text,
                                                bool starts_word = true) const;

 private:
  void append_best_path(const std::string& word, std::vector<std::string>& pieces) const;

  const Vocabulary& vocabulary_;
  std::vector<double> scores_;
  double unknown_score_ = 0;
  std::size_t longest_piece_ = 0;
};

}  // namespace permlens
