#include <utility>

#include "core/base/ascii.hpp"
#include "core/base/limits.hpp"
#include "core/base/strings.hpp"
#include "core/base/unicode.hpp"
#include "core/text/tokenizer.hpp"
#include "core/text/tokenizer_files.hpp"

namespace permlens {
namespace {

/// The reference counts ASCII's symbols as punctuation too.
bool is_bert_punctuation(char32_t character) {
  if (character > U' ' && character <= U'~')
    return !is_ascii_alphanumeric(static_cast<char>(character));
  return is_punctuation(character);
}

Json bert_normalizer(const TokenizerFiles& files) {
  if (files.follows_file) return files.file.value("normalizer", Json());
  // Here null is a value: as `do_lower_case` says.
  const bool follows_case = files.settings.value("strip_accents", Json(false)).is_null();
  return {{"type", "BertNormalizer"},
          {"lowercase", files.setting("do_lower_case", "normalizer", "lowercase", true)},
          {"strip_accents",
           follows_case ? Json()
                        : files.setting("strip_accents", "normalizer", "strip_accents", nullptr)},
          {"handle_chinese_chars",
           files.setting("tokenize_chinese_chars", "normalizer", "handle_chinese_chars", true)}};
}

class WordPiece final : public Tokenizer {
 public:
  explicit WordPiece(const TokenizerFiles& files) : Tokenizer(bert_normalizer(files)) {
    if (files.file.is_null()) {
      const std::string lines = read_text_file(files.folder / "vocab.txt", max_json_bytes);
      for (const auto line : split(without_spaces(lines, false, true), '\n'))
        vocabulary_.add(size(), std::string(without_spaces(line, false, true)));
    } else {
      files.require_of_model("continuing_subword_prefix", Json::array({"##"}));
      vocabulary_.add_all(files.file["model"].at("vocab"));
    }
    if (files.follows_file) {
      const Json splitting = files.file.value("pre_tokenizer", Json());
      if (splitting != Json{{"type", "BertPreTokenizer"}}) refuse_part("pre_tokenizer", splitting);
      longest_word_ = files.file["model"].value("max_input_chars_per_word", longest_word_);
    }
    roles_ = roles_in(files);
    add_tokens(files, {{roles_.unknown, roles_.classifier, roles_.separator, roles_.mask,
                        files.special("pad_token", "[PAD]")},
                       {roles_.classifier},
                       {roles_.separator}});
  }

 private:
  void append(std::string_view text, Tokens& tokens) const override {
    std::u32string word;
    for (const char32_t character : decode_utf8(text) + U' ') {
      const bool stands_alone = is_bert_punctuation(character);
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
      std::size_t end = word.size() <= longest_word_ ? word.size() : start;
      for (; end > start; --end) {
        id = find_trained((start > 0 ? "##" : "") + encode_utf8(word.substr(start, end - start)));
        if (id) break;
      }
      if (!id) {
        tokens.resize(first);
        tokens.push_back(unknown(roles_.unknown, encode_utf8(word)));
        return;
      }
      tokens.push_back(token(*id));
      start = end;
    }
  }

  std::size_t longest_word_ = 100;  // characters
};

}  // namespace

std::unique_ptr<Tokenizer> make_wordpiece_tokenizer(const TokenizerFiles& files) {
  if (files.file.is_null() && !exists(files.folder / "vocab.txt")) return nullptr;
  return std::make_unique<WordPiece>(files);
}

}  // namespace permlens
