#include "core/document/landing.hpp"

#include <cmath>

#include "core/base/strings.hpp"
#include "core/base/unicode.hpp"

namespace permlens {
namespace {

/// The whole words that have a token on each side, from the middle outwards.
std::vector<int> inner_words(const Tokens& tokens) {
  const auto continues_word = [](const Token& token) { return token.label == "-" + token.piece; };
  std::vector<int> words;
  for (int position = 1; position + 1 < count_of(tokens); ++position) {
    const Token& token = tokens[position];
    if (token.kind == Token::Kind::ordinary && !continues_word(token) &&
        !continues_word(tokens[position + 1]) &&
        std::ranges::any_of(decode_utf8(token.label), [](char32_t character) {
          return joins_into_words(character) || is_unspaced_letter(character);
        }))
      words.push_back(position);
  }
  std::ranges::stable_sort(
      words, {}, [&](int position) { return std::abs(2 * position + 1 - count_of(tokens)); });
  return words;
}

Edit land_on(int position) {
  return [position](Document& document) {
    const Step last{document.size() - 1};
    // The same length always gets the same shuffle, so the chips keep still while a word is typed.
    document.plan.order =
        Order::random(document.size(), document.size()).moved(Position{position}, last);
    edit::select_row(position)(document);
  };
}

}  // namespace

bool starts_afresh(const Document& before, const Document& typed) {
  const Sentence& sentence = *typed.sentence;
  if (sentence.size() < 2 || !sentence.has_order() || sentence.has_blanks() || typed.plan.custom)
    return false;
  if (sentence.size() != before.size()) return true;
  int kept = 0;
  for (int position = 0; position < sentence.size(); ++position)
    kept += sentence.tokens[position].label == before.sentence->tokens[position].label ? 1 : 0;
  return 2 * kept < sentence.size();
}

Edit land_on_middle_word() {
  return [](Document& document) {
    const std::vector<int> words = inner_words(document.sentence->tokens);
    land_on(words.empty() ? (document.size() - 1) / 2 : words[0])(document);
  };
}

Task<Edit> land_on_telling_word(Snapshot snapshot, Progress& progress) {
  constexpr int longest_text = 40;
  constexpr int most_words = 10;
  std::vector<int> words = inner_words(snapshot.tokens());
  if (words.size() < 2 || snapshot.size() > longest_text || !snapshot.why_no_experiment().empty())
    co_return nullptr;
  words.resize(std::min(count_of(words), most_words));

  // One pass gives every word its left side, and another its right. Each word then needs its own.
  const Order forwards = Order::left_to_right(snapshot.size());
  std::vector<Edit> trials{edit::order(forwards), edit::order(forwards.reversed())};
  std::ranges::transform(words, std::back_inserter(trials), land_on);
  const Document start = edited(snapshot.document(), edit::predict(snapshot.size()));
  std::vector<std::vector<double>> chances;
  std::shared_ptr<const Trace> trace;
  for (const Edit& trial : trials) {
    const Snapshot tried(edited(start, trial), snapshot.model());
    auto pass = tried.with_pass(trace, progress);
    const Snapshot passed = co_await pass;
    trace = passed.trace();
    std::vector<double>& of_trial = chances.emplace_back();
    for (const int word : words) of_trial.push_back(std::exp(trace->prediction(word)->log_prob));
  }
  std::vector<double> gains(words.size());
  for (int index = 0; index < count_of(words); ++index)
    gains[index] = chances[2 + index][index] - std::max(chances[0][index], chances[1][index]);
  co_return land_on(words[std::ranges::max_element(gains) - gains.begin()]);
}

}  // namespace permlens
