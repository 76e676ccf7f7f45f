#include "core/views/train/train.hpp"

#include <algorithm>

#include "core/base/unicode.hpp"
#include "core/document/edits.hpp"
#include "core/model/trained.hpp"
#include "core/train/grammar.hpp"
#include "core/views/train/cards.hpp"

namespace permlens {
namespace {

train::OwnMask mask_in_check(const Document& document) {
  if (document.checked || !document.sentence->has_order())
    fail("Only a square mask in XLNet’s layout can join the race.");
  const Masks masks = masks_for(*document.sentence, document.plan);
  train::OwnMask mask{masks.visibility(), masks.targets(), document.empty_row};
  mask.check();
  return mask;
}

Control joining_toggle(const Snapshot& snapshot) {
  const bool has_joined = !snapshot[setting::racer_mask].empty();
  Control toggle{.id = "racer_mask",
                 .label = tr("Add the mask in Check"),
                 .hint = tr("A fourth model trains under that mask, as it is now"),
                 .is_on = has_joined,
                 .role = Role::toggle,
                 .edit = has_joined ? edit::set(setting::racer_mask, "") : join_race()};
  try {
    if (!has_joined) mask_in_check(snapshot.document());
  } catch (const Error& error) {
    toggle.hint = error.message();
    toggle.is_enabled = false;
  }
  return toggle;
}

class TrainView final : public ViewOf<TrainData> {
 public:
  TrainView()
      : ViewOf({.title = tr("Train"),
                .figures = {"train"},
                .settings = {&setting::corpus, &setting::corpus_text, &setting::racer_layers,
                             &setting::race_steps, &setting::racer_mask, &setting::tried_sentence,
                             &setting::tried_word, &setting::tried_swap},
                .takes_given_attention = true,
                .has_order_card = false}) {}

  [[nodiscard]] Needs needs(const Snapshot& /*snapshot*/) const override {
    return Needs::masks_only;
  }
  [[nodiscard]] bool shows_order(const Snapshot& /*snapshot*/) const override { return false; }
  [[nodiscard]] bool follows_row(const Settings& /*settings*/) const override { return false; }

  [[nodiscard]] Message caption(const Snapshot& snapshot) const override {
    return tr_plural(
        "Tiny XLNets of {count} layer, trained from the same weights on the same sentences, with "
        "seed {seed}. Losses are in nats a token.",
        "Tiny XLNets of {count} layers, trained from the same weights on the same sentences, with "
        "seed {seed}. Losses are in nats a token.",
        snapshot[setting::racer_layers], {{"seed", snapshot[setting::seed]}});
  }

  [[nodiscard]] ViewControls controls(const Snapshot& snapshot) const override {
    Controls recipe = controls_of(snapshot, {&setting::racer_layers, &setting::seed});
    recipe.back().hint = tr("Another seed gives other first weights and other batches");
    recipe.push_back(joining_toggle(snapshot));
    return {.beside_modes = recipe};
  }

  [[nodiscard]] Controls controls_of_result(const Result& result) const override {
    const auto* own = dynamic_cast<const TrainResult*>(&result);
    if (own == nullptr) return {};
    const int steps = own->data.race.steps();
    const bool is_running = steps < result[setting::race_steps];
    const int next_goal =
        std::min(train::most_steps, (steps / train::usual_steps + 1) * train::usual_steps);
    const auto run_until = [&](int last) {
      // The corpus is named, so that typing another sentence does not change it.
      return edit::in_turn({edit::set(setting::corpus, corpus_name(result.document())),
                            edit::set(setting::race_steps, last)});
    };
    const Message onward = steps == 0 ? tr("Start") : tr("Go on");
    return {{.id = "run race",
             .label = is_running ? tr("Pause") : onward,
             .hint = tr("Space"),
             .is_on = steps == 0 || steps % train::usual_steps != 0,
             .edit = run_until(is_running ? steps : next_goal),
             .widest = tr("Pause")},
            {.id = "reset race",
             .label = tr("Reset"),
             .hint = tr("Back to the untrained weights"),
             .is_enabled = steps > 0,
             .edit = run_until(0)},
            {.label = tr("Step {step}", {{"step", steps}}),
             .role = Role::label,
             .widest = tr("Step {step}", {{"step", 8888}})}};
  }

