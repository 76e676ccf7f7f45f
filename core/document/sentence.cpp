#include "core/document/sentence.hpp"

#include "core/base/limits.hpp"
#include "core/base/unicode.hpp"

namespace permlens {
namespace {

void check_count(int count, std::string_view what) {
  if (count > max_tokens)
    fail("The {} has {} tokens, and permlens takes up to {}. Use a shorter one.", what, count,
         max_tokens);
}

Tokens tokenize(const LanguageModel& model, const std::string& text, std::string_view what) {
  if (text.size() > max_text_bytes)
    fail("The {} is {} bytes long, far more than the {} tokens that permlens takes.", what,
         text.size(), max_tokens);
  if (!is_utf8(text)) fail("The {} is not valid UTF-8. Check your terminal's encoding.", what);
  if (model.tokenizer) return model.tokenizer->encode(text);
  if (model.network && !trimmed(text).empty()) {
    fail(
        "The model {} has no tokenizer, so it cannot read the {}. Give token ids with --ids, or "
        "add its tokenizer to the folder.",
        model.title, what);
  }
  Tokens tokens;
  for (const TextPart& part : split_at_reserved(text, {"<sep>", "<cls>"})) {
    const std::string whole(part.text);
    for (const std::string& word : part.is_reserved ? std::vector{whole} : split_words(whole)) {
      tokens.push_back(
          {-1, word, word, part.is_reserved ? Token::Kind::separator : Token::Kind::ordinary});
    }
  }
  return tokens;
}

Tokens tokens_of_ids(const LanguageModel& model, const std::vector<int>& ids) {
  Tokens tokens;
  for (const int id : ids) {
    if (id < 0) fail("The id {} is negative. Token ids start at 0.", id);
    if (model.network && id >= model.network->info().vocabulary_size) {
      fail("The id {} is outside this model's vocabulary, which runs from 0 to {}.", id,
           model.network->info().vocabulary_size - 1);
    }
    tokens.push_back(model.token(id));
  }
  return tokens;
}

/// "A <sep> B <sep> <cls>" is 0,0,1,1,2. A single sentence has no segment term.
std::vector<int> pair_segments(const Tokens& tokens) {
  std::vector<int> segments;
  int segment = 0;
  for (const Token& token : tokens) {
    segments.push_back(segment);
    if (token.piece == "<sep>" || token.piece == "[SEP]") ++segment;
  }
  return segment >= 2 ? segments : std::vector<int>{};
}

}  // namespace

std::string why_no_order(Objective objective) {
  const char* cause = objective == Objective::masked ? "BERT reads the whole text at once"
                                                     : "GPT-2 always reads from left to right";
  return fmt::format(
      "{}, so it has no order to change and no query stream. Choose an XLNet for those.", cause);
}

std::shared_ptr<const Sentence> read_sentence(const LanguageModel& model, Input input) {
  Sentence sentence;
  sentence.model = model.name;
  if (model.network && input.kind != Input::Kind::length)
    sentence.objective = model.network->info().objective;
  sentence.input.special_tokens = input.special_tokens;
  if (input.kind == Input::Kind::length) {
    if (input.length < 1)
      fail("The length is {}. Give a number from 1 to {}.", input.length, max_tokens);
    check_count(input.length, "input");
    for (int number = 1; number <= input.length; ++number)
      sentence.tokens.push_back(numbered_token(number, -1));
  } else if (input.kind == Input::Kind::ids) {
    sentence.tokens = tokens_of_ids(model, input.ids);
  } else {
    sentence.tokens = tokenize(model, input.text, "text");
    if (sentence.has_special_tokens() && !sentence.tokens.empty()) {
      sentence.tokens = model.tokenizer
                            ? model.tokenizer->with_special_tokens(std::move(sentence.tokens))
                            : tokenize(model, input.text + "<sep><cls>", "text");
      sentence.segments = pair_segments(sentence.tokens);
    }
  }
  check_count(sentence.size(), "input");
  sentence.memory = tokenize(model, input.memory, "memory");
  check_count(count_of(sentence.memory), "memory");
  if (!input.segments.empty()) {
    if (count_of(input.segments) != sentence.size()) {
      fail("There are {} for {}. Give one for each token.",
           counted(count_of(input.segments), "segment id"), counted(sentence.size(), "token"));
    }
    sentence.segments = input.segments;
  }
  if (model.network && sentence.has_ids())
    model.network->check(ids_of(sentence.tokens), sentence.segments, !sentence.memory.empty());
  sentence.input = std::move(input);
  return std::make_shared<const Sentence>(std::move(sentence));
}

}  // namespace permlens
