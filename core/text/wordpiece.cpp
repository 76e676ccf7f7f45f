
#include <algorithm>
#include <utility>

#include "core/base/ascii.hpp"
#include "core/base/json.hpp"
#include "core/base/limits.hpp"
#include "core/base/strings.hpp"
#include "core/base/unicode.hpp"
#include "core/text/tokenizer.hpp"

namespace permlens {
namespace {

constexpr std::size_t longest_word = 100;  // characters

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

/// The reference counts ASCII's symbols as punctuation too.
bool is_bert_punctuation(char32_t character) {
  if (character > U' ' && character <= U'~')
    return !is_ascii_alphanumeric(static_cast<char>(character));
  return is_punctuation(character);
}

bool is_dropped(char32_t character) {
  if (character == U'\t' || character == U'\n' || character == U'\r') return false;
  return character == 0xFFFD || is_unprintable(character);
}

class WordPiece final : public Tokenizer {
 public:
  explicit WordPiece(const Path& folder) {
    Json settings = Json::object();
    if (exists(folder / "tokenizer.json")) {
      const Json tokenizer = read_json_object(folder / "tokenizer.json");
      vocabulary_.add_all(tokenizer.at("model").at("vocab"));
      vocabulary_.add_added_tokens(tokenizer);
      if (tokenizer.at("normalizer").contains("lowercase"))
        settings["do_lower_case"] = tokenizer["normalizer"]["lowercase"];
    } else {
      const std::string lines = read_text_file(folder / "vocab.txt", max_json_bytes);
      for (const auto line :
           split(std::string_view(lines).substr(0, lines.find_last_not_of('\n') + 1), '\n'))
        vocabulary_.add(size(), std::string(line));
    }
    if (exists(folder / "tokenizer_config.json"))
      settings.merge_patch(read_json_object(folder / "tokenizer_config.json"));
    lowercases_ = settings.value("do_lower_case", true);
    strips_accents_ = settings.value("strip_accents", lowercases_);
    splits_ideographs_ = settings.value("tokenize_chinese_chars", true);
    vocabulary_.reserve({"[UNK]", "[CLS]", "[SEP]", "[PAD]", "[MASK]"});
    unknown_id_ = vocabulary_.id("[UNK]");
  }

  [[nodiscard]] Tokens with_special_tokens(Tokens tokens) const override {
    tokens.insert(tokens.begin(), named("[CLS]"));
    tokens.push_back(named("[SEP]"));
    return tokens;
  }

 private:
  [[nodiscard]] Token ordinary_token(int id) const override {
    return {id, vocabulary_.piece(id), vocabulary_.piece(id)};
  }

  void append(std::string_view text, Tokens& tokens) const override {
    std::u32string characters = decode_utf8(text);
    std::erase_if(characters, is_dropped);
    if (strips_accents_) {
      characters = decode_utf8(normalized(encode_utf8(characters), NormalForm::nfd));
      std::erase_if(characters, is_nonspacing_mark);
    }
    if (lowercases_) std::ranges::transform(characters, characters.begin(), lowercase_letter);

    std::u32string word;
    for (const char32_t character : characters + U' ') {
      const bool stands_alone =
          is_bert_punctuation(character) || (splits_ideographs_ && is_ideograph(character));
      if (stands_alone || is_space(character)) append_word(std::exchange(word, U""), tokens);
      if (!is_space(character)) word += character;
      if (stands_alone) append_word(std::exchange(word, U""), tokens);
    }
  }

  /// Longest pieces first. If any part has none, the whole word is unknown.
  void append_word(std::u32string_view word, Tokens& tokens) const {
    const std::size_t first = tokens.size();
    for (std::size_t start = 0; start < word.size();) {
      std::optional<int> id;
      std::size_t end = word.size() <= longest_word ? word.size() : start;
      for (; end > start; --end) {
        id = vocabulary_.find((start > 0 ? "##" : "") +
                              encode_utf8(word.substr(start, end - start)));
        if (id) break;
      }
      if (!id) {
        tokens.resize(first);
        tokens.push_back({unknown_id_, "[UNK]", encode_utf8(word), Token::Kind::unknown});
        return;
      }
      tokens.push_back(token(*id));
      start = end;
    }
  }

  int unknown_id_ = 0;
  bool lowercases_ = true;
  bool strips_accents_ = true;
  bool splits_ideographs_ = true;
};

}  // namespace

std::unique_ptr<Tokenizer> load_wordpiece_tokenizer(const Path& folder) {
  if (!exists(folder / "tokenizer.json") && !exists(folder / "vocab.txt")) return nullptr;
  return std::make_unique<WordPiece>(folder);
}

}  // namespace permlens