  [[nodiscard]] std::optional<LanguageModel> model_in(const Result& result,
                                                      const std::string& name) const override {
    const auto* own = dynamic_cast<const TrainResult*>(&result);
    if (own == nullptr) return std::nullopt;
    for (const Racer& racer : *own->data.race.racers) {
      if (train::ModelName{racer.trainer.recipe(), racer.trainer.steps()}.text() == name)
        return trained_model(racer.trainer);
    }
    return std::nullopt;
  }

  void follow_options(Document& document, const NamedSettings& named,
                      const LanguageModel& /*model*/) const override {
    if (document.settings[setting::figure] != "train" || !named.contains(&setting::figure)) return;
    if (document.settings[setting::race_steps] == 0 && !named.contains(&setting::race_steps))
      document.settings.set(setting::race_steps, train::usual_steps);
  }

  [[nodiscard]] Panels panels(const Snapshot& /*snapshot*/) const override {
    const auto chart = [](const char* id, const Message& label, double train::Losses::*measure) {
      return Panel{.id = id,
                   .label = label,
                   .card = from_result(loss_card, measure),
                   .natural = {400, 400},
                   .answers = {Concealed::verdict}};
    };
    return {{.id = "racers",
             .label = tr("Racers"),
             .card = from_result(racers_card),
             .place = Panel::Place::above,
             .least = {0, 80},
             .answers = {Concealed::verdict},
             .conceals_itself = true},
            chart("loss", tr("Loss"), &train::Losses::loss),
            chart("swapped", tr("Swapped"), &train::Losses::swapped),
            {.id = "sides",
             .label = tr("Both sides"),
             .card = from_result(sides_card),
             .place = Panel::Place::beside,
             .natural = {260, 400},
             .detail = Detail::extra,
             .answers = {Concealed::verdict}},
            {.id = "trial",
             .label = tr("Try them"),
             .card = from_result(swap_trial_card),
             .place = Panel::Place::words,
             .natural = {280, 300},
             .detail = Detail::extra,
             .answers = {Concealed::verdict, Concealed::prediction}}};
  }

 private:
  Task<TrainData> compute(const Snapshot& snapshot, Work& work) const override {
    auto study = work.answer(race_study(snapshot.document()));
    const Study::Answer answer = co_await study;
    const Race race =
        answer ? *std::static_pointer_cast<const Race>(answer) : race_at_start(snapshot.document());
    co_return TrainData{race, try_racers(race, snapshot.document())};
  }
};

}  // namespace

const View& train_view() {
  static const TrainView view;
  return view;
}

std::string corpus_name(const Document& document) {
  std::string name = document.settings[setting::corpus];
  if (train::find_grammar(name) != nullptr ||
      (name == own_corpus && !document.settings[setting::corpus_text].empty()))
    return name;
  // The grammar that has the most of the sentence's characters has its language and its script.
  const std::vector<std::string> words = split_words(document.sentence->input.text);
  const auto known = [&](const train::Grammar& grammar) {
    return std::ranges::count_if(words, [&](const std::string& word) {
      return is_unspaced_letter(character_around(word, 0)) &&
             grammar.rules.find(word) != std::string_view::npos;
    });
  };
  return std::string(std::ranges::max(train::grammars, {}, known).name);
}

Edit use_corpus(std::string name) {
  return [name = std::move(name)](Document& document) {
    document.settings.set(setting::corpus, name);
    for (const AnySetting* key :
         SettingList{&setting::race_steps, &setting::tried_sentence, &setting::tried_word})
      document.settings.reset(*key);
  };
}

Edit use_own_corpus(std::string text) {
  train::check_corpus_size(text, max_kept_corpus_bytes);
  const train::Corpus checked(text);
  return edit::in_turn({edit::set(setting::corpus_text, std::move(text)), use_corpus(own_corpus)});
}

Edit join_race() {
  return [](Document& document) {
    document.settings.set(setting::racer_mask, mask_in_check(document).text());
  };
}

}  // namespace permlens
