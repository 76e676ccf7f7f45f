#include "core/draw/text.hpp"

#include <cmath>

#include "core/base/strings.hpp"
#include "core/base/unicode.hpp"
#include "core/draw/unbroken.hpp"

namespace permlens {
namespace {

std::string key_for(std::string_view text, Weight weight, float width = 0) {
  std::string key(1, static_cast<char>(weight));
  if (width > 0) key += std::to_string(std::lround(width * 16));
  return key.append(1, ' ').append(text);
}

/// Cairo refuses a page that holds one of Unicode's noncharacters, such as U+FFFE. Their stand-ins
/// have as many bytes, so that a caret keeps its place.
std::string drawable(std::string_view text) {
  std::u32string characters = decode_utf8(text);
  for (char32_t& each : characters) {
    if ((each & 0xFFFEU) == 0xFFFE || (each >= 0xFDD0 && each <= 0xFDEF))
      each = each > 0xFFFF ? U'\U0010FFFD' : U'\uFFFD';
  }
  return encode_utf8(characters);
}

constexpr char32_t word_joiner = U'\u2060';
constexpr char32_t break_point = U'\u200B';
constexpr char32_t unbreakable_space = U'\u00A0';

/// Both platforms know Unicode's ways to forbid a break.
std::u32string glued(std::u32string_view piece) {
  const auto may_part = [](char32_t each) {
    return !joins_into_words(each) && !is_mark(each) && !is_unprintable(each);
  };
  std::u32string text;
  for (const char32_t each : piece) {
    if (!text.empty() && !is_mark(each) && !is_unprintable(each) &&
        (may_part(text.back()) || may_part(each)))
      text += word_joiner;
    text += each == U' ' ? unbreakable_space : each;
  }
  return text;
}

}  // namespace

/// Forgets everything when it is full, which bounds memory and costs one slower frame.
template <typename Value>
template <typename Make>
Value TextShaper::Cache<Value>::find_or_make(std::string key, const Make& make) {
  if (const auto found = values.find(key); found != values.end()) return found->second;
  Value value = make();
  bytes += key.size() + 32;
  if (bytes > 400'000) {
    values.clear();
    bytes = 0;
  }
  return values.emplace(std::move(key), std::move(value)).first->second;
}

std::shared_ptr<const ShapedText> TextShaper::shape(std::string_view text, Weight weight) {
  return shaped_.find_or_make(key_for(text, weight), [&] {
    std::string line = drawable(text);
    for (char& byte : line) {
      if (static_cast<unsigned char>(byte) < ' ') byte = ' ';
    }
    return shape_line(std::move(line), weight);
  });
}

std::shared_ptr<const ShapedText> TextShaper::shape_within(std::string_view text, Weight weight,
                                                           float width) {
  auto whole = shape(text, weight);
  if (whole->width() <= width + 0.01F) return whole;
  return shaped_.find_or_make(key_for(text, weight, std::max(width, 0.1F)), [&] {
    auto kept = graphemes(text);
    const float estimate = std::max(0.0F, width / whole->width() * as_float(count_of(kept)));
    kept.resize(std::min(kept.size(), static_cast<std::size_t>(estimate + 2)));
    for (; !kept.empty(); kept.pop_back()) {
      // The cut goes between two words, if there are two.
      if (kept.back() != " " && std::ranges::count(kept, " ") > 0 &&
          joins_into_words(decode_utf8(kept.back())[0]))
        continue;
      auto shorter = shape(joined(kept, "") + "…", weight);
      if (shorter->width() <= width) return shorter;
    }
    return shape(width >= 1 ? "…" : "", weight);
  });
}

std::vector<std::string> TextShaper::wrap(std::string_view text, Weight weight, float width) {
  width = std::clamp(width, 2.0F, 10000.0F);
  return wrapped_.find_or_make(key_for(text, weight, width), [&] {
    std::u32string marked;
    for (const auto& [piece, is_whole] : unbroken_pieces(decode_utf8(drawable(text)))) {
      // One that is wider than a line had better break at its spaces.
      const bool is_kept = is_whole && !std::ranges::all_of(piece, joins_into_words) &&
                           shape(encode_utf8(piece), weight)->width() + 1 <= width;
      // Unicode allows no break beside these quotes, which would make a Chinese list one long word.
      if (piece.starts_with(U'“') && marked.ends_with(U'、')) marked += break_point;
      marked += is_kept ? glued(piece) : piece;
    }
    std::vector<std::string> lines = break_lines(encode_utf8(marked), weight, width);
    for (std::string& line : lines) {
      for (const char32_t sign : {word_joiner, break_point})
        line = replaced(line, encode_utf8(sign), "");
      line = replaced(line, encode_utf8(unbreakable_space), " ");
    }
    return lines;
  });
}

}  // namespace permlens
