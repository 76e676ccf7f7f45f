#include "core/text/normalizer.hpp"

#include <algorithm>
#include <map>

#include "core/base/strings.hpp"
#include "core/base/unicode.hpp"
#include "core/text/character_map.hpp"
#include "core/text/tokenizer_files.hpp"

namespace permlens {
namespace {

using NormalizerStep = std::function<std::string(std::string)>;

bool is_ideograph(char32_t character) {
  // The reference's ranges, which skip U+2B820 to U+2B91F.
  constexpr std::array<std::array<char32_t, 2>, 7> ranges{{{0x4E00, 0x9FFF},
                                                           {0x3400, 0x4DBF},
                                                           {0x20000, 0x2A6DF},
                                                           {0x2A700, 0x2B81F},
                                                           {0x2B920, 0x2CEAF},
                                                           {0xF900, 0xFAFF},
                                                           {0x2F800, 0x2FA1F}}};
  return std::ranges::any_of(
      ranges, [=](const auto& range) { return character >= range[0] && character <= range[1]; });
}

bool is_dropped(char32_t character) {
  if (character == U'\t' || character == U'\n' || character == U'\r') return false;
  return character == 0xFFFD || is_unprintable(character);
}

std::string without(std::string_view text, bool (*is_unwanted)(char32_t)) {
  std::u32string characters = decode_utf8(text);
  std::erase_if(characters, is_unwanted);
  return encode_utf8(characters);
}

std::string with_ideographs_apart(std::string_view text) {
  std::string result;
  for (const char32_t character : decode_utf8(text))
    result += is_ideograph(character) ? " " + encode_utf8(character) + " " : encode_utf8(character);
  return result;
}

NormalizerStep bert_step(const Json& step) {
  const bool lowercases = step.value("lowercase", true);
  const Json accents = step.value("strip_accents", Json());
  return [lowercases, cleans = step.value("clean_text", true),
          splits = step.value("handle_chinese_chars", true),
          strips = accents.is_null() ? lowercases : accents.get<bool>()](std::string text) {
    if (cleans) text = with_plain_spaces(without(text, is_dropped));
    if (splits) text = with_ideographs_apart(text);
    if (strips) text = without(normalized(text, NormalForm::nfd), is_nonspacing_mark);
    return lowercases ? lowercase(text) : text;
  };
}

NormalizerStep replacing_step(const Json& step) {
  const auto to = step.at("content").get<std::string>();
  const std::string from = step.at("pattern").value("String", "");
  if (!from.empty()) return [=](std::string text) { return replaced(std::move(text), from, to); };
  // The one regular expression that SentencePiece's converted tokenizers have.
  if (step["pattern"].value("Regex", "") != " {2,}" || to != " ") refuse_part("normalizer", step);
  return [](std::string text) {
    const auto are_spaces = [](char one, char other) { return one == ' ' && other == ' '; };
    text.erase(std::unique(text.begin(), text.end(), are_spaces), text.end());
    return text;
  };
}

NormalizerStep normalizer_step(const Json& step) {
  static const std::map<std::string, NormalForm> forms{{"NFC", NormalForm::nfc},
                                                       {"NFD", NormalForm::nfd},
                                                       {"NFKC", NormalForm::nfkc},
                                                       {"NFKD", NormalForm::nfkd}};
  const auto type = step.at("type").get<std::string>();
  if (forms.contains(type))
    return [form = forms.at(type)](const std::string& text) { return normalized(text, form); };
  if (type == "BertNormalizer") return bert_step(step);
  if (type == "Replace") return replacing_step(step);
  if (type == "Lowercase") return lowercase;
  if (type == "StripAccents") return [](const std::string& text) { return without(text, is_mark); };
  if (type == "Precompiled") {
    const Json& table = step.at("precompiled_charsmap");
    return CharacterMap(table.is_null() ? "" : table.get<std::string>());
  }
  if (type != "Strip") refuse_part("normalizer", step);
  return [left = step.at("strip_left").get<bool>(), right = step.at("strip_right").get<bool>()](
             const std::string& text) { return std::string(without_spaces(text, left, right)); };
}

}  // namespace

Normalizer::Normalizer(const Json& description) {
  for (const Json& step : steps_of(description, "normalizers"))
    steps_.push_back(normalizer_step(step));
}

std::string Normalizer::operator()(std::string_view text) const {
  std::string result(text);
  for (const auto& step : steps_) result = step(std::move(result));
  return result;
}

}  // namespace permlens
