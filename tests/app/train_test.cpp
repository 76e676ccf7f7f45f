#include "core/export/interactive_page.hpp"
#include "core/setup/document_file.hpp"
#include "core/views/train/cards.hpp"
#include "tests/support/driver.hpp"

namespace {

int race_steps(Driver& user) { return user.data<TrainData>().race.steps(); }

/// Presses Start, and Pause once the race has come that far.
void race_until(Driver& user, int steps) {
  user.holds_jobs = true;
  user.click("run race");
  user.holds_jobs = false;
  while (race_steps(user) < steps) user.frame();
  user.holds_jobs = true;
  user.click("run race");
  user.holds_jobs = false;
  user.settle();
}

std::string lines_about_pets() {
  std::string text;
  for (const char* who : {"Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus"}) {
    for (const char* deed : {"feeds", "walks", "sees"}) {
      for (const char* pet : {"cat", "dog", "zebra"})
        text += fmt::format("{} {} the {}.\r\n", who, deed, pet);
    }
  }
  return text;
}

}  // namespace

TEST_CASE("the race shows who cheats, and the cheat can be looked into and saved", "[sweep]") {
  Driver user;
  user.click("tab train");
  CHECK(race_steps(user) == 0);
  CHECK_FALSE(user.has("chip 1"));
  race_until(user, 240);
  const TrainData data = user.data<TrainData>();
  CHECK(data.race.steps() == 240);
  for (const char* verdict : {"only from the left", "can use both sides", "It copies the answer."})
    CHECK_HAS(user.prose(), verdict);
  CHECK(data.trial.is_own);
  CHECK(data.trial.guesses[2]->id == data.trial.swapped_id);
  user.click("tried word 2");
  CHECK(user.data<TrainData>().trial.swapped_id != data.trial.swapped_id);
  for (const int honest : {0, 1})
    CHECK(user.data<TrainData>().trial.guesses[honest]->chance ==
          data.trial.guesses[honest]->chance);

  // Neither the model nor, on coming back, the race has to be trained again.
  user.holds_jobs = true;
  user.click("look inside diagonal");
  CHECK(user.session().model().network != nullptr);
  user.holds_jobs = false;
  user.settle();
  CHECK_HAS(user.text(), "“york” returns at layer 2");
  const double chance = user.snapshot().trace()->prediction(1)->log_prob;

  const std::string folder = user.platform->home / "the cheat";
  user.platform->dialog_answer = folder;
  for (const char* id : {"model", "save model"}) user.click(id);
  const std::string file = user.platform->home / "cheat.permlens";
  write_file(file, document_text(user.document()));
  for (const Json& again :
       {cli_json({"attend", file}), cli_json({"attend", file, "--model", folder})})
    CHECK(largest_difference(again["predictions"][1]["log_prob"], chance) < 1e-6);
  user.click("tab train");
  CHECK(user.data<TrainData>().race.racers == data.race.racers);
}

TEST_CASE("training stops when the tab is left") {
  Driver user;
  user.click("tab train");
  user.holds_jobs = true;
  user.click("run race");
  user.click("tab attention");
  user.holds_jobs = false;
  user.settle();
  user.holds_jobs = true;
  user.click("tab train");
  user.session().jobs.run_slice("figure", Progress::Clock::time_point::max());
  user.settle();
  CHECK(race_steps(user) == 0);
  CHECK_HAS(user.text(), "Pause");
}

TEST_CASE("the mask in Check joins the race, on sentences of its length") {
  Driver user(edited(opening_document(bundled()),
                     edit::mask(CustomMask{mask_from("10000/01000/00100/00010/00001"), {1, 3}})));
  for (const char* id : {"tab train", "racer_mask"}) user.click(id);
  const TrainData data = user.data<TrainData>();
  REQUIRE(data.race.racers->size() == 4);
  for (const std::vector<int>& sentence : data.race.first().corpus().training)
    REQUIRE(sentence.size() == 5);
  user.click("tried word 1");
  CHECK_HAS(user.text(), "not a target");
  // It stays in the race when another racer's mask takes its place in the document.
  for (const char* id : {"look inside permutation", "tab train"}) user.click(id);
  CHECK(user.data<TrainData>().race.racers == data.race.racers);
}

