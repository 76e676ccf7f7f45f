#include "core/native/cairo_painter.hpp"
#include "tests/support/support.hpp"

TEST_CASE("masks are printed ready for transformers") {
  const Json result =
      cli_json({"masks", "--length", "4", "--order", "[3, 2, 4, 1]", "--predict", "2"});
  CHECK(result["order"].dump() == "[3,2,4,1]");
  CHECK(result["targets"].dump() == "[4,1]");
  CHECK(result["content_visible"].dump() == "[[1,1,1,1],[0,1,1,0],[0,0,1,0],[0,1,1,1]]");
  CHECK(result["query_visible"].dump() == "[[0,1,1,1],[0,0,0,0],[0,0,0,0],[0,1,1,0]]");
  CHECK(result["perm_mask"].dump() == "[[1,0,0,0],[1,1,0,1],[1,1,1,1],[1,0,0,1]]");
  CHECK(result["target_mapping"].dump() == "[[0,0,0,1],[1,0,0,0]]");
  // The first step would leak in transformers, unless it has memory to read.
  CHECK(cli_json({"masks", "--length", "2", "--order", "2,1"})["target_mapping"].dump() ==
        "[[1,0]]");
  CHECK(cli_json({"masks", "--text", "a city", "--memory", "we saw"})["target_mapping"].size() ==
        2);
}

TEST_CASE("attend prints what transformers computes") {
  const Json each = read_json_object(fixture("xlnet.json"))["cases"].back();
  const Json result =
      cli_json({"attend", "--model", "bundled", "--order", "3,4,5,1,2", "--predict", "2",
                "--segments", "0,0,1,1,1", "--memory", each["state"]["memory"]});
  CHECK(largest_difference(result["content_attention"], each["expected"]["content_attention"]) <
        1e-4);
  CHECK(largest_difference(result["query_attention"], each["expected"]["query_attention"]) < 1e-4);
  CHECK(result["predictions"][1]["position"] == 2);
  CHECK(largest_difference(result["predictions"][1]["log_prob"], each["expected"]["log_probs"][1]) <
        1e-4);
  CHECK_HAS(cli({"attend"}).out, "p(York | New)");
}

TEST_CASE("a custom mask stands in for an order") {
  const Json result =
      cli_json({"masks", "--mask", "-", "--targets", "2,4"}, "01010/01000/01010/01010/01010");
  CHECK(result["targets"].dump() == "[4,2]");
  CHECK(result["order"].is_null());
}

TEST_CASE("a text file reads the same however it was saved") {
  const Json plain = cli_json({"tokenize", "--text", "a 猫"});
  for (const std::string& bytes : {std::string("\xEF\xBB\xBF"
                                               "a\r\n猫\r\n"),
                                   std::string("\xFF\xFE"
                                               "a\0 \0\x2B\x73",
                                               8)}) {
    CHECK(cli_json({"tokenize", "--text-file", "-"}, bytes) == plain);
  }
  CHECK_HAS(cli({"tokenize", "--text-file", "-"}, "a\n\xC3\xA8\xD4\xDA").err, "line 2");
  CHECK_HAS(cli({"tokenize", "--text-file", "-"}, std::string("a\0 \0b\0", 6)).err,
            "no byte order mark");
}

TEST_CASE("bad input exits with 2 and one message") {
  const auto refusal = [](std::vector<std::string> words) {
    const Outcome outcome = cli(std::move(words));
    CHECK(outcome.status == 2);
    CHECK(outcome.out.empty());
    CHECK(std::ranges::count(outcome.err, '\n') == 1);
    return outcome.err;
  };
  CHECK_HAS(refusal({"masks", "--length", "1025"}), "1 to 1024");
  CHECK_HAS(refusal({"masks", "--text", ""}), "empty");
  CHECK_HAS(refusal({"masks", "--text", "a", "--ids", "1"}), "exclude each other");
  CHECK_HAS(refusal({"masks", "--recipe", "x"}), "paper, released");
  CHECK_HAS(refusal({"masks", "--unheard-of"}), "--unheard-of");
  CHECK_HAS(refusal({"attend", "--ids", "12000"}), "0 to 11999");
  CHECK_HAS(refusal({"attend", "--layer", "6"}), "1 to 5");
  CHECK_HAS(refusal({"attend", "--segments", "0,1"}), "2 segment ids for 5 tokens");
  CHECK_HAS(refusal({"attend", "--model", "none"}), "masks only");
  CHECK_HAS(refusal({"attend", "--model", fixture("xlnet").string()}), "--ids");
  CHECK_HAS(refusal({"export", "-o", "figure.bmp"}), "png");
  CHECK_HAS(refusal({"export", "-o", "no/such/folder/figure.png"}), "does not exist");
  CHECK_HAS(refusal({"export", "-o", "figure.png", "--scale", "99"}), "16384");
}

