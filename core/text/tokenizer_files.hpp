#pragma once

#include "core/base/json.hpp"
#include "core/text/tokenizer.hpp"

// What a folder says about its tokenizer, read as AutoTokenizer of transformers 5 reads it.

namespace permlens {

enum class Algorithm { wordpiece, byte_pairs, unigram, word_level };

struct TokenizerFiles {
  /// `model_type` is config.json's, and `named_class` its `tokenizer_class`, if any.
  TokenizerFiles(Path place, const std::string& model_type, std::string named_class);
  /// For a tokenizer.json of the type WordLevel, and its settings.
  static TokenizerFiles in_memory(Json word_level, Json settings);

  Path folder;
  Json file;      // tokenizer.json, or null
  Json settings;  // tokenizer_config.json, with the older special_tokens_map.json
  Algorithm algorithm{};
  /// A class such as BertTokenizer has steps of its own, and takes little but the vocabulary from
  /// `file`. The general class takes every step from there.
  bool follows_file = false;

  /// The piece for a role such as "unk_token".
  [[nodiscard]] std::string special(const char* role, const char* usual) const;
  /// A setting of the class. Without one, what `step` of tokenizer.json has under `key`.
  [[nodiscard]] Json setting(const char* name, const char* step, const char* key,
                             const Json& usual) const;
  /// In the order of their ids. Those that only the settings name come last, with no id.
  [[nodiscard]] std::vector<AddedToken> added_tokens() const;
  /// Refuses unless the `model` of tokenizer.json lacks `key` or has one of these values.
  void require_of_model(const char* key, const Json& values) const;

 private:
  TokenizerFiles() = default;
};

/// Throws `UnknownTokenizer`: tokenizer.json has `value` under `key`.
[[noreturn]] void refuse_part(const char* key, const Json& value);

// A tokenizer of the type WordLevel has a token for each character, or for each of `split_words`.
inline constexpr const char* character_pattern = R"(\X)";
inline constexpr const char* word_pattern =
    R"((?:(?![\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\p{Bopomofo}ー０-ｚ])(?=[\p{L}\p{N}])\X)+|\X)";
/// The `pre_tokenizer` that splits at spaces, and then into the matches of that pattern.
Json splitting_by(const char* pattern);

/// Null has no step. A "Sequence" has its steps under `key`.
std::vector<Json> steps_of(const Json& part, const char* key);

}  // namespace permlens
