#include <random>

#include "tests/support/support.hpp"

// The rule of the checker: a mask is sound only if it is sound under every open reading. The masks
// here are built from the families' definitions, with none of the checker's code.

namespace {

using Seen = std::vector<std::vector<bool>>;  // [row][column], with true for visible

Seen grid_of(int rows, int columns, const std::function<bool(int, int)>& sees) {
  Seen grid(rows, std::vector<bool>(columns));
  for (int cell = 0; cell < rows * columns; ++cell)
    grid[cell / columns][cell % columns] = sees(cell / columns, cell % columns);
  return grid;
}

Seen triangle_of(int size, int ahead = 0) {
  return grid_of(size, size, [=](int row, int column) { return column <= row + ahead; });
}

std::string written(const Seen& grid, const std::string& visible = "True",
                    const std::string& hidden = "False") {
  std::vector<std::string> rows;
  for (const auto& row : grid) {
    std::vector<std::string> cells;
    for (const bool cell : row) cells.push_back(cell ? visible : hidden);
    rows.push_back("[" + joined(cells, ", ") + "]");
  }
  return "[" + joined(rows, ",\n") + "]";
}

Outcome run_check(const std::string& mask, const std::string& options) {
  std::vector<std::string> words{"check", "-", "--json"};
  for (const std::string_view word : split(options, ' ')) {
    if (!word.empty()) words.emplace_back(word);
  }
  return cli(words, mask);
}

Json result_of(const std::string& mask, const std::string& options = "--family causal") {
  const Outcome outcome = run_check(mask, options);
  INFO(outcome.err);
  return Json::parse(outcome.out);
}

/// "leak", or for an unclear mask "--cache 1: chain; --cache 0: leak".
std::string readings_of(const std::string& mask, const std::string& options = "--family causal") {
  const Json result = result_of(mask, options);
  std::vector<std::string> readings;
  for (const Json& reading : result["readings"])
    readings.push_back(reading["options"].get<std::string>() + ": " +
                       reading["verdict"].get<std::string>());
  CHECK(readings.empty() == (result["verdict"] != "unclear"));
  if (readings.empty()) return result["verdict"];
  CHECK(result["fix"].is_null());
  return joined(readings, "; ");
}

struct Case {
  std::string options;
  Seen sound;
  std::vector<std::pair<int, int>> faults;  // Showing any one of these cells is a fault.
  bool has_ones_hidden = false;
  std::string cache;  // An option that may be left out.
};

class CaseMaker {
 public:
  explicit CaseMaker(unsigned seed) : random_(seed), n_(5 + below(8)) {}

  int below(int end) { return static_cast<int>(random_() % end); }

  /// Any rules, combined.
  Case causal() {
    Case made{"--family causal"};
    const int cache = below(3) == 0 ? below(4) : 0;
    const int unused = below(4) == 0 ? 2 + below(3) : 0;
    const int used = cache + n_;
    int window = used;
    int cut = 0;
    std::pair block(0, -1);
    std::vector<int> parents;
    if (below(3) == 0) made.options += fmt::format(" --window {}", window = 2 + below(n_ - 2));
    if (below(3) == 0) {
      cut = 2 + below(used - 3);
      made.options += fmt::format(" --documents {},{}", cut, used - cut);
    }
    if (const int first = std::max(cut, cache) + 1; below(3) == 0 && first + 3 < used) {
      block = {first, first + 2};
      made.options += fmt::format(" --blocks {}-{}", first + 1, first + 3);
    } else if (below(4) == 0) {
      for (int row = 0; row < n_; ++row) parents.push_back(row == 0 ? 0 : 1 + below(row));
      made.options += fmt::format(" --parents {}", fmt::join(parents, ","));
    }
    if (cache + unused > 0) made.cache = fmt::format(" --cache {}", cache);
    made.sound = grid_of(n_, used + unused, [&](int row, int column) {
      const int own = cache + row;
      int ancestor = row;
      while (!parents.empty() && ancestor > column - cache && ancestor >= 0)
        ancestor = parents[ancestor] - 1;
      const bool is_ancestor = parents.empty() || column < cache || ancestor == column - cache;
      const auto is_in_block = [&](int slot) {
        return block.first <= slot && slot <= block.second;
      };
      return (own < cut) == (column < cut) &&
             ((column <= own && own - column < window && is_ancestor) ||
              (is_in_block(own) && is_in_block(column)));
    });
    return with_hidden_cells(made);
  }

