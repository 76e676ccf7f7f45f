#include "core/setup/guide.hpp"

#include "core/base/error.hpp"
#include "core/base/strings.hpp"
#include "core/document/setup_keys.hpp"
#include "core/plm/leaks.hpp"

namespace permlens {
namespace {

using Goal = decltype(Guide::goals)::value_type;

/// A goal that is a word: a kind of change, or else the key of a setting that has to change.
Goal goal_named(const std::string& word) {
  if (word == "moved")
    return [](const Snapshot& now, const Document& start) {
      return now.document().plan.order != start.plan.order;
    };
  if (word == "tied")
    return [](const Snapshot& now, const Document& start) {
      const int position = start.settings[setting::row].value_or(0);
      return position > 0 && now.masks().order().are_tied(position, position - 1);
    };
  if (word == "one round")
    return [](const Snapshot& now, const Document& /*start*/) {
      return now.masks().order().rounds_of_last(now.document().predicted_count()) == 1;
    };
  if (word == "filled")
    return [](const Snapshot& now, const Document& /*start*/) {
      return now.sentence().has_blanks() && now.sentence().open_blanks().empty();
    };
  if (word == "remembers")
    return [](const Snapshot& now, const Document& /*start*/) {
      return !now.sentence().memory.empty();
    };
  if (word == "head off")
    return [](const Snapshot& now, const Document& /*start*/) {
      return !now.switched_off().heads.empty();
    };
  if (word == "sound")
    return [](const Snapshot& now, const Document& /*start*/) {
      return find_leaks(now.masks(), now.leak_options()).empty();
    };
  if (word == "diagonal")
    return [](const Snapshot& now, const Document& /*start*/) {
      return now.row() && now.row() == now.column();
    };
  const auto setting = std::ranges::find_if(
      all_settings(), [&](const AnySetting* each) { return each->key == word; });
  if (setting == all_settings().end()) fail("There is no key \"{key}\".", {{"key", excerpt(word)}});
  return [key = *setting](const Snapshot& now, const Document& start) {
    return now.document().settings.value_of(*key) != start.settings.value_of(*key);
  };
}

/// It holds if that setup would change nothing.
Goal state_goal(const Fields& state) {
  Setup setup{Setup::Source::lecture};
  for (const SettingList& keys : {setup_key::of_plan, setup_key::of_pass}) state.fill(setup, keys);
  state.part("view").fill(setup, all_settings());
  return [setup](const Snapshot& now, const Document& /*start*/) {
    return set_up(now.document(), setup, now.model()) == now.document();
  };
}

}  // namespace

Guide read_guide(const Fields& fields) {
  Guide guide;
  fields.read("controls", guide.controls);
  fields.read("point", guide.points_at);
  if (fields.has("exercise")) fields.read("exercise", guide.practice.emplace());

  std::vector<std::string> words;
  fields.read("until", words);
  std::ranges::transform(words, std::back_inserter(guide.goals), goal_named);
  if (fields.has("state")) guide.goals.push_back(state_goal(fields.part("state")));
  std::vector<int> ahead;
  fields.read("ahead", ahead);
  if (!ahead.empty()) {
    guide.goals.emplace_back([ahead](const Snapshot& now, const Document& /*start*/) {
      std::vector<int> steps = now.masks().order().positions();
      std::erase_if(steps,
                    [&](int position) { return std::ranges::count(ahead, position + 1) == 0; });
      return std::ranges::equal(steps, ahead, {}, [](int position) { return position + 1; });
    });
  }
  return guide;
}

}  // namespace permlens
