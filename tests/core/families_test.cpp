#include "core/check/report.hpp"
#include "core/check/writer.hpp"
#include "tests/support/support.hpp"

namespace {

std::vector<std::string> words_of(const std::string& line) {
  std::vector<std::string> words;
  for (const std::string_view word : split(line, ' ')) {
    if (!word.empty()) words.emplace_back(word);
  }
  return words;
}

Json checked_as(const std::string& mask, const std::string& options) {
  const Outcome outcome = cli(words_of("check - --json " + options), mask);
  INFO(outcome.err);
  Json result = Json::parse(outcome.out);
  const bool has_fault = result["verdict"] == "leak" || result["verdict"] == "forbidden";
  CHECK(outcome.status == (has_fault ? 1 : (result["verdict"] == "unclear" ? 3 : 0)));
  return result;
}

/// "chain", or "leak 2" with the depth of the first leak.
std::string verdict_text(const Json& result) {
  int depth = INT_MAX;
  for (const Json& leak : result["leaks"]) depth = std::min(depth, leak["layers"].get<int>());
  return result["verdict"].get<std::string>() +
         (depth == INT_MAX ? "" : " " + std::to_string(depth));
}

std::string built(const std::string& options) {
  std::string rows = replaced(cli(words_of("masks --as csv " + options)).out, ",", "");
  return replaced(std::string(trimmed(rows)), "\n", "/");
}

std::string both_masks(const std::string& query, const std::string& content) {
  return "query_mask\n" + replaced(query, "/", "\n") + "\n\ncontent_mask\n" +
         replaced(content, "/", "\n");
}

const std::string block_mask =
    "11000000/11000000/00111100/00111100/00001100/00001100/00001111/00001111";
const std::string mpnet_content = "001100/001100/000110/000011/001100/001100";

}  // namespace

// The expected masks and verdicts here follow each family's reference code.
TEST_CASE("each family builds its reference mask") {
  CHECK(built("--family causal --length 3") == "100/110/111");
  CHECK(built("--family prefix --length 4 --prefix 2") == "1100/1100/1110/1111");
  CHECK(built("--family packed --documents 2,2") == "1000/1100/0010/0011");
  CHECK(built("--family masked --length 3 --targets 2,3") == "111/111/111");
  CHECK(built("--family mpnet --order 3,2,4,1 --predict 2") == "001100/000110");
  CHECK(built("--family mpnet --order 3,2,4,1 --predict 2 --stream content") == mpnet_content);
  CHECK(built("--family parseq --order 2,3,1") == "0100/0111/0101/0000");
  CHECK(built("--family parseq --order 2,3,1 --stream content") == "0111/0000/0101/0100");
  CHECK(built("--family glm --length 3 --spans 2-3") == "11000/11000/11100/11110/11111");
  CHECK(built("--family sigma-gpt --order 3,2,4,1") == "100/110/111");
  CHECK(built("--family randar --order 2,1") == "10000/11000/11100/11110/11111");
  CHECK(built("--family block-diffusion --length 4 --block 2") == block_mask);
  CHECK(cli_json(words_of("masks --family randar --order 2,1"))["slots"].dump() ==
        R"(["C","P2","x2","P1","x1"])");
}

TEST_CASE("reuse_len cuts XLNet's mask, and perm_size repeats one shuffle") {
  CHECK(built("--order 2,1,4,3 --reuse-len 2 --targets 1,4 --recipe released") ==
        "1011/1011/0001/0001");
  CHECK(built("--order 2,1,3,4 --perm-size 2") == "1011/1111/0010/0011");
  CHECK(built("--order 4,3,2,1 --reuse-len 2 --perm-size 2") == "1011/1111/0010/0011");
  for (const char* size : {"8", "3"})
    CHECK_HAS(cli({"masks", "--length", "8", "--reuse-len", "4", "--perm-size", size}).err,
              "does not divide 4");
  CHECK(verdict_text(checked_as("1000/1100/1110/1111", "--family xlnet --reuse-len 2")) ==
        "forbidden");
}

