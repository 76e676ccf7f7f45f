#include "core/views/wiring/wiring.hpp"

#include <numeric>
#include <random>

#include "core/model/readout.hpp"
#include "core/native/writers.hpp"
#include "tests/support/figures.hpp"

namespace {

Wires wires_of(const Snapshot& snapshot, bool only_paths) {
  Progress unwatched;
  return trace_wires(snapshot, only_paths, unwatched).get();
}

}  // namespace

TEST_CASE("a token is lit exactly when changing it changes the prediction") {
  std::mt19937 random(5);
  const Document plain = document_of({Input::Kind::ids, "", {5, 9, 7, 18, 11, 20}}, tiny_xlnet());
  int leaks = 0;
  for (int trial = 0; trial < 30; ++trial) {
    CAPTURE(trial);
    const int target = trial % 6;
    // With one token in view a softmax is constant, but that token's value still comes through.
    const Visibility mask = Visibility::from(
        6, [&](int row, int column) { return row != column && random() % 4 == 0; });
    const Snapshot snapshot =
        run_pass(edited(plain, edit::mask(CustomMask{mask, {target}})), tiny_xlnet());
    const Wires wires = wires_of(snapshot, true);
    for (int position = 0; position < 6; ++position) {
      Request request = snapshot.request();
      request.ids[position] = 30;
      const auto changed = tiny_xlnet().network->run(request);
      CHECK(wires.reaches[0][position] == (distribution_at(*changed, target, 3) !=
                                           distribution_at(*snapshot.trace(), target, 3)));
    }
    CHECK(wires.leak.has_value() == wires.reaches[0][target]);
    leaks += wires.leak ? 1 : 0;
  }
  CHECK(leaks > 3);
}

TEST_CASE("an edge's width is the attention, and a folded lane's is its sum") {
  const Document document =
      with_options(document_for(repeated("New York is big ", 16)),
                   {{"--order", "random"}, {"--head", "2"}, {"--memory", "he said"}});
  const Snapshot snapshot = run_pass(document);
  const Wires wires = wires_of(snapshot, true);
  const int target = snapshot.focus();
  const std::vector<float> weights = snapshot.trace()->attention(Stream::query, 2, 1, target);
  REQUIRE(count_of(wires.lanes) < 40);
  for (const Lane lane : lanes_keeping({wires.kept.begin(), wires.kept.begin() + 3}, snapshot)) {
    const double sum =
        std::accumulate(weights.begin() + 2 + lane.first, weights.begin() + 2 + lane.end, 0.0);
    CHECK(std::abs(wires.weight(2, Stream::query, {target, target + 1}, lane).value_or(0) - sum) <
          1e-5);
  }
  const Wires lame = wires_of(run_pass(edited(document, edit::switch_heads({{2, 1}}, true))), true);
  CHECK(lame.weight(2, Stream::query, {target, target + 1}, {-2, 0}) == 0.0F);
}

TEST_CASE("folding shows no path from a token to its own prediction") {
  const Document document = with_options(document_for(repeated("New York is big ", 16)),
                                         {{"--order", "random"}, {"--row", "30"}});
  const Snapshot snapshot(document, bundled());
  const auto reads_answer = [&](bool only_paths) {
    return wires_of(snapshot, only_paths).weight(0, Stream::content, {0, 64}, {29, 30}).has_value();
  };
  CHECK(reads_answer(false));
  CHECK_FALSE(reads_answer(true));
}

TEST_CASE("Wiring draws BERT, GPT-2, a leak, memory, blanks and masks alone, in any box") {
  const auto check = [](const Document& document, const LanguageModel& model, const char* title) {
    for (const WiringMode mode :
         {WiringMode::paths, WiringMode::everything, WiringMode::layer, WiringMode::why}) {
      const auto result = result_of(
          run_pass(edited(document, edit::in_turn({edit::set(setting::figure, "wiring"),
                                                   edit::set(setting::wiring_mode, mode)})),
                   model));
      for (const Language& language : Language::all()) {
        for (const Point size : {Point{1024, 700}, Point{1600, 900}, Point{768, 1024}}) {
          CAPTURE(title, mode, language.tag(), size.x);
          const ArrangedFigure figure(*result, size, language);
          CHECK(figure.faults() == "");
          if (mode == WiringMode::paths && !language.is_chinese())
            CHECK_HAS(text_of(figure.canvas.scene), title);
        }
      }
    }
  };
  const LanguageModel bert = load_language_model(fixture("bert").string());
  const LanguageModel gpt2 = load_language_model(fixture("gpt2").string());
  check(document_for("New [MASK] is a city", "", bert), bert, "BERT reads everything");
  check(document_for("New York", "", gpt2), gpt2, "output is shifted");
  const Document york = with_options(document_for("New York is a city"), {{"--row", "2"}});
  check(edited(york, edit::mask(CustomMask{mask_from("10000/01000/00100/00010/00001"), {1}})),
        bundled(), "“York” returns at layer 2");
  check(with_options(york, {{"--memory", "he said"}, {"--blanks", "2,4"}}), bundled(),
        "guess for this blank");
  check(with_options(york, {{"--predict", "1"}}), bundled(), "which is no target");
  check(with_options(york, {{"--order", "2,1,3,4,5"}, {"--empty-row", "uniform"}}), bundled(),
        "returns at layer 1");

  // With no model, there are as many layers as the leak needs: here 12, over 64 tokens.
  const Visibility ring = Visibility::from(
      64, [](int row, int column) { return row % 5 == 0 && column == (row + 5) % 60 && row < 60; });
  check(
      edited(document_of({Input::Kind::length, "", {}, 64}, {}), edit::mask(CustomMask{ring, {0}})),
      {}, "returns at layer 12");
}
