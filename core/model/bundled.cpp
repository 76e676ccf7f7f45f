#include "core/model/bundled.hpp"

#include <algorithm>

#include "core/base/limits.hpp"
#include "core/base/platform.hpp"
#include "core/base/strings.hpp"
#include "core/base/unicode.hpp"

namespace permlens {
namespace {

/// Each CJK character counts as a word.
int unreadable_words(const LanguageModel& model, std::string_view text) {
  const auto is_latin = [](unsigned char byte) { return byte < 0x80 && is_letter(byte); };
  const auto is_unreadable = [&](const std::string& word) {
    // The Chinese model has Latin letters, for names, but knows no word that they spell.
    return (model.name == chinese_model && std::ranges::any_of(word, is_latin)) ||
           std::ranges::count(model.tokenizer->encode(word), Token::Kind::unknown, &Token::kind) >
               0;
  };
  std::ptrdiff_t count = 0;
  const std::vector<AddedToken> reserved{{"<sep>"}, {"<cls>"}, {"<mask>"}};
  for (const TextPart& part : split_at_added(text, reserved)) {
    if (part.added == nullptr)
      count += std::ranges::count_if(split_words(part.text), is_unreadable);
  }
  return static_cast<int>(count);
}

}  // namespace

std::string bundled_folder(std::string_view name) {
  return replaced(std::string(name), "bundled", "model");
}

Message bundled_title(std::string_view name) {
  if (name == dictionary_model) return tr("Dictionary XLNet");
  return name == chinese_model ? tr("Chinese XLNet") : tr("English XLNet");
}

bool has_bundled_model(std::string_view name) {
  std::error_code absent;
  return exists(assets_folder() / bundled_folder(name), absent);
}

std::string bundled_model_for(const Language& language) {
  if (language.is_chinese() && has_bundled_model(chinese_model)) return std::string(chinese_model);
  for (const std::string_view name : bundled_models) {
    if (has_bundled_model(name)) return std::string(name);
  }
  return std::string(no_model);
}

std::string other_bundled_model(std::string_view name) {
  return std::string(name == chinese_model ? english_model : chinese_model);
}

bool reads_better(const LanguageModel& candidate, const LanguageModel& current,
                  std::string_view text) {
  if (!is_bundled(candidate.name) || !is_bundled(current.name) || text.size() > max_text_bytes ||
      !is_utf8(text))
    return false;
  const int now = unreadable_words(current, text);
  return now > 0 && 2 * unreadable_words(candidate, text) < now;
}

}  // namespace permlens