TEST_CASE("sound masks and planted mistakes get their verdicts") {
  const std::string causal = "1000/1100/1110/1111";
  const std::string refinement = "0100/0010/0001/0000";
  const std::vector<std::array<std::string, 3>> cases{
      {causal, "causal", "chain"},
      {"1100/1110/1111/1111", "causal", "leak 1"},
      {"111100/111110/111111", "causal", "chain"},
      {"1100/1100/1110/1111", "prefix --prefix 2", "chain"},
      {"1110/1110/1110/1111", "prefix --prefix 2", "leak 1"},
      {"1000/1100/0010/0011", "packed --documents 2,2", "partial"},
      {causal, "packed --documents 2,2", "forbidden"},
      {"111/111/111", "masked --targets 2,3", "partial"},
      {"011/101/110", "masked --targets 2,3 --kept 2,3", "leak 0"},
      {"1000/1100/1100/0000", "xlnet --targets 1,2", "leak 2"},
      {"1000/1100/1100/0000", "xlnet --targets 1,2 --replaced 1,2", "partial"},
      {"01110/01100/01100/01110/01110", "xlnet --targets 2 --forbidden 3", "chain"},
      {"01000/01000/01000/01000/01000", "xlnet --targets 2 --forbidden 3", "forbidden"},
      {both_masks("001100/000110", mpnet_content), "mpnet --order 3,2,4,1", "chain"},
      {both_masks("000110/000011", mpnet_content), "mpnet --order 3,2,4,1", "leak 1"},
      {both_masks("001100/000110", "001100/001100/000110/000011/000000/000000"), "mpnet", "leak 2"},
      {"0100/0111/0101/0000", "parseq", "chain"},
      {"0100/0110/0111/0111", "parseq", "partial"},
      {refinement, "parseq", "mutual"},
      {both_masks(refinement, refinement), "parseq --layers 2", "leak 2"},
      {both_masks(refinement, "0111/0011/0001/0000"), "parseq --layers 2", "leak 2"},
      {"0000/0111/0101/0000", "parseq", "leak 1"},
      {"11000/11000/11100/11110/11111", "glm --length 3 --spans 2-3", "chain"},
      {"11100/11100/11100/11110/11111", "glm --length 3 --spans 2-3", "chain"},
      {"11110/11110/11110/11110/11111", "glm --length 3 --spans 2-3", "leak 1"},
      {"100/110/111", "sigma-gpt --order 3,2,4,1", "chain"},
      {"10000/11000/11100/11110/11111", "randar --order 2,1", "chain"},
      {block_mask, "block-diffusion", "partial"},
      {"1000/0110/0010/0011", "block-diffusion", "chain"},
      {"11000000/11000000/00111100/00111100/00001111/00001111/00001111/00001111", "block-diffusion",
       "leak 2"},
      {"100/110/111", "custom --slots 1,-,2 --predicts 2:2 --ones visible", "chain"},
      {"100/110/111", "custom --slots 1,2,3 --predicts 2:2 --ones visible", "leak 0"}};
  for (const auto& [mask, options, expected] : cases) {
    CAPTURE(mask, options);
    CHECK(verdict_text(checked_as(mask, "--family " + options)) == expected);
  }
}