  Case of_family(int kind) {
    const Order order = Order::random(n_, random_());
    const std::vector<int>& ranks = order.ranks();
    const int part = 2 + below(n_ - 3);
    if (kind == 0) {
      Case made{"--family xlnet",
                grid_of(n_, n_, [&](int row, int column) { return ranks[column] < ranks[row]; }),
                {},
                true};
      return with_hidden_cells(made);
    }
    if (kind == 1) {
      Case made{
          fmt::format("--family prefix --prefix {}", part),
          grid_of(n_, n_, [&](int row, int column) { return column <= row || column < part; })};
      return with_hidden_cells(made);
    }
    if (kind <= 3) {
      Case made{fmt::format("--family {} --documents {},{}",
                            kind == 2 ? "packed" : "masked --targets 2,4", part, n_ - part),
                grid_of(n_, n_, [&](int row, int column) {
                  return (row < part) == (column < part) && (kind == 3 || column <= row);
                })};
      return with_hidden_cells(made);
    }
    if (kind == 4) {
      Case made{"--family sigma-gpt", triangle_of(n_)};
      return with_hidden_cells(made);
    }
    if (kind == 5) return {"--family randar", triangle_of(2 * n_ + 1), {{1, 2}, {3, 4}, {2, 6}}};
    if (kind == 6)
      return {fmt::format("--family glm --length {} --spans 2-3", n_),
              grid_of(n_ + 2, n_ + 2,
                      [&](int row, int column) { return column <= row || column < n_ - 1; }),
              {{n_ - 1, n_}, {0, n_ + 1}}};
    if (kind == 7)
      return {"--family parseq",
              grid_of(n_ + 1, n_ + 1,
                      [&](int row, int column) {
                        return column == 0 || row == n_ || ranks[column - 1] < ranks[row];
                      }),
              {{0, 1}, {part, part + 1}},
              true};
    if (kind == 8)
      return {
          "--family mpnet --layers 1",
          grid_of(3, n_ + 3,
                  [&](int row, int column) { return column < n_ - 3 + row || column >= n_ + row; }),
          {{0, n_ - 3}, {2, n_ - 1}},
          true};
    if (kind == 9)
      return {
          "--family custom --slots 1,-,2,-,3 --predicts 2:2,4:3", triangle_of(5), {{1, 2}, {0, 4}}};
    return {"--family block-diffusion",
            grid_of(2 * n_, 2 * n_,
                    [&](int row, int column) {
                      const int own = row % n_ / 2;
                      const int other = column % n_ / 2;
                      return column < n_ ? row < n_ && own == other
                                         : other < own + (row < n_ ? 0 : 1);
                    }),
            {{0, n_}, {part, n_ + part}, {n_, 2 * n_ - 1}}};
  }

 private:
  static Case with_hidden_cells(Case made) {
    for (int row = 0; row < count_of(made.sound); ++row) {
      for (int column = 0; column < count_of(made.sound[row]); ++column) {
        if (!made.sound[row][column]) made.faults.emplace_back(row, column);
      }
    }
    return made;
  }

  std::mt19937 random_;
  int n_;
};

}  // namespace

TEST_CASE("in every family, rule and convention, a fault never passes and a sound mask never fails",
          "[sweep]") {
  const std::vector<std::pair<std::string, std::string>> conventions{
      {"True", "False"}, {"False", "True"}, {"1.", "0."},
      {"0.", "1."},      {"0.", "-inf"},    {"0.25", "-65504."}};
  std::map<int, int> statuses;
  for (unsigned seed = 0; seed < 330; ++seed) {
    CaseMaker maker(seed);
    const Case made =
        seed % 2 == 0 ? maker.causal() : maker.of_family(static_cast<int>(seed / 2 % 11));
    for (const auto& [visible, hidden] : conventions) {
      // A finite constant truly leaks through XLNet's first step.
      if (made.options == "--family xlnet" && hidden == "-65504.") continue;
      Seen faulty = made.sound;
      const auto [row, column] = made.faults[maker.below(count_of(made.faults))];
      faulty[row][column] = true;
      const std::string options = made.options + (maker.below(2) == 0 ? made.cache : "");
      const int form = maker.below(3);
      for (const bool has_fault : {false, true}) {
        std::string text = written(has_fault ? faulty : made.sound, visible, hidden);
        const std::string other = written(made.sound, visible, hidden);
        if (form == 1) text = fmt::format("[[{}], [{}]]", other, text);       // a batch
        if (form == 2) text = fmt::format("[[{0}, {1}, {0}]]", other, text);  // three heads
        const Outcome outcome = run_check(text, options);
        CAPTURE(seed, text, options, row, column, outcome.err, outcome.out);
        ++statuses[outcome.status];
        // A few wide rows can look like the padding mask of a batch, and are then refused.
        if (outcome.status == 2) CHECK_HAS(outcome.err, "padding mask");
        CHECK(outcome.status != (has_fault ? 0 : 1));
        const bool is_usual =
            hidden == "-inf" || hidden == (made.has_ones_hidden ? "True" : "False");
        if (is_usual && !has_fault && made.cache.empty() &&
            made.options.find("custom") == std::string::npos)
          CHECK(outcome.status == 0);
        if (outcome.status != 3 || form == 1) continue;
        // Each reading's options settle it.
        const Json result = Json::parse(outcome.out);
        for (const Json& reading : result["readings"])
          REQUIRE(
              result_of(text, options + " " + reading["options"].get<std::string>())["verdict"] ==
              reading["verdict"]);
      }
    }
  }
  CHECK(statuses[3] > 100);
  CHECK(statuses[1] > 1000);
}

