#pragma once

#include <optional>

#include "core/base/shared.hpp"
#include "core/model/given_attention.hpp"
#include "core/model/language_model.hpp"

namespace permlens {

/// What a token is where there is no model: a word or a CJK character, or all between two spaces.
enum class Split { characters, spaces };
template <>
inline constexpr std::array<std::string_view, 2> names_of<Split>{"characters", "spaces"};

/// A token that the model wrote into a blank.
struct Filling {
  int position = 0;
  int id = 0;
  bool is_tied = false;  // It was written in the same round as the one before, and so without it.
  bool operator==(const Filling&) const = default;
};

/// What the user gave.
struct Input {
  enum class Kind { text, ids, length, attention };

  Kind kind = Kind::text;
  std::string text = "New York is a city";
  std::vector<int> ids;
  int length = 0;
  std::vector<int> segments;
  std::string memory;
  std::optional<bool> special_tokens;  // unset: as is usual for the model
  Split split = Split::characters;
  std::vector<int> blanks;      // positions that were emptied. A typed <mask> is a blank anyway
  std::vector<Filling> filled;  // in the order of filling
  Shared<GivenAttention> attention;
  std::vector<std::string> pieces;  // These are its tokens, as their tokenizer spells them.

  /// For another text or model, whose positions and ids mean something else.
  void forget_blanks() {
    blanks.clear();
    filled.clear();
  }

  bool operator==(const Input&) const = default;
};

template <>
inline constexpr std::array<std::string_view, 4> names_of<Input::Kind>{"text", "ids", "length",
                                                                       "attention"};

/// An input as one model reads it.
struct Sentence {
  std::string model{no_model};
  Objective objective = Objective::permutation;  // the model's
  bool sees_ahead = false;                       // as in `ModelInfo`
  Input input;
  Tokens tokens;
  Tokens memory;
  std::vector<int> segments;

  [[nodiscard]] int size() const { return count_of(tokens); }
  /// BERT and GPT-2 have neither an order nor a query stream.
  [[nodiscard]] bool has_order() const { return objective == Objective::permutation; }
  [[nodiscard]] bool has_special_tokens() const {
    return input.special_tokens.value_or(objective == Objective::masked);
  }
  [[nodiscard]] int unknown_count() const;
  [[nodiscard]] std::vector<int> separators() const;
  [[nodiscard]] bool has_ids() const { return !tokens.empty() && tokens[0].id >= 0; }

  // Only XLNet has these. A token that is given as an id is literal: neither a blank nor a pad.
  [[nodiscard]] bool is_open_blank(int position) const;
  [[nodiscard]] bool is_blank(int position) const;
  [[nodiscard]] std::vector<int> open_blanks() const;
  [[nodiscard]] std::vector<int> pads() const;
  [[nodiscard]] int blank_count() const { return count_of(open_blanks()) + count_of(input.filled); }
  [[nodiscard]] bool has_blanks() const { return blank_count() > 0; }

  bool operator==(const Sentence&) const = default;
};

/// Why BERT or GPT-2 has no order, with the remedy.
Message why_no_order(Objective objective);

/// Not <unk>, <sep> or any other reserved token.
inline bool can_fill_blank(const Token& token) {
  return token.kind == Token::Kind::ordinary || token.kind == Token::Kind::space;
}
/// Throws unless the blanks and what fills them are distinct positions of the sentence.
void check_blanks(const Sentence& sentence);

/// Without `pieces`, its tokens are numbers.
Input input_of_attention(std::shared_ptr<const GivenAttention> attention,
                         std::vector<std::string> pieces = {});

/// The model whose numbers are shown: `reader`, unless the input brings its own attention.
LanguageModel model_on_show(const Input& input, const LanguageModel& reader);

std::shared_ptr<const Sentence> read_sentence(const LanguageModel& model, Input input);

}  // namespace permlens