TEST_CASE("a leak has its path, its smallest fix and its difference from what was meant") {
  const Json ahead = checked_as("1100/1110/1111/1111", "--family causal");
  CHECK(ahead["leaks"][0].dump() == R"({"layers":1,"path":[1,2],"target":2})");
  CHECK(ahead["fix"]["hide"].dump() == "[[1,2],[2,3],[3,4]]");
  const Json blocks =
      checked_as("11001100/11001100/00111111/00111111/00001100/00001100/00001111/00001111",
                 "--family block-diffusion");
  CHECK_HAS(blocks["findings"].dump(), "Hide rows 1–2 × columns 5–6 and rows 3–4 × columns 7–8");
  CHECK(checked_as("000/000/000", "--family xlnet --targets 3")["fix"]["hide"].dump() ==
        "[[1,3],[2,3],[3,3]]");
  CHECK(checked_as("011/101/110", "--family masked --targets 2 --kept 2")["fix"].is_null());

  const Json swapped = checked_as("1000/1100/1111/1101", "--order 3,2,4,1");
  CHECK(swapped["differences"].dump() == R"({"hide":[[2,4]],"show":[[4,2]]})");
  CHECK_HAS(swapped["findings"].dump(), "2 and 4 are swapped");
  CHECK_HAS(checked_as("100000/110000/111000", "--family causal")["findings"].dump(), "top left");
}

TEST_CASE("another family's mask is recognized, and gets no advice that would harm it") {
  const std::vector<std::array<std::string, 3>> cases{
      {"1000/1100/1110/1111 --ones visible", "causal", "unclear"},
      {"0111/0011/0001/0000", "causal", "unclear"},
      {"11000/11100/11110/11111/11111", "causal", "unclear"},
      {"10000/11100/11100/11110/11111", "causal", "unclear"},
      {"110000/111000/111100/011110/001111/000111 --ones visible", "causal", "leak"},
      {"11100/11100/11100/11110/11111", "causal", "unclear"},
      {"10000/11000/11100/00010/00011", "causal", "unclear"},
      {"0,0,0,0\n-inf,0,0,0\n-inf,-inf,0,0\n-inf,-inf,-inf,0", "causal", "leak"},
      {"0100/0111/0101/0000", "parseq", "unclear"},
      {block_mask, "block-diffusion", "unclear"}};
  for (const auto& [given, family, verdict] : cases) {
    const auto space = std::min(given.find(' '), given.size());
    const Json result = checked_as(given.substr(0, space), given.substr(space));
    CAPTURE(given);
    CHECK(result["family"] == family);
    CHECK(result["verdict"] == verdict);
    if (verdict == "unclear") CHECK_HAS(result["look_alike"], "--family " + family);
    for (const char* advice : {"1 - mask", "Hide the diagonal"})
      CHECK(result["findings"].dump().find(advice) == std::string::npos);
  }
}

TEST_CASE("no order's own mask is taken for another family's, unless it is the reverse") {
  for (int seed = 0; seed < 200; ++seed) {
    const Order order = Order::random(3 + seed % 6, seed);
    CAPTURE(joined_from_one(order.positions()));
    const Json result =
        checked_as(perm_mask_text(Masks(order, order.size(), Recipe::paper).visibility()), "");
    CHECK(result["order"].dump() == "[" + joined_from_one(order.positions()) + "]");
    CHECK(result["verdict"] == "chain");
    if (order != Order::left_to_right(order.size()).reversed())
      CHECK(result["look_alike"].is_null());
  }
}

TEST_CASE("it says where the family, the meaning of 1 and the targets came from") {
  const std::string code =
      cli(words_of("masks --length 5 --order 1,3,5,4,2 --predict 2 --recipe released --as pytorch"))
          .out;
  const Json own = checked_as(code, "");
  CHECK(own["targets"].dump() == "[4,2]");
  CHECK(own["groups"].dump() == "[[1,3,5],[4],[2]]");
  CHECK(own["sources"].dump() == R"({"family":"paste","ones":"paste","targets":"paste"})");
  CHECK_HAS(own["findings"].back(), "from target_mapping in the paste");
  CHECK(checked_as(code, "--targets 1")["sources"]["targets"] == "option");
  CHECK(cli_json({"attend", "--mask", "-"}, code)["targets"].dump() == "[4,2]");
  CHECK(checked_as("10/11", "")["sources"].dump() ==
        R"({"family":"default","ones":"default","targets":"default"})");
}