TEST_CASE("with no family, no decoder's fault passes and no sound mask of another family fails",
          "[sweep]") {
  for (unsigned seed = 0; seed < 200; ++seed) {
    CaseMaker maker(seed);
    const int size = 4 + maker.below(12);
    Seen faulty = triangle_of(size);
    for (int slips = 1 + maker.below(3); slips > 0; --slips) {
      const int row = maker.below(size - 1);
      faulty[row][row + 1 + maker.below(size - row - 1)] = true;
    }
    const Case made =
        seed % 2 == 0 ? maker.causal() : maker.of_family(static_cast<int>(seed / 2 % 11));
    CAPTURE(seed, made.options, written(made.sound), written(faulty));
    CHECK(run_check(written(faulty), "").status != 0);
    CHECK(run_check(made.has_ones_hidden ? written(made.sound, "0", "1") : written(made.sound), "")
              .status != 1);
  }
}

TEST_CASE("a sparse decoder's mask is not called a leak before its rules are known") {
  // A tree of drafts in a window of 2, in which most rows read only themselves.
  CHECK(run_check("1000000/1100000/0010000/0001000/0000100/0000010/0000001", "").status == 3);
  CHECK(run_check("1000/0100/0010/0001", "").status == 1);
  // A window has left the cache behind, and columns 5 to 7 are an image.
  const std::string image = "000100000/000111100/000011100/000011100/000000110/000000011";
  CHECK(run_check(image, "").status == 3);
  CHECK(run_check(image, "--family causal").status == 3);
  CHECK(run_check(image, "--family causal --blocks 5-7").status == 0);
}

TEST_CASE("what 1 means, and whether floats are added, is open until it is said") {
  const Seen triangle = triangle_of(5);
  CHECK(readings_of(written(triangle)) == "chain");
  CHECK(readings_of(written(triangle, "False", "True")) ==
        "--ones hidden: chain; --ones visible: leak");
  CHECK(readings_of("tgt_mask = " + written(triangle)) ==
        "--ones visible: chain; --ones hidden: leak");
  CHECK(readings_of("tgt_mask = " + written(triangle, "False", "True")) == "chain");
  CHECK(readings_of(written(triangle_of(5, 1), "False", "True")) == "leak");
  for (const std::string& floats :
       {written(triangle, "1.", "0."),
        "torch.tensor(" + written(triangle, "1", "0") + ", dtype=torch.float32)",
        std::string("1,0;0,0\n1,0;1,0")})
    CHECK(readings_of(floats) == "--ones visible: chain; --ones added: leak");
  CHECK(readings_of(written(triangle, "1.", "0."), "--family causal --ones visible") == "chain");
  CHECK(readings_of(written(triangle_of(5, 5), "0.", "")) == "leak");
}

