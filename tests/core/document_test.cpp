

#include "core/document/history.hpp"
#include "tests/support/support.hpp"

namespace {
std::string labels(const std::string& text, const LanguageModel& model = bundled()) {
  std::vector<std::string> all;
  const Document document = document_for(text, "", model);
  for (const Token& token : document.sentence->tokens)
    all.push_back(token.label + (token.kind == Token::Kind::unknown ? "?" : ""));
  return joined(all, "|");
}
}  // namespace

TEST_CASE("text that the bundled model cannot know is split, shown as typed and marked") {
  CHECK(labels("New York is a city") == "New|York|is|a|city");
  CHECK(labels("猫在睡觉") == "猫?|在?|睡?|觉?");
  CHECK(labels("the 饕餮 𠮷 🦊 שלום مرحبا が，") ==
        "the|饕?|餮?|𠮷?|🦊?|שלום?|مرحبا?|が?|，?");
  CHECK(labels("a <sep> city") == "a|<sep>|city");
  CHECK(labels("the 猫在 cat's 100%", {}) == "the|猫|在|cat|'|s|100|%");
}

TEST_CASE("1,024 tokens are taken and more are refused") {
  std::string text;
  for (int index = 0; index < 1024; ++index) text += "the ";
  CHECK(document_for(text).size() == 1024);
  CHECK_REFUSED(document_for(text + "city"), "1025 tokens");
  CHECK_REFUSED(document_for("\xFF"), "UTF-8");
}

TEST_CASE("a sentence pair gets XLNet's layout and segments") {
  Input input{Input::Kind::text, "a city <sep> York"};
  input.special_tokens = true;
  const auto sentence = read_sentence(bundled(), input);
  CHECK(sentence->segments == std::vector{0, 0, 0, 1, 1, 2});
  CHECK(sentence->tokens.back().id == 3);
}

TEST_CASE("a gesture is one undo step, and a setting is none") {
  History history(document_for("a b c", "", {}));
  history.preview(edit::order(order_from("2,1,3")));
  history.discard_preview();
  CHECK_FALSE(history.can_undo());
  history.preview(edit::order(order_from("2,1,3")));
  history.preview(edit::order(order_from("2,3,1")));
  history.commit_preview();
  history.apply(edit::set(setting::sorted, true));
  history.undo();
  CHECK(history.current().plan.order == order_from("1,2,3"));
  CHECK(history.current().settings[setting::sorted]);
  CHECK_FALSE(history.can_undo());
  CHECK_REFUSED(history.apply(edit::predict(4)), "from 1 to 3");
  history.redo();
  CHECK(history.current().plan.order == order_from("2,3,1"));
}