TEST_CASE("an input counts as replaced only where the paste shows that") {
  CHECK(checked_as(
            "perm_mask = [[0,0,0],[0,0,0],[0,0,0]]\ninput_ids = [[5,6,7]]\nlabels = [[6,7,-100]]",
            "")["verdict"] == "leak");
  CHECK(checked_as(
            "perm_mask = [[0,0,0],[0,0,0],[0,0,0]]\ninput_ids = [[6,6,7]]\nlabels = [[11,12,-100]]",
            "--targets 1,2")["verdict"] == "partial");
  const TemporaryFolder folder;
  REQUIRE(cli({"export", "--mask", "-", "--length", "2", "--targets", "2", "--replaced", "2", "-o",
               folder / "a.permlens"},
              "00/00")
              .status == 0);
  CHECK(cli({"check", folder / "a.permlens"}).status == 0);
}

TEST_CASE("a verdict comes with what could make it wrong") {
  const auto findings = [](const std::string& mask, const std::string& options) {
    return checked_as(mask, options)["findings"].dump();
  };
  CHECK_HAS(findings("0011/0001/0000/0000", "--family causal --ones visible"), "looks inverted");
  CHECK_HAS(findings("10000/11000/11100/11110", "--family causal"), "static cache");
  CHECK_HAS(findings("010/100/100", "--family causal --ones visible"), "row 1 is then empty");
  CHECK_HAS(findings("0001/0001/0001/0001", "--reuse-len 2 --targets 4"), "Rows 1 and 2 read past");
  CHECK_HAS(findings("1000/1101/1111/1001", "--perm-size 2"), "cannot give this order");
}

TEST_CASE("every mask of a batch is checked") {
  const std::string batch = "[[[1,0],[1,1]],[[1,1],[1,1]],[[1,0],[1,1]]]";
  const Json result = checked_as(batch, "--family causal");
  CHECK(result["mask"] == 2);
  CHECK(result["verdict"] == "leak");
  CHECK(result["batch"].size() == 3);
  CHECK(result["batch"][2]["verdict"] == "chain");
  CHECK_HAS(cli(words_of("check - --family causal"), batch).out, "Mask 2 has a fault");
  CHECK_HAS(cli({"check", "-"},
                "[[[[1,0,0,0],[1,1,0,0],[1,1,1,0],[1,1,1,1]]],[[[1,1,0,0],[1,1,1,0],[1,1,1,1],[1,1,"
                "1,1]]]]")
                .out,
            "Mask 2 is unclear");
  const Json bert = checked_as(
      "{'input_ids': [[5,103,7,0],[103,6,7,8]], 'attention_mask': [[1,1,1,0],[1,1,1,1]], 'labels': "
      "[[-100,6,-100,-100],[5,-100,7,-100]]}",
      "--family masked");
  CHECK(bert["batch"][0]["targets"].dump() == "[2]");
  CHECK(verdict_text(bert["batch"][1]) == "leak 0");
}