TEST_CASE("the end of a cache, a block and an empty row are open until they are said") {
  const auto wide = [](int rows, int columns, int ahead) {
    return "[[" +
           written(
               grid_of(rows, columns, [=](int row, int column) { return column <= row + ahead; })) +
           "]]";
  };
  CHECK(readings_of(wide(4, 9, 1)) == "--cache 1: chain; --cache 0: leak");
  CHECK(readings_of(wide(4, 9, 5)) == "chain");
  CHECK(result_of(wide(4, 9, 0))["differences"].dump() == R"({"hide":[],"show":[]})");
  CHECK_HAS(result_of(wide(1, 9, 0), "--family causal --ones visible")["findings"][1],
            "only the first token");

  const std::string image = written(
      grid_of(7, 7, [](int row, int column) { return column <= row || (row > 0 && column < 5); }));
  CHECK(readings_of(image) == "--blocks 2-5: chain; --blocks none: leak");
  CHECK(readings_of(image + "\nlabels = [-100, -100, -100, -100, -100, 8, 3]") == "chain");
  const Json labelled = result_of(image + "\nlabels = [-100, -100, 4, 4, 4, 8, 3]");
  CHECK(labelled["verdict"] == "leak");
  CHECK(labelled["fix"].is_null());

  const Seen no_first_row =
      grid_of(5, 5, [](int row, int column) { return row > 0 && column <= row; });
  CHECK(readings_of(written(no_first_row)) == "--empty-row zero: chain; --empty-row uniform: leak");
  CHECK(readings_of(written(no_first_row, "0", "-1e9")) == "leak");
  const Seen padded =
      grid_of(5, 5, [](int row, int column) { return column > 1 && column <= row; });
  CHECK(readings_of(written(padded, "0", "-1e9")) == "chain");
  CHECK(readings_of(written(padded)) == "chain");
}

TEST_CASE("heads are united, and the sequences of a batch are not") {
  const std::string forwards = "[[1,1,1],[0,1,1],[0,0,1]]";
  const std::string backwards = "[[1,0,0],[1,1,0],[1,1,1]]";
  CHECK(readings_of("[[" + forwards + "," + backwards + "]]", "--family xlnet") == "leak");
  CHECK(readings_of("[[" + forwards + "],[" + backwards + "]]", "--family xlnet") == "chain");
  // A row that is empty in one head reads everything there.
  CHECK(readings_of("[[[[0,-1e9],[0,0]], [[-1e9,-1e9],[0,0]]]]") == "leak");
}

TEST_CASE("rules come from the paste, for each sequence") {
  const std::string packed = written(grid_of(
      5, 5, [](int row, int column) { return column <= row && (row < 2) == (column < 2); }));
  const std::string batch = "mask = [[" + packed + "], [" + packed + "]]\n";
  const auto verdicts = [&](const std::string& companion) {
    const Json result = result_of(batch + companion);
    return result["batch"][0]["verdict"].get<std::string>() + " " +
           result["batch"][1]["verdict"].get<std::string>();
  };
  CHECK(verdicts("position_ids = [[0,1,0,1,2], [0,1,2,0,1]]") == "partial forbidden");
  CHECK(verdicts("cu_seqlens = [0, 3, 5, 7, 10]") == "forbidden partial");
  CHECK(verdicts("cu_seqlens = [0, 2, 5]") == "partial partial");
  CHECK(verdicts("sliding_window = 2") == "forbidden forbidden");
  CHECK_HAS(run_check(batch + "position_ids = [0,1,0]", "--family causal").err, "does not fit");
  CHECK_HAS(run_check("[[1,1,2,2,2,0]]", "--family causal").err, "--documents 2,3");
  CHECK(readings_of("100/110/101\nposition_ids = [0,1,1]") == "partial");
  // These labels are shifted already, so the first row predicts the second token.
  CHECK(readings_of("110/110/111\ninput_ids = [5,6,7]\nlabels = [6,-100,-100]") == "leak");
}

TEST_CASE("padding hides no fault, and is taken for none") {
  const auto padded = [](int first, int end) {
    return grid_of(8, 8, [=](int row, int column) {
      return column <= row && column >= first && column < end;
    });
  };
  CHECK(readings_of(written(padded(2, 8)) + "\nposition_ids = [-1,-1,0,1,2,0,1,2]") == "forbidden");
  CHECK(readings_of(written(padded(0, 6)) + "\nposition_ids = [2,3,4,2,3,4,1,1]") == "forbidden");
  CHECK(readings_of(written(padded(0, 8)) + "\nposition_ids = [0,1,2,5,6,7,8,9]") == "forbidden");
  CHECK(readings_of(written(padded(2, 8)) + "\nposition_ids = [1,1,0,1,2,3,4,5]") == "chain");
  CHECK(readings_of("1000/1100/0010/0011\nposition_ids = [0,1,0,1]\nlabels = [-100,7,8,9]") ==
        "forbidden");
  CHECK(readings_of("1000/1100/0010/0011\nposition_ids = [0,1,0,1]\nlabels = [-100,7,-100,9]") ==
        "partial");
  CHECK(result_of(written(padded(0, 6), "1.", "0."), "")["verdict"] == "unclear");
  CHECK(result_of(written(grid_of(9, 9, [](int, int column) { return column < 2; })),
                  "--family prefix --prefix 4")["verdict"] == "unclear");

  CHECK(readings_of(written(padded(7, 8), "0", "-3e38")) == "chain");
  CHECK(readings_of(
            "[[" +
            written(grid_of(4, 10, [](int, int column) { return column < 7; }), "0", "-3e38") +
            "]]") == "chain");
  CHECK(readings_of("[[0,-inf,-inf],[-1e4,-1e4,-inf],[0,0,0]]") == "chain");
  CHECK(run_check(written(grid_of(16, 16,
                                  [](int row, int column) {
                                    return column <= row && row - column < 3 && column < 6;
                                  }),
                          "0", "-3e38"),
                  "")
            .status != 1);
}

