#include "core/text/unigram.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "core/base/error.hpp"
#include "core/base/json.hpp"
#include "core/base/strings.hpp"
#include "core/base/unicode.hpp"

namespace permlens {
namespace {

/// Passes over padding and line breaks.
std::string decode_base64(std::string_view text) {
  constexpr std::string_view digits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string bytes;
  std::size_t bits = 0;
  unsigned bit_count = 0;
  for (const char digit : text) {
    const std::size_t value = digits.find(digit);
    if (value == std::string_view::npos) continue;
    bits = bits << 6U | value;
    bit_count += 6;
    if (bit_count < 8) continue;
    bit_count -= 8;
    bytes += static_cast<char>(bits >> bit_count & 0xFFU);
  }
  return bytes;
}

std::string character_map(const Json& tokenizer) {
  const Json& normalizer = tokenizer.at("normalizer");
  for (const Json& step :
       normalizer.contains("normalizers") ? normalizer["normalizers"] : Json::array({normalizer})) {
    if (!step.contains("precompiled_charsmap") || !step["precompiled_charsmap"].is_string())
      continue;
    return decode_base64(step["precompiled_charsmap"].get<std::string>());
  }
  return "";
}

}  // namespace

Unigram::Unigram(const Json& tokenizer, Vocabulary& vocabulary) : vocabulary_(vocabulary) {
  for (const Json& entry : tokenizer.at("model").at("vocab")) {
    const auto piece = entry.at(0).get<std::string>();
    vocabulary.add(count_of(scores_), piece);
    scores_.push_back(entry.at(1).get<double>());
    unknown_score_ = std::min(unknown_score_, scores_.back() - 10);
    longest_piece_ = std::max(longest_piece_, piece.size());
  }
  const std::string map = character_map(tokenizer);
  if (map.size() < 4) return;
  const std::uint64_t trie_bytes = little_endian(map.substr(0, 4));
  if (trie_bytes < 4 || trie_bytes > map.size() - 4)
    fail("The tokenizer's character map is damaged. Download or copy tokenizer.json again.");
  trie_.resize(trie_bytes / 4);
  std::memcpy(trie_.data(), map.data() + 4, trie_.size() * 4);
  replacements_ = map.substr(4 + trie_bytes);
}

std::optional<std::string> Unigram::replacement(std::string_view text) const {
  const auto offset = [](std::uint32_t unit) { return (unit >> 10U) << ((unit & 0x200U) >> 6U); };
  if (trie_.empty()) return std::nullopt;
  std::size_t node = offset(trie_[0]);
  for (const unsigned char byte : text) {
    node ^= byte;
    if (node >= trie_.size() || (trie_[node] & 0x800000FFU) != byte) break;
    const bool has_value = (trie_[node] & 0x100U) != 0;
    node ^= offset(trie_[node]);
    if (has_value && node < trie_.size() && (trie_[node] & 0x7FFFFFFFU) < replacements_.size())
      return replacements_.c_str() + (trie_[node] & 0x7FFFFFFFU);
  }
  return std::nullopt;
}

std::string Unigram::mapped(const std::string& text) const {
  std::string result;
  for (const std::string& grapheme : graphemes(text)) {
    // As the reference does it: a short grapheme as a whole, and otherwise each of its characters.
    if (const auto whole = grapheme.size() < 6 ? replacement(grapheme) : std::nullopt) {
      result += *whole;
      continue;
    }
    for (const char32_t character : decode_utf8(grapheme))
      result += replacement(encode_utf8(character)).value_or(encode_utf8(character));
  }
  return result;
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

std::vector<std::string> Unigram::pieces(const std::string& text) const {
  std::u32string characters = decode_utf8(mapped(text));
  std::ranges::replace_if(
      characters, [](char32_t character) { return is_space(character) || character == U'▁'; },
      U' ');
  const std::string plain = encode_utf8(characters);
  std::vector<std::string> result;
  for (const auto word : split(plain, ' ')) {
    if (!word.empty()) append_best_path(std::string(word_start).append(word), result);
  }
  return result;
}

}  // namespace permlens
