#include <chrono>

#include "app/cli/families.hpp"
#include "app/cli/output.hpp"
#include "app/cli/state.hpp"
#include "core/export/json_output.hpp"
#include "core/model/trained.hpp"
#include "core/native/disk.hpp"
#include "core/views/train/cards.hpp"

namespace permlens {
namespace {

train::Recipe recipe_from(const Arguments& arguments, const Console& console) {
  train::Recipe recipe;
  if (arguments.has("--scheme") && arguments.has("--mask"))
    fail("{first} and {second} exclude each other. Give only one.",
         {{"first", verbatim("--scheme")}, {"second", verbatim("--mask")}});
  for (const char* option : {"--targets", "--ones", "--empty-row"}) {
    if (arguments.has(option) && !arguments.has("--mask"))
      fail("{option} means nothing without {other}. Give that too.",
           {{"option", verbatim(option)}, {"other", verbatim("--mask")}});
  }
  if (arguments.has("--scheme")) {
    std::vector<std::string> names = all_names<train::Scheme>();
    names.pop_back();
    recipe.scheme = static_cast<train::Scheme>(
        parse_word(arguments.text("--scheme"), names, verbatim("--scheme")));
  }
  if (arguments.has("--mask")) {
    // The mask is read as every other subcommand reads one.
    Arguments of_mask{{}, arguments.settings};
    for (const char* option : {"--mask", "--targets", "--ones", "--empty-row"}) {
      if (arguments.has(option)) of_mask.values[option] = arguments.text(option);
    }
    State state;
    apply_options(state, of_mask, console);
    const CustomMask& mask = *state.document.plan.custom;
    recipe.scheme = train::Scheme::custom;
    recipe.mask = {mask.visibility, mask.targets, state.document.empty_row};
  }
  if (arguments.has("--corpus"))
    recipe.corpus = read_corpus_option(arguments.text("--corpus"), console);
  if (arguments.has("--layers"))
    recipe.layers = arguments.integer("--layers", 1, train::most_layers);
  if (arguments.has("--seed")) recipe.seed = arguments.integer("--seed", 0, INT_MAX);
  return recipe;
}

/// Returns the seconds that the steps took, without the evaluation between them.
Task<double> run_racer(Racer& racer, int last_step, Progress& progress) {
  std::chrono::duration<double> spent{0};
  racer.curve.push_back(racer.trainer.evaluate());
  while (racer.trainer.steps() < last_step) {
    const int stop = racer.trainer.next_stop(last_step);
    Progress part(progress, 1.0 * racer.trainer.steps() / last_step, 1.0 * stop / last_step);
    const auto start = std::chrono::steady_clock::now();
    co_await racer.trainer.train_until(stop, part);
    spent += std::chrono::steady_clock::now() - start;
    racer.curve.push_back(racer.trainer.evaluate());
  }
  co_return spent.count();
}

void write_run(std::ostream& out, const Racer& racer, double seconds) {
  const auto tokens = static_cast<double>(racer.trainer.tokens_seen());
  JsonObject object(out);
  object["loss"] << json_number(racer.curve.back().loss);
  object["swapped_loss"] << json_number(racer.curve.back().swapped);
  object["unigram_loss"] << json_number(racer.trainer.unigram_loss());
  write_json_list(object["curve"], count_of(racer.curve), [&](int index) {
    const train::Losses& losses = racer.curve[index];
    out << "\n    "
        << fmt::format(R"({{"step":{},"loss":{},"swapped_loss":{}}})", losses.step,
                       json_number(losses.loss), json_number(losses.swapped));
  });
  object["tokens_per_second"] << json_number(tokens / seconds);
  object["batch_tokens"] << json_number(tokens / racer.trainer.steps());
}

void print_run(const Console& console, const Racer& racer) {
  Table table{{tr("step"), tr("Loss"), tr("Swapped")}};
  const int every = std::max(1, (count_of(racer.curve) - 1) / 6);
  for (int index = 0; index < count_of(racer.curve); ++index) {
    const train::Losses& losses = racer.curve[index];
    if (index % every == 0 || &losses == &racer.curve.back())
      table.push_back({losses.step, decimal(losses.loss), decimal(losses.swapped)});
  }
  print_table(console, table);
  console.print({});
  const RacerVerdict verdict = verdict_on(racer);
  console.print(sentences({verdict.claim, verdict.evidence,
                           tr("Guessing by word counts gives {loss}.",
                              {{"loss", decimal(racer.trainer.unigram_loss())}})}));
}

int train_from_options(const Arguments& arguments, const Console& console) {
  const int steps = arguments.has("--steps") ? arguments.integer("--steps", 1, train::most_steps)
                                             : train::usual_steps;
  if (arguments.has("--output")) check_folder_for_model(arguments.text("--output"));
  const train::Recipe recipe = recipe_from(arguments, console);
  Racer racer{{recipe, recipe.read_corpus()}};
  const auto seconds = console.result_of<double>(
      tr("Training"), [&](Progress& progress) { return run_racer(racer, steps, progress); });
  if (arguments.has("--output")) {
    const Path folder = arguments.text("--output");
    const LanguageModel model = trained_model(racer.trainer);
    create_directories(folder);
    for (const auto& [name, bytes] : *model.files) write_file(folder / name, bytes);
  }
  arguments.has("--json") ? write_run(console.out, racer, seconds) : print_run(console, racer);
  return 0;
}

}  // namespace

Command train_command() {
  return {"train",
          tr("Train a tiny XLNet under a mask, and see whether it cheats"),
          {{"--scheme", "permutation|left-to-right|diagonal",
            tr("The mask to train under (default: permutation)")},
           {"--mask", "FILE", tr("A custom mask in place of an order")},
           {"--ones", "hidden|visible", tr("What 1 means in that mask (default: hidden)")},
           corpus_option,
           {"--layers", "N", tr("The model’s layers (default: 2)")},
           {"-o,--output", "FOLDER",
            tr("Save the model with its tokenizer, for permlens and transformers")},
           json_option},
          {&setup_key::targets, &setup_key::empty_row, &setting::race_steps, &setting::seed},
          train_from_options};
}

}  // namespace permlens
