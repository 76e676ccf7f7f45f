#include "core/text/unigram.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/base/json.hpp"
#include "core/base/strings.hpp"
#include "core/base/unicode.hpp"

namespace permlens {

Unigram::Unigram(const Json& model, Vocabulary& vocabulary) : vocabulary_(vocabulary) {
  for (const Json& entry : model.at("vocab")) {
    const auto piece = entry.at(0).get<std::string>();
    vocabulary.add(count_of(scores_), piece);
    scores_.push_back(entry.at(1).get<double>());
    unknown_score_ = std::min(unknown_score_, scores_.back() - 10);
    longest_piece_ = std::max(longest_piece_, piece.size());
  }
}

void Unigram::append_best_path(const std::string& word, std::vector<std::string>& pieces) const {
  struct Best {
    double score = -HUGE_VAL;
    std::size_t start = 0;
    bool is_unknown = false;
  };
  std::vector<Best> best(word.size() + 1);  // of the paths that end at each byte
  best[0].score = 0;
  const auto after = [&](std::size_t index) {
    ++index;
    while (index < word.size() && continues_character(word[index])) ++index;
    return index;
  };
  for (std::size_t start = 0; start < word.size(); start = after(start)) {
    for (std::size_t end = after(start);; end = after(end)) {
      const auto id = vocabulary_.find(word.substr(start, end - start));
      const bool is_known = id && *id < count_of(scores_);
      const double score = best[start].score + (is_known ? scores_[*id] : unknown_score_);
      if ((is_known || end == after(start)) && score > best[end].score)
        best[end] = {score, start, !is_known};
      if (end >= word.size() || end - start >= longest_piece_) break;
    }
  }
  const auto first = std::ssize(pieces);
  for (std::size_t end = word.size(); end > 0;) {
    std::size_t start = best[end].start;
    while (best[end].is_unknown && start > 0 && best[start].is_unknown) start = best[start].start;
    pieces.push_back(word.substr(start, end - start));
    end = start;
  }
  std::reverse(pieces.begin() + first, pieces.end());
}

std::vector<std::string> Unigram::pieces(std::string_view text, bool starts_word) const {
  const std::string plain = replaced(std::string(text), word_start, " ");
  const bool has_space = plain.starts_with(' ');
  std::string_view mark = starts_word || has_space ? word_start : "";
  std::vector<std::string> result;
  for (const auto word : split(std::string_view(plain).substr(has_space ? 1 : 0), ' '))
    append_best_path(std::string(std::exchange(mark, word_start)).append(word), result);
  return result;
}

}  // namespace permlens
