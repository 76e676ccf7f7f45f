#include "core/train/corpus.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>
#include <unordered_map>

#include "core/base/error.hpp"
#include "core/base/strings.hpp"
#include "core/base/unicode.hpp"
#include "core/plm/order.hpp"
#include "core/text/token.hpp"
#include "core/train/attention.hpp"
#include "core/train/grammar.hpp"

namespace permlens::train {
namespace {

using Words = std::vector<std::string>;

constexpr int fewest_sentences = 30;
constexpr int most_held_out_tokens = 600;

/// The tokenizer of a trained model does the same.
Words words_of(std::string_view text) {
  return split_words(lowercase(normalized(text, NormalForm::nfc)));
}

bool ends_sentence(const std::string& word) {
  constexpr std::array<std::string_view, 6> marks{".", "!", "?", "。", "！", "？"};
  return std::ranges::count(marks, word) > 0;
}

/// A line is a sentence. One that is too long is a paragraph, and is cut after its full stops.
std::vector<Words> sentences_of(std::string_view text) {
  std::vector<Words> sentences;
  for (const std::string_view line : split(text, '\n')) {
    const Words words = words_of(line);
    const bool is_paragraph = count_of(words) > longest_sentence;
    sentences.emplace_back();
    for (const std::string& word : words) {
      const Words& so_far = sentences.back();
      if (count_of(so_far) == longest_sentence ||
          (is_paragraph && so_far.size() > 2 && ends_sentence(so_far.back())))
        sentences.emplace_back();
      sentences.back().push_back(word);
    }
  }
  std::erase_if(sentences, [](const Words& words) { return words.size() < 2; });
  return sentences;
}

/// The sentences that have that length. If those are few, each sentence is cut, or runs on into
/// the next.
std::vector<Words> of_length(const std::vector<Words>& sentences, std::size_t length) {
  constexpr int plenty = 400;
  std::vector<Words> fitting;
  std::ranges::copy_if(sentences, std::back_inserter(fitting),
                       [&](const Words& words) { return words.size() == length; });
  if (count_of(fitting) >= plenty) return fitting;
  fitting.assign(1, {});
  for (const Words& words : sentences) {
    Words& open = fitting.back();
    std::copy_n(words.begin(), std::min(words.size(), length - open.size()),
                std::back_inserter(open));
    if (open.size() == length) fitting.emplace_back();
  }
  fitting.pop_back();
  return fitting;
}

/// A repeated sentence could land on both sides of the split, and so be known by heart.
std::vector<Words> shuffled_without_repeats(std::vector<Words> sentences) {
  std::ranges::sort(sentences);
  sentences.erase(std::unique(sentences.begin(), sentences.end()), sentences.end());
  const Order shuffle = Order::random(count_of(sentences), 0);
  std::vector<Words> shuffled;
  for (const int index : shuffle.positions()) shuffled.push_back(std::move(sentences[index]));
  return shuffled;
}

std::string text_from(std::string_view source) {
  if (const Grammar* grammar = find_grammar(source)) return grammar->sentences();
  check_corpus_size(source, max_corpus_bytes);
  return std::string(source);
}

}  // namespace

void check_corpus_size(std::string_view text, std::size_t limit) {
  if (text.size() > limit)
    fail(
        "The text is too long to train on. It has {size} kB, and the limit is {limit} kB. Use a "
        "part of it.",
        {{"size", text.size() / 1024 + 1}, {"limit", limit / 1024}});
}

Corpus::Corpus(std::string_view source, int length) : words(reserved.begin(), reserved.end()) {
  std::vector<Words> sentences = sentences_of(text_from(source));
  sentences =
      shuffled_without_repeats(length > 0 ? of_length(sentences, length) : std::move(sentences));
  if (count_of(sentences) < fewest_sentences)
    fail(
        "The text is too short to train on. It needs at least {least} different sentences, and has "
        "{count}. A few thousand work best.",
        {{"least", fewest_sentences}, {"count", sentences.size()}});
  int held_count = 0;
  for (int tokens = 0; tokens < most_held_out_tokens && held_count < count_of(sentences) / 5;
       ++held_count)
    tokens += count_of(sentences[held_count]);

  std::map<std::string, int> counts;
  for (const Words& sentence : std::span(sentences).subspan(held_count)) {
    for (const std::string& word : sentence) ++counts[word];
  }
  std::vector<std::pair<std::string, int>> commonest(counts.begin(), counts.end());
  std::ranges::stable_sort(commonest, std::greater(), [](const auto& each) { return each.second; });
  commonest.resize(std::min(count_of(commonest), most_words));
  const double total =
      std::accumulate(commonest.begin(), commonest.end(), 0.0,
                      [](double sum, const auto& each) { return sum + each.second; });
  // A reserved token is never an answer, so it starts out far less likely than any word.
  log_shares.assign(reserved.size(), -20);
  std::unordered_map<std::string, int> ids;
  for (const auto& [word, count] : commonest) {
    ids[word] = count_of(words);
    words.push_back(word);
    log_shares.push_back(static_cast<float>(std::log(count / total)));
  }

  for (int index = 0; const Words& sentence : sentences) {
    std::vector<int> encoded;
    for (const std::string& word : sentence)
      encoded.push_back(ids.contains(word) ? ids[word] : unknown);
    Sentences& side = index++ < held_count ? held_out : training;
    if (std::ranges::max(encoded) != unknown) side.push_back(std::move(encoded));
  }
  if (held_out.empty() || commonest.size() < 2)
    fail("The text’s sentences have too few words in common to train on. Use ordinary sentences.");
}

std::vector<int> Corpus::encode(std::string_view text) const {
  std::vector<int> ids;
  for (const std::string& word : words_of(text)) {
    const auto found = std::ranges::find(words, word);
    ids.push_back(found != words.end() ? static_cast<int>(found - words.begin()) : unknown);
  }
  return ids;
}

std::string Corpus::text_of(const std::vector<int>& ids) const {
  Words spelled;
  for (const int id : ids) spelled.push_back(words[id]);
  return joined_words(spelled);
}

}  // namespace permlens::train
