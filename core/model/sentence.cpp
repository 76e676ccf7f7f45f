#include "core/model/sentence.hpp"

#include <algorithm>

#include "core/base/limits.hpp"
#include "core/base/unicode.hpp"
#include "core/text/byte_pieces.hpp"

namespace permlens {
namespace {

enum class Role { sentence, memory };

void check_count(int count, Role role) {
  if (count <= max_tokens) return;
  if (role == Role::memory)
    fail("The memory has {count} tokens, and permlens takes up to {limit}. Use a shorter one.",
         {{"count", count}, {"limit", max_tokens}});
  fail("The input has {count} tokens, and permlens takes up to {limit}. Use a shorter one.",
       {{"count", count}, {"limit", max_tokens}});
}

void check_readable(const LanguageModel& model, const std::string& text, Role role) {
  const bool is_memory = role == Role::memory;
  if (text.size() > max_text_bytes) {
    if (is_memory)
      fail(
          "The memory is {bytes} bytes long, far more than the {limit} tokens that permlens takes.",
          {{"bytes", text.size()}, {"limit", max_tokens}});
    fail("The text is {bytes} bytes long, far more than the {limit} tokens that permlens takes.",
         {{"bytes", text.size()}, {"limit", max_tokens}});
  }
  if (!is_utf8(text)) {
    if (is_memory) fail("The memory is not valid UTF-8. Check your terminal's encoding.");
    fail("The text is not valid UTF-8. Check your terminal's encoding.");
  }
  if (!model.tokenizer && model.network && !trimmed(text).empty()) {
    if (!model.why_no_tokenizer.empty()) fail_with(model.why_no_tokenizer);
    if (is_memory)
      fail(
          "The model {model} has no tokenizer, so it cannot read the memory. Give token ids with "
          "--ids, or add its tokenizer to the folder.",
          {{"model", model.title}});
    fail(
        "The model {model} has no tokenizer, so it cannot read the text. Give token ids with "
        "--ids, or add its tokenizer to the folder.",
        {{"model", model.title}});
  }
}

std::vector<std::string> spaced_words(std::string_view text) {
  std::vector<std::string> words(1);
  for (const char32_t character : decode_utf8(text)) {
    if (is_space(character) || character < U' ') {
      words.emplace_back();
    } else {
      words.back() += encode_utf8(character);
    }
  }
  std::erase(words, "");
  return words;
}

Tokens tokenize(const LanguageModel& model, const std::string& text, Role role, Split split) {
  check_readable(model, text, role);
  if (model.tokenizer) return model.tokenizer->encode(text);
  Tokens tokens;
  const std::vector<AddedToken> separators{{"<sep>"}, {"<cls>"}};
  for (const TextPart& part : split_at_added(text, separators)) {
    const bool is_separator = part.added != nullptr;
    const std::string whole(part.text);
    const auto words_of = split == Split::spaces ? spaced_words : split_words;
    for (const std::string& word : is_separator ? std::vector{whole} : words_of(whole)) {
      tokens.push_back(
          {-1, word, word, is_separator ? Token::Kind::separator : Token::Kind::ordinary});
    }
  }
  return tokens;
}

Tokens tokens_of_ids(const LanguageModel& model, const std::vector<int>& ids) {
  Tokens tokens;
  for (const int id : ids) {
    if (id < 0) fail("The id {id} is negative. Token ids start at 0.", {{"id", id}});
    if (model.network && id >= model.network->info().vocabulary_size) {
      fail("The id {id} is outside this model's vocabulary, which runs from 0 to {last}.",
           {{"id", id}, {"last", model.network->info().vocabulary_size - 1}});
    }
    tokens.push_back(model.token(id));
  }
  return tokens;
}

/// "A <sep> B <sep> <cls>" is 0,0,1,1,2. A single sentence has no segment term.
std::vector<int> pair_segments(const Tokens& tokens, const std::string& separator) {
  std::vector<int> segments;
  int segment = 0;
  for (const Token& token : tokens) {
    segments.push_back(segment);
    if (token.piece == separator) ++segment;
  }
  return segment >= 2 ? segments : std::vector<int>{};
}

void apply_blanks(const LanguageModel& model, Sentence& sentence) {
  check_blanks(sentence);
  for (const int position : sentence.input.blanks) {
    // Nothing reads a blank, so any id can hold its place.
    Token& token = sentence.tokens[position];
    const std::optional<int> mask_id =
        model.tokenizer && token.id >= 0 ? model.tokenizer->find("<mask>") : std::nullopt;
    token = {mask_id.value_or(token.id), "<mask>", "<mask>", Token::Kind::mask};
  }
  for (const auto [position, id, is_tied] : sentence.input.filled) {
    const Token& token = sentence.tokens[position] = tokens_of_ids(model, {id})[0];
    if (!can_fill_blank(token))
      fail("The reserved token {token} cannot fill a blank.", {{"token", token.piece}});
  }
}

/// `model` reads nothing of it, but is there for the next text.
std::shared_ptr<const Sentence> given_sentence(const LanguageModel& model, Input input) {
  if (input != input_of_attention(input.attention, input.pieces))
    fail_with(why_not_with_given_attention());
  check_piece_count(count_of(input.pieces), input.attention->read().size());
  Tokens tokens = tokens_of_pieces(input.pieces);
  return std::make_shared<const Sentence>(
      Sentence{model.name, Objective::given, false, std::move(input), std::move(tokens)});
}

template <typename Test>
std::vector<int> positions_where(const Sentence& sentence, const Test& test) {
  std::vector<int> positions;
  for (int position = 0; position < sentence.size(); ++position) {
    if (test(position)) positions.push_back(position);
  }
  return positions;
}

}  // namespace

int Sentence::unknown_count() const {
  return static_cast<int>(std::ranges::count(tokens, Token::Kind::unknown, &Token::kind));
}

bool Sentence::is_open_blank(int position) const {
  return tokens[position].kind == Token::Kind::mask && has_order() &&
         (input.kind == Input::Kind::text || std::ranges::count(input.blanks, position) > 0) &&
         std::ranges::count(input.filled, position, &Filling::position) == 0;
}

bool Sentence::is_blank(int position) const {
  return is_open_blank(position) ||
         std::ranges::count(input.filled, position, &Filling::position) > 0;
}

std::vector<int> Sentence::open_blanks() const {
  return positions_where(*this, [this](int position) { return is_open_blank(position); });
}

std::vector<int> Sentence::separators() const {
  std::vector<int> positions;
  for (int position = 0; position < size(); ++position) {
    if (tokens[position].kind == Token::Kind::separator) positions.push_back(position);
  }
  return positions;
}

std::vector<int> Sentence::pads() const {
  if (input.kind != Input::Kind::text || !has_order()) return {};
  return positions_where(*this, [this](int position) {
    return tokens[position].kind == Token::Kind::special && tokens[position].piece == "<pad>";
  });
}

void check_blanks(const Sentence& sentence) {
  std::vector<int> filled;
  for (const Filling& each : sentence.input.filled) filled.push_back(each.position);
  for (const std::vector<int>& positions : {sentence.input.blanks, filled}) {
    for (const int position : positions) {
      if (!sentence.has_order()) fail_with(why_no_order(sentence.objective));
      if (position < 0 || position >= sentence.size())
        fail("There is no position {position} for a blank. The last is {last}.",
             {{"position", position + 1LL}, {"last", sentence.size()}});
      if (std::ranges::count(positions, position) > 1)
        fail("The blanks repeat {position}.", {{"position", position + 1}});
    }
  }
}

Message why_no_order(Objective objective) {
  if (objective == Objective::given) return why_not_with_given_attention();
  if (objective == Objective::masked)
    return tr(
        "BERT reads the whole text at once, so it has no order to change and no query stream. "
        "Choose an XLNet for those.");
  return tr(
      "GPT-2 always predicts from left to right, so it has no order to change and no query stream. "
      "Choose an XLNet for those.");
}

Input input_of_attention(std::shared_ptr<const GivenAttention> attention,
                         std::vector<std::string> pieces) {
  if (pieces.empty()) {
    for (int number = 1; number <= attention->read().size(); ++number)
      pieces.push_back(std::to_string(number));
  }
  return {.kind = Input::Kind::attention,
          .text = "",
          .attention = {std::move(attention)},
          .pieces = std::move(pieces)};
}

LanguageModel model_on_show(const Input& input, const LanguageModel& reader) {
  if (!input.attention) return reader;
  return {reader.name, tr("your own"), input.attention};
}

std::shared_ptr<const Sentence> read_sentence(const LanguageModel& model, Input input) {
  if (input.kind == Input::Kind::attention) return given_sentence(model, std::move(input));
  input.attention.reset();
  input.pieces.clear();

  Sentence sentence;
  sentence.model = model.name;
  if (model.network && input.kind != Input::Kind::length) {
    sentence.objective = model.network->info().objective;
    sentence.sees_ahead = model.network->info().sees_ahead;
  }
  sentence.input.special_tokens = input.special_tokens;
  if (input.kind == Input::Kind::length) {
    if (input.length < 1)
      fail("The length is {length}. Give a number from 1 to {limit}.",
           {{"length", input.length}, {"limit", max_tokens}});
    check_count(input.length, Role::sentence);
    for (int number = 1; number <= input.length; ++number)
      sentence.tokens.push_back(numbered_token(number, -1));
  } else if (input.kind == Input::Kind::ids) {
    sentence.tokens = tokens_of_ids(model, input.ids);
  } else {
    sentence.tokens = tokenize(model, input.text, Role::sentence, input.split);
    if (sentence.has_special_tokens() && !sentence.tokens.empty()) {
      sentence.tokens =
          model.tokenizer ? model.tokenizer->with_special_tokens(std::move(sentence.tokens))
                          : tokenize(model, input.text + "<sep><cls>", Role::sentence, input.split);
      if (sentence.objective != Objective::next_token)
        sentence.segments = pair_segments(sentence.tokens,
                                          model.tokenizer ? model.tokenizer->separator() : "<sep>");
    }
  }
  check_count(sentence.size(), Role::sentence);
  sentence.memory = tokenize(model, input.memory, Role::memory, input.split);
  check_count(count_of(sentence.memory), Role::memory);
  if (!input.segments.empty()) {
    check_segment_count(count_of(input.segments), sentence.size());
    sentence.segments = input.segments;
  }
  sentence.input = std::move(input);
  apply_blanks(model, sentence);
  if (model.network && sentence.has_ids())
    model.network->check(ids_of(sentence.tokens), sentence.segments, !sentence.memory.empty());
  return std::make_shared<const Sentence>(std::move(sentence));
}

}  // namespace permlens
