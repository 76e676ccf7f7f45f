
#include "core/base/strings.hpp"
#include "core/base/unicode.hpp"
#include "core/text/tokenizer.hpp"
#include "core/text/tokenizer_files.hpp"

namespace permlens {
namespace {

/// A token for each character, with no word-start marks. Spaces give none.
class CharacterTokenizer final : public Tokenizer {
 public:
  explicit CharacterTokenizer(const TokenizerFiles& files)
      : Tokenizer(files.file.value("normalizer", Json())) {
    const Json by_character = Json::parse(R"({"type": "Sequence", "pretokenizers": [
        {"type": "WhitespaceSplit"},
        {"type": "Split", "pattern": {"Regex": "\\X"}, "behavior": "Isolated", "invert": false}]})");
    const Json splitting = files.file.value("pre_tokenizer", Json());
    if (splitting != by_character) refuse_part("pre_tokenizer", splitting);
    vocabulary_.add_all(files.file["model"].at("vocab"));
    roles_ = roles_in(files);
    add_tokens(files, {{}, {}, {roles_.separator, roles_.classifier}});
  }

 private:
  void append(std::string_view text, Tokens& tokens) const override {
    const std::string spelled = with_plain_spaces(text);
    for (const std::string_view word : split(spelled, ' ')) {
      for (const std::string& character : graphemes(word)) {
        const auto id = find_trained(character);
        tokens.push_back(id ? token(*id) : unknown(character, character));
      }
    }
  }
};

}  // namespace

std::unique_ptr<Tokenizer> make_character_tokenizer(const TokenizerFiles& files) {
  return std::make_unique<CharacterTokenizer>(files);
}

}  // namespace permlens
