
#include "core/base/strings.hpp"
#include "core/base/unicode.hpp"
#include "core/text/tokenizer.hpp"
#include "core/text/tokenizer_files.hpp"

namespace permlens {
namespace {

/// A token for each character or each word, with no word-start marks. Spaces give none.
class WordLevelTokenizer final : public Tokenizer {
 public:
  explicit WordLevelTokenizer(const TokenizerFiles& files)
      : Tokenizer(files.file.value("normalizer", Json())) {
    const Json splitting = files.file.value("pre_tokenizer", Json());
    if (splitting == splitting_by(word_pattern)) {
      pieces_of_ = split_words;
    } else if (splitting != splitting_by(character_pattern)) {
      refuse_part("pre_tokenizer", splitting);
    }
    vocabulary_.add_all(files.file["model"].at("vocab"));
    roles_ = roles_in(files);
    add_tokens(files, {{}, {}, {roles_.separator, roles_.classifier}});
  }

 private:
  void append(std::string_view text, Tokens& tokens) const override {
    const std::string spelled = with_plain_spaces(text);
    for (const std::string_view word : split(spelled, ' ')) {
      for (const std::string& piece : pieces_of_(word)) {
        const auto id = find_trained(piece);
        tokens.push_back(id ? token(*id) : unknown(piece, piece));
      }
    }
  }

  std::vector<std::string> (*pieces_of_)(std::string_view) = graphemes;
};

}  // namespace

std::unique_ptr<Tokenizer> make_word_level_tokenizer(const TokenizerFiles& files) {
  return std::make_unique<WordLevelTokenizer>(files);
}

}  // namespace permlens