TEST_CASE("a pasted text is trained on and kept, and goes into a page only while it is on show") {
  Driver user;
  user.click("tab train");
  user.clipboard = "Too short.";
  user.send(Key{GLFW_KEY_V, true});
  CHECK_HAS(user.message(), "too short");
  user.clipboard = repeated(lines_about_pets(), 300);
  user.send(Key{GLFW_KEY_V, true});
  CHECK_HAS(user.message(), "the limit is 250 kB");
  user.clipboard = lines_about_pets();
  user.send(Key{GLFW_KEY_V, true});
  race_until(user, 20);
  CHECK(user.data<TrainData>().race.first().corpus().words.size() == 5 + 15);
  CHECK(user.session().own().has_unsaved_work());
  CHECK_HAS(document_text(without_private_paths(user.document())), "zebra");

  const Document opened = parse_document(document_text(user.document()), {}).document;
  CHECK(data_of<TrainData>(result_of(run_pass(opened))).race.racers->back().curve.back().loss ==
        user.data<TrainData>().race.racers->back().curve.back().loss);
  for (const char* id : {"corpus", "corpus en"}) user.click(id);
  CHECK(document_text(without_private_paths(user.document())).find("zebra") == std::string::npos);
  for (const char* id : {"corpus", "corpus own", "look inside permutation"}) user.click(id);
  CHECK_HAS(without_private_paths(user.document()).sentence->model, "zebra");
}

TEST_CASE("the sentence's script chooses the built-in text") {
  CHECK(corpus_name(document_for("New York is a city")) == "en");
  CHECK(corpus_name(document_for("纽约是一座城市", "", bundled_chinese())) == "zh");
  CHECK(corpus_name(document_for("紐約是一座城市", "", bundled_chinese())) == "zh-TW");
}

TEST_CASE("train gives the race's numbers, and replaces no other folder") {
  const TemporaryFolder folder;
  write_file(folder / "pets.txt", lines_about_pets());
  write_file(folder / "mask.txt", "10000/01000/00100/00010/00001");
  const std::vector<std::string> recipe{"train",   "--corpus", folder / "pets.txt",
                                        "--steps", "30",       "--seed",
                                        "2",       "-o",       folder / "model"};
  const auto with = [&](const std::vector<std::string>& more) {
    std::vector<std::string> words = recipe;
    words.insert(words.end(), more.begin(), more.end());
    return words;
  };
  const Json run = cli_json(with({"--scheme", "diagonal"}));
  CHECK(cli_json(with({"--mask", folder / "mask.txt"}))["curve"] == run["curve"]);
  CHECK(run["curve"].size() == 3);
  CHECK(run["batch_tokens"] == 5 * 32);
  CHECK(run["tokens_per_second"] > 0);
  CHECK(cli_json({"tokenize", "--model", folder / "model", "--text",
                  "Bo feeds the yak."})["unknown"] == Json::array({4}));

  REQUIRE(cli({"export", "--figure", "train", "--corpus", folder / "pets.txt", "--steps", "30",
               "--seed", "2", "--layers", "2", "-o", folder / "race.permlens"})
              .status == 0);
  CHECK_HAS(text_of(exported_page(read_document(folder / "race.permlens").document)),
            decimal(run["loss"]));

  CHECK_HAS(cli({"train", "-o", folder.path.string()}).err, "holds no model that permlens trained");
  CHECK_HAS(cli({"train", "-o", folder / "pets.txt"}).err, "holds no model that permlens trained");
  CHECK_HAS(cli(with({"--scheme", "diagonal", "--mask", folder / "mask.txt"})).err,
            "exclude each other");
  CHECK_HAS(cli({"train", "--corpus", folder / "mask.txt"}).err, "too short");
  CHECK_HAS(cli({"export", "--steps", "5", "-o", folder / "a.png"}).err, "--figure train");
}