TEST_CASE("what would be ignored or too large is refused") {
  const TemporaryFolder folder;
  const std::string document = folder / "a.permlens";
  REQUIRE(cli({"export", "--mask", "-", "--text", "a a", "-o", document}, "11/01\n").status == 0);
  CHECK_HAS(cli({"masks", document, "--predict", "1"}).err, "--targets");
  CHECK_HAS(cli({"orders", document}).err, "custom mask");
  // This would run for hours if the size were checked afterwards.
  CHECK_HAS(cli({"export", "--text", std::string(1000, ','), "--figure", "orders", "--samples",
                 "10000", "--scale", "12", "-o", folder / "a.png"})
                .err,
            "16384");
  write_file(document, "{\"tokens\": [" + std::string(1000000, ',') + "]}");
  CHECK_HAS(cli({"masks", document}).err, "more than 1000000 values");
}

TEST_CASE("an order that predicts nothing is explained, and is not the best") {
  std::vector<std::string> words{"attend",           "--text",    "New York",
                                 "--special-tokens", "on",        "--recipe",
                                 "released",         "--predict", "2"};
  CHECK_HAS(cli(words).err, "Nothing is predicted");
  words[0] = "orders";
  const std::string table = cli(words).out;
  // Two headings, and the 20 of 24 orders that do not end in both separators.
  CHECK(std::ranges::count(table.substr(0, table.find("no target")), '\n') == 22);
}

TEST_CASE("a text file of several lines is said to be one text") {
  CHECK_HAS(cli({"tokenize", "--text-file", "-"}, "a\n\nb\nc\n").err, "3 lines");
  CHECK(cli({"tokenize", "--text-file", "-"}, "a\n\n").err == "");
}

TEST_CASE("a long export shows progress, and Ctrl C ends it with no file") {
  const TemporaryFolder folder;
  const std::string script = R"(
import signal, subprocess, sys
signal.signal(signal.SIGINT, signal.SIG_DFL)
program = subprocess.Popen(sys.argv[1:], stderr=subprocess.PIPE, text=True)
while "Exporting" not in (line := program.stderr.readline()) and line: pass
program.send_signal(signal.SIGINT)
print(line, program.stderr.read(), program.wait())
)";
  const Outcome outcome = run_program({"python3", "-c", script, own_program(), "export", "--text",
                                       repeated("the ", 200), "--figure", "orders", "--samples",
                                       "10000", "-o", folder / "a.png"});
  for (const char* part : {"% (Ctrl C cancels)", "Cancelled.", "-2"}) CHECK_HAS(outcome.out, part);
  CHECK(std::filesystem::is_empty(folder.path));
}

TEST_CASE("help and version") {
  CHECK_HAS(cli({"--help"}).out, "tokenize");
  CHECK_HAS(cli({"export", "--help"}).out, "--figure");
  CHECK_HAS(cli({"--version"}).out, "permlens 0.");
}

TEST_CASE("a PNG is at least 1,200 pixels wide, and scales") {
  const TemporaryFolder folder;
  const auto width = [&](std::vector<std::string> words) {
    words.insert(words.begin(), {"export", "--length", "1", "-o", folder / "figure.png"});
    REQUIRE(cli(words).status == 0);
    return cairo_image_surface_get_width(
        owned(cairo_image_surface_create_from_png((folder / "figure.png").c_str())).get());
  };
  CHECK(width({}) >= 1200);
  CHECK(width({"--scale", "3"}) == 3 * width({"--scale", "1"}));
}

TEST_CASE("without a display the window gives a remedy") {
  const Outcome outcome = run_program(
      {"env", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", "-u", "XDG_RUNTIME_DIR", own_program()});
  CHECK(outcome.status == 2);
  CHECK_HAS(outcome.err, "permlens export");
}
