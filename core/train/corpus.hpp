#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/limits.hpp"

namespace permlens::train {

/// A document keeps its corpus as a setting, which has a lower limit.
inline constexpr std::size_t max_corpus_bytes = 4 * megabyte;
void check_corpus_size(std::string_view text, std::size_t limit);

/// The sentences that racers learn from, and those that they are tested on.
struct Corpus {
  using Sentences = std::vector<std::vector<int>>;

  /// These have the first ids. An unknown word is read, but never predicted.
  static constexpr std::array<std::string_view, 5> reserved{"<unk>", "<cls>", "<sep>", "<pad>",
                                                            "<mask>"};
  static constexpr int unknown = 0;
  static constexpr int most_words = 1000;

  /// `source` is a built-in grammar's name, or else the text itself. With a `length`, all sentences
  /// have that many tokens. Throws if the text is too short or too long.
  explicit Corpus(std::string_view source, int length = 0);

  /// The ids of any text's tokens.
  [[nodiscard]] std::vector<int> encode(std::string_view text) const;
  /// The words as people write them: with spaces, but none in Chinese or before a mark.
  [[nodiscard]] std::string text_of(const std::vector<int>& ids) const;

  std::vector<std::string> words;  // They go by id, and the commonest come first.
  std::vector<float> log_shares;   // These are the logs of the words' shares of the training text.
  Sentences training;
  Sentences held_out;  // None of them is among the training sentences.
};

}  // namespace permlens::train
