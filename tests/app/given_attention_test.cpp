#include "core/base/base64.hpp"
#include "core/native/disk.hpp"
#include "tests/support/driver.hpp"
#include "tests/support/figures.hpp"

TEST_CASE("base64 has the digits of RFC 4648") {
  for (const auto& [bytes, text] : {std::pair("", ""),
                                    {"f", "Zg=="},
                                    {"fo", "Zm8="},
                                    {"foobar", "Zm9vYmFy"},
                                    {"\xFF\xFE", "//4="}}) {
    CHECK(encode_base64(bytes) == text);
    CHECK(decode_base64(text) == bytes);
  }
}

TEST_CASE("dropped attention and its tokens are shown, saved, and left by typing") {
  Driver user;
  const TemporaryFolder& home = user.platform->home;
  write_file(home / "attention.npy", attention_npy(30, 9, 4));
  write_file(home / "tokens.txt", "▁The\n▁café\n▁owl\ns\n");
  write_file(home / "short.txt", "The\n");
  for (const char* name : {"attention.npy", "short.txt"}) {
    user.send(event::Drop{home / name});
    user.settle();
  }
  CHECK_HAS(user.message(), "has 4 rows, but the list of tokens has 1");
  CHECK_REFUSED(pieces_in_lines("", 4), "the list of tokens has 0");
  user.send(event::Drop{home / "tokens.txt"});
  user.session().set(setting::layer, 29);
  user.session().set(setting::head, 2);
  user.session().set(setting::row, 1);
  user.settle();
  CHECK_HAS(user.text(), "What “café” reads most");
  CHECK_HAS(user.text(), "97.1%");  // 33 / 34

  const Document shown = user.document();
  CHECK(parse_document(document_text(shown), {}).document == shown);
  user.click("tab steps");
  CHECK_HAS(user.prose(), "a model that permlens does not run");
  user.click("tab flow");
  CHECK_HAS(user.prose(), "If the family is Causal (GPT): It is sound.");

  user.type_sentence("we saw the owl");
  CHECK(user.snapshot().trace()->log_prob());
  CHECK_FALSE(user.document().checked);
  user.send(Key{GLFW_KEY_Z, true});
  CHECK(user.document().same_but_for_settings(shown));
}

TEST_CASE("a row that gives itself no weight is hidden from itself") {
  const NumberTable table{.shape = {2, 2},
                          .read_rows = [](const RowBlock&, std::span<float> values) {
                            std::ranges::copy(std::array{0.0F, 0.0F, 1.0F, 0.0F}, values.begin());
                          }};
  const Snapshot snapshot =
      run_pass(document_of(input_of_attention(std::make_shared<const GivenAttention>(table))));
  CHECK_FALSE(snapshot.masks().sees(Stream::content, 1, 1));
  CHECK(snapshot.trace()->attention(Stream::content, 0, 0, 1) == std::vector{1.0F, 0.0F});
}

TEST_CASE("a document whose weights are cut short is called damaged") {
  std::string text = document_text(document_of_attention(2, 2, 3));
  text.erase(text.find("\"weights\":") + 14, 8);
  CHECK_REFUSED(parse_document(text, {}), "do not fit its layers");
}

TEST_CASE("every figure of given attention fits, or says why there is none", "[sweep]") {
  Document document = document_of_attention(30, 9, 7);
  for (const Settings& settings : every_figure()) {
    document.settings = settings;
    if (settings[setting::figure] == "train") continue;
    const auto result = result_of(run_pass(document));
    for (const Point window : {Point{390, 750}, Point{1366, 700}}) {
      CAPTURE(described(settings), window.x);
      CHECK(ArrangedFigure(*result, window).faults() == "");
    }
  }
}
