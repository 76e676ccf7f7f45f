#include "core/base/error.hpp"
#include "core/base/json.hpp"
#include "core/base/strings.hpp"
#include "core/base/unicode.hpp"
#include "core/text/tokenizer.hpp"

namespace permlens {
namespace {

/// A token for each character, with no word-start marks. Spaces give none.
class CharacterTokenizer final : public Tokenizer {
 public:
  explicit CharacterTokenizer(const Json& tokenizer) {
    const Json by_character = Json::parse(R"({"type": "Sequence", "pretokenizers": [
        {"type": "WhitespaceSplit"},
        {"type": "Split", "pattern": {"Regex": "\\X"}, "behavior": "Isolated", "invert": false}]})");
    const Json& steps = tokenizer.at("normalizer").at("normalizers");
    bool is_understood =
        tokenizer.at("pre_tokenizer") == by_character && steps.at(0).at("type") == "NFKC";
    for (int index = 1; is_understood && index < count_of(steps); ++index) {
      const Json& step = steps[index];
      is_understood =
          step.at("type") == "Replace" && !step.at("pattern").value("String", "").empty();
      if (is_understood)
        respellings_.emplace_back(step["pattern"]["String"].get<std::string>(),
                                  step.at("content").get<std::string>());
    }
    if (!is_understood)
      fail(
          "This WordLevel tokenizer prepares its text in a way that permlens does not know. Remove "
          "tokenizer.json, and give token ids.");
    vocabulary_.add_all(tokenizer.at("model").at("vocab"));
    vocabulary_.add_added_tokens(tokenizer);
    unknown_id_ = vocabulary_.id(tokenizer.at("model").at("unk_token").get<std::string>());
  }

  [[nodiscard]] Tokens with_special_tokens(Tokens tokens) const override {
    tokens.insert(tokens.end(), {named("<sep>"), named("<cls>")});
    return tokens;
  }

 private:
  void append(std::string_view text, Tokens& tokens) const override {
    std::string spelled = normalized(text, NormalForm::nfkc);
    for (const auto& [from, to] : respellings_) spelled = replaced(std::move(spelled), from, to);
    std::u32string characters = decode_utf8(spelled);
    std::ranges::replace_if(characters, is_space, U' ');
    spelled = encode_utf8(characters);
    for (const std::string_view word : split(spelled, ' ')) {
      for (const std::string& character : graphemes(word)) {
        const auto id = vocabulary_.find(character);
        tokens.push_back(id ? token(*id)
                            : Token{unknown_id_, character, character, Token::Kind::unknown});
      }
    }
  }

  [[nodiscard]] Token ordinary_token(int id) const override {
    return {id, vocabulary_.piece(id), vocabulary_.piece(id)};
  }

  std::vector<std::pair<std::string, std::string>> respellings_;
  int unknown_id_ = 0;
};

}  // namespace

std::unique_ptr<Tokenizer> make_character_tokenizer(const Json& tokenizer) {
  return std::make_unique<CharacterTokenizer>(tokenizer);
}

}  // namespace permlens