TEST_CASE("a decoder may read no later token, and an expected mask sets any other rule") {
  const Seen parity = grid_of(8, 8, [](int row, int column) { return (row - column) % 2 == 0; });
  CHECK(readings_of(written(parity)) == "forbidden");
  const Seen dilated =
      grid_of(8, 8, [](int row, int column) { return column <= row && (row - column) % 2 == 0; });
  const TemporaryFolder folder;
  for (const std::string& meant :
       {written(dilated), written(dilated, "0", "1"), written(dilated, "0", "-inf")}) {
    write_file(folder / "meant.txt", meant);
    const auto compared = [&](const Seen& mask) {
      return cli({"check", "-", "--json", "--family", "causal", "--expected", folder / "meant.txt"},
                 written(mask));
    };
    CHECK(compared(dilated).status == 0);
    const Json result = Json::parse(compared(triangle_of(8)).out);
    CHECK(result["verdict"] == "forbidden");
    CHECK(result["fix"]["hide"].size() == 16);
    CHECK_HAS(compared(triangle_of(4)).err, "expected mask is 8×8");
  }
}

TEST_CASE("what a mask shows is named") {
  const auto first_finding = [](const Seen& grid) {
    return result_of(written(grid))["findings"][0];
  };
  CHECK_HAS(first_finding(grid_of(
                9, 9, [](int row, int column) { return column <= row && row - column < 3; })),
            "a window of 3");
  CHECK_HAS(first_finding(grid_of(9, 9,
                                  [](int row, int column) {
                                    return column <= row && row - column < 2 &&
                                           row / 5 == column / 5;
                                  })),
            "a window of 2 and the documents 1–5 and 6–9");
  CHECK_HAS(result_of("10000/11000/10100/11010/10101")["findings"][0], "parents 0,1,1,2,3");
  CHECK_HAS(result_of("0011/0001", "--family mpnet --layers 1")["findings"].dump(), "XLNet’s form");
  CHECK(readings_of("0011/0001", "--family mpnet --layers 1") == "chain");
}

TEST_CASE("biases, scores and weights are read for what they let a row see") {
  CHECK(readings_of("[[0,-inf,-inf],[-0.5,0,-inf],[-1,-0.5,0]]") == "chain");
  CHECK(readings_of("[[0,-0.5,-1],[-0.5,0,-0.5],[-1,-0.5,0]]") == "leak");
  CHECK(readings_of("[[-15000,-10000,-10000],[-3,2,-10000],[1,2,3]]") == "leak");
  CHECK(readings_of("[[1,0,0],[0.3,0.7,0],[0.2,0.2,0.6]]") == "chain");
  CHECK(readings_of("[[0.99,0.01,0],[0.3,0.7,0],[0.2,0.2,0.6]]") == "leak");
}

TEST_CASE("whatever permlens writes for XLNet or a rule is answered at once", "[sweep]") {
  const std::string options = GENERATE(
      as<std::string>(), "--order 3,2,4,1,5", "--order 1,2,3,4,5", "--order 5,4,3,2,1",
      "--order 3,2,4,1,5 --predict 2 --recipe released", "--order 2,1,3,4,5 --reuse-len 2",
      "--window 2", "--window 3 --documents 2,3", "--blocks 2-4", "--parents 0,1,1,2,3 --cache 2",
      "--family causal --targets 4,5", "--family masked --targets 2 --documents 2,3");
  for (const char* format : {"pytorch", "numpy", "latex"}) {
    std::vector<std::string> words{"masks", "--length", "5", "--as", format};
    for (const std::string_view word : split(options, ' ')) words.emplace_back(word);
    const std::string text = cli(words).out;
    CAPTURE(text);
    CHECK(run_check(text, "").status == 0);
    // transformers lets an empty row read everything.
    if (format[0] != 'l') CHECK(run_check(text, "--empty-row uniform").status == 0);
  }
  CHECK(result_of("01010/01000/01010/01010/01010", "")["targets"].dump() == "[2,4]");
}
