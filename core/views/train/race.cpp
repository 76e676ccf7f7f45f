#include "core/views/train/race.hpp"

#include <algorithm>
#include <numeric>

#include "core/views/train/train.hpp"

namespace permlens {
namespace {

/// It is the first racer's.
train::Recipe recipe_of(const Document& document) {
  const Settings& settings = document.settings;
  const std::string name = corpus_name(document);
  return {train::Scheme::left_to_right, name == own_corpus ? settings[setting::corpus_text] : name,
          settings[setting::racer_layers], settings[setting::seed],
          train::OwnMask::parse(settings[setting::racer_mask])};
}

const Race& race_in(const Study::Answer& answer) { return *static_cast<const Race*>(answer.get()); }

Study::Answer race_still_holding(const Snapshot& inputs, const Study::Answer& earlier) {
  const Race& race = race_in(earlier);
  if (race.first().recipe() != recipe_of(inputs.document())) return nullptr;
  if (race.steps() <= inputs[setting::race_steps]) return earlier;
  const bool may_go_back =
      race.before && race.before->front().trainer.steps() <= inputs[setting::race_steps];
  return may_go_back ? std::make_shared<const Race>(Race{race.before}) : nullptr;
}

bool has_race_ended(const Snapshot& inputs, const Study::Answer& so_far) {
  return race_in(so_far).steps() == inputs[setting::race_steps];
}

Task<Study::Answer> race_on(const Snapshot& inputs, Study::Answer so_far, Progress& progress) {
  if (!so_far) co_return std::make_shared<const Race>(race_at_start(inputs.document()));
  const Race& race = race_in(so_far);
  const int last = inputs[setting::race_steps];
  const int stop = race.first().next_stop(last);
  std::vector<Racer> racers = *race.racers;
  for (Racer& racer : racers) {
    Progress part(progress, 1.0 * stop / last, 1.0 * stop / last);
    co_await racer.trainer.train_until(stop, part);
    racer.curve.push_back(racer.trainer.evaluate());
  }
  co_return std::make_shared<const Race>(
      Race{std::make_shared<const std::vector<Racer>>(std::move(racers)), race.racers});
}

/// The document's own sentence, if the racers know all its words and can take its length.
std::optional<std::vector<int>> readable_sentence(const train::Trainer& trainer,
                                                  const Input& input) {
  if (input.kind != Input::Kind::text) return std::nullopt;
  const train::Corpus& corpus = trainer.corpus();
  const std::optional<train::OwnMask>& mask = trainer.recipe().mask;
  std::vector<int> ids = corpus.encode(input.text);
  // Racers that have always seen a full stop are lost without one.
  std::vector<int> endings(corpus.words.size());
  for (const std::vector<int>& sentence : corpus.held_out) ++endings[sentence.back()];
  const auto usual = std::ranges::max_element(endings);
  if (!mask && !ids.empty() && endings[ids.back()] == 0 && 2 * *usual > count_of(corpus.held_out))
    ids.push_back(static_cast<int>(usual - endings.begin()));
  const bool fits = mask ? count_of(ids) == mask->visibility.size()
                         : ids.size() > 1 && ids.size() <= train::longest_sentence;
  return fits && std::ranges::count(ids, train::Corpus::unknown) == 0 ? std::optional(ids)
                                                                      : std::nullopt;
}

/// This is the rarest word that has others on both sides. Rarer words have higher ids.
int telling_position(const std::vector<int>& ids) {
  const int margin = ids.size() > 3 ? 1 : 0;
  // The last token is usually a full stop, which tells little about the word before it.
  const auto end = ids.end() - (ids.size() > 4 ? 2 : margin);
  return static_cast<int>(std::max_element(ids.begin() + margin, end) - ids.begin());
}

}  // namespace

Race race_at_start(const Document& document) {
  train::Recipe recipe = recipe_of(document);
  const std::shared_ptr<const train::Corpus> corpus = recipe.read_corpus();
  std::vector<Racer> racers;
  for (int scheme = 0; scheme < (recipe.mask ? 4 : 3); ++scheme) {
    recipe.scheme = static_cast<train::Scheme>(scheme);
    const train::Trainer trainer(recipe, corpus);
    racers.push_back({trainer, {trainer.evaluate()}});
  }
  return {std::make_shared<const std::vector<Racer>>(std::move(racers))};
}

Study race_study(const Document& document) {
  static constexpr Study::Instalments instalments{race_still_holding, has_race_ended, race_on};
  Document inputs;
  inputs.settings.set(setting::corpus, corpus_name(document));
  for (const AnySetting* key :
       SettingList{&setting::corpus_text, &setting::racer_layers, &setting::race_steps,
                   &setting::racer_mask, &setting::seed})
    inputs.settings.set_value(*key, document.settings.value_of(*key));
  return {.inputs = Snapshot(inputs, {}), .instalments = &instalments};
}

Trial try_racers(const Race& race, const Document& document) {
  const Settings& settings = document.settings;
  const train::Corpus& corpus = race.first().corpus();
  const int number = settings[setting::tried_sentence];
  const auto own =
      number == 0 ? readable_sentence(race.first(), document.sentence->input) : std::nullopt;
  Trial trial{.ids = own.value_or(corpus.held_out[number % corpus.held_out.size()]),
              .is_own = own.has_value()};
  const int chosen = settings[setting::tried_word].value_or(INT_MAX);
  trial.position = chosen < count_of(trial.ids) ? chosen : telling_position(trial.ids);

  // The swaps go in strides through a hundred common words. The very commonest are marks and
  // particles, which make dull swaps.
  const int words = count_of(corpus.words) - count_of(train::Corpus::reserved);
  const int passed_over = std::min(40, words / 4);
  std::vector<int> others(std::min(100, words - passed_over));
  std::iota(others.begin(), others.end(), count_of(train::Corpus::reserved) + passed_over);
  std::erase(others, trial.ids[trial.position]);
  trial.swapped_id =
      others[(51 + 37 * static_cast<std::size_t>(settings[setting::tried_swap])) % others.size()];

  std::vector<int> swapped = trial.ids;
  swapped[trial.position] = trial.swapped_id;
  for (const Racer& racer : *race.racers) {
    std::optional<Trial::Guess>& guess = trial.guesses.emplace_back();
    if (!racer.trainer.masks_to_predict(trial.position, count_of(swapped))
             .is_target(trial.position))
      continue;
    const std::vector<float> chances = racer.trainer.guess(swapped, trial.position);
    const auto best = std::ranges::max_element(chances);
    guess = {static_cast<int>(best - chances.begin()), *best};
  }
  return trial;
}

}  // namespace permlens