TEST_CASE("options that do not fit are refused with the cause") {
  const auto refusal = [](const std::string& mask, const std::string& options) {
    const Outcome outcome = cli(words_of("check - " + options), mask);
    CHECK(outcome.status == 2);
    return outcome.err;
  };
  const std::string causal = "100/110/111";
  CHECK_HAS(refusal(causal, "--family gpt"), "block-diffusion");
  CHECK_HAS(refusal(causal, "--family prefix"), "needs --prefix");
  CHECK_HAS(refusal(causal, "--family xlnet --window 2"), "It goes with causal");
  CHECK_HAS(refusal(causal, "--family packed --documents 2,2"), "add up to 4");
  CHECK_HAS(refusal(causal, "--family block-diffusion"), "2n × 2n");
  CHECK_HAS(refusal(causal, "--family packed --documents 1,1"), "add up to 2");
  CHECK_HAS(refusal(causal, "--family causal --cache 1"), "room for only 0");
  CHECK_HAS(refusal(causal, "--parents 0,1"), "an entry for each row");
  CHECK_HAS(refusal(causal, "--parents 0,3,1"), "row 2 has the parent 3");
  CHECK_HAS(refusal(causal, "--blocks 1-2,2-3"), "repeats 2");
  CHECK_HAS(refusal(causal, "--window 0"), "from 1");
  CHECK_HAS(refusal(causal, "--family custom --slots 1,2 --predicts 2:2 --ones visible"),
            "2 slots");
  CHECK_HAS(refusal("0100/0111/0101/0000", "--family parseq --layers 2"), "--content");
  for (const char* padding :
       {"[[1,1,1,1,1],[1,1,1,0,0]]", "attention_mask = [[1,1,1,0,0]]", "[[1,1,1,0,0],[1,1,1,1,0]]",
        "[[[1,1,1,0,0]],[[1,1,1,1,1]]]", "key_padding_mask = [[0,0,0,1,1],[0,0,0,0,0]]"}) {
    for (const char* options : {"", "--family causal"})
      CHECK_HAS(refusal(padding, options), "padding mask");
  }
  // Repeated for every token, as a padding mask is, each of these rows would leak.
  for (const char* row : {"[[1,1,1,1]]", "[[0,1,1,1]]", "[[[[-inf,0.,0.,0.]]]]",
                          "[[[[0.,0.,0.,0.]]]]", "[[False,False,False,False]]"}) {
    CAPTURE(row);
    CHECK_HAS(refusal(row, "--family causal"), "padding mask");
    CHECK(checked_as(row, "--family causal --cache 3")["verdict"] == "chain");
  }
  CHECK(checked_as("# permlens check --family causal\nmask = [[0.,0.,0.,0.]]", "")["verdict"] ==
        "chain");
  CHECK(checked_as("11111/11111", "--family causal --ones visible")["verdict"] == "leak");
  CHECK(checked_as("000/000/000", "--family causal")["verdict"] == "leak");
}

TEST_CASE("whatever is written for a family is read back as the same mask and verdict", "[sweep]") {
  const std::string family =
      GENERATE(as<std::string>(), "causal", "prefix --prefix 2", "packed --documents 3,2",
               "masked --targets 2,4", "mpnet --order 3,2,4,1,5 --predict 2",
               "parseq --order 3,2,4,1,5", "glm --spans 4,1-2", "sigma-gpt --order 3,2,4,1,5",
               "randar --order 3,2,4,1,5", "block-diffusion --block 2");
  const TemporaryFolder folder;
  for (const std::string mistake : {"", " --mistake"}) {
    const std::string options = " --length 5 --family " + family + mistake;
    const Json expected = checked_as(cli(words_of("masks --as numpy" + options)).out, "");
    CAPTURE(options);
    CHECK(expected["family"] == family.substr(0, family.find(' ')));
    CHECK(expected["fix"].is_null() == (mistake.empty() || expected["family"] == "masked"));
    CHECK((expected["verdict"] == "leak" || expected["verdict"] == "forbidden") ==
          !mistake.empty());
    std::vector<std::string> saving = words_of("export --force" + options + " -o");
    saving.push_back(folder / "a.permlens");
    REQUIRE(cli(saving).status == 0);
    std::vector<std::string> texts{contents(folder / "a.permlens")};
    for (const char* form :
         {"", " --json", " --as pytorch", " --as latex", " --language zh-CN", " --language zh-TW"})
      texts.push_back(cli(words_of("masks" + options + form)).out);
    for (const std::string& text : texts) {
      CAPTURE(text);
      const Json result = checked_as(text, "");
      for (const char* key : {"verdict", "leaks", "forbidden", "targets", "fix"})
        CHECK(result[key] == expected[key]);
    }
    // The output of check itself names its family only in words.
    const std::string stated = cli_json(words_of("masks" + options))["options"];
    CHECK(checked_as(cli({"check", "-"}, texts[1]).out, stated)["leaks"] == expected["leaks"]);
  }
}
