#include "core/panels/setting_controls.hpp"

#include "core/panels/selection.hpp"

namespace permlens {
namespace {

/// The neighbour of `value` in 1, 2, 5, 10, 20 …
int next_round_number(int value, int direction) {
  int below = 0;
  for (int decade = 1; decade <= INT_MAX / 10; decade *= 10) {
    for (const int number : {decade, 2 * decade, 5 * decade}) {
      if (direction > 0 && number > value) return number;
      if (number < value) below = number;
    }
  }
  return direction > 0 ? value : below;
}

Control stepper_of(const AnySetting& setting, const Message& label, const Message& widest,
                   const Message& hint, const std::function<Edit(int direction)>& step) {
  return {.id = setting.key,
          .label = label,
          .hint = hint,
          .role = Role::stepper,
          .edit = step(1),
          .edit_back = step(-1),
          .name = setting.label,
          .widest = widest};
}

Control number_stepper(const Snapshot& snapshot, const AnySetting& setting) {
  const std::array counted{static_cast<int>(setting.highest), snapshot.size() - 1,
                           snapshot.layer_count() - 1, snapshot.head_count() - 1};
  const int lowest = static_cast<int>(setting.lowest);
  const int highest = std::max(lowest, counted[static_cast<int>(setting.counts)]);
  const int value =
      std::clamp(std::get<int>(snapshot.document().settings.value_of(setting)), lowest, highest);
  return stepper_of(setting, setting.stepper_label(value),
                    setting.stepper_label(highest == INT_MAX ? std::max(value, 99) : highest),
                    setting.hint, [&](int direction) {
                      const long long next = setting.steps_roundly
                                                 ? next_round_number(value, direction)
                                                 : 0LL + value + direction;
                      return edit::set_value(
                          setting, static_cast<int>(std::clamp<long long>(next, lowest, highest)));
                    });
}

Control row_stepper(const Snapshot& snapshot) {
  const auto label = [](const std::string& token) {
    return tr("Row: {token}", {{"token", token}});
  };
  return stepper_of(setting::row, label(excerpt(snapshot.tokens()[snapshot.focus()].label)),
                    label("0000m"),
                    tr("The token to follow. A click on it or on a grid cell picks it too"),
                    [&](int direction) { return step_selection(snapshot, direction); });
}

Control layer_stepper(const Snapshot& snapshot) {
  const auto label = [](int layer) { return tr("Layer {layer}", {{"layer", layer}}); };
  return stepper_of(setting::layer, label(chosen_layer(snapshot) + 1), label(48),
                    tr("Down and up arrows"),
                    [&](int direction) { return step_layer(snapshot, direction); });
}

Control head_stepper(const View& view, const Snapshot& snapshot) {
  const auto label = [](int head) {
    return head == mean_of_heads ? tr("Head mean") : tr("Head {head}", {{"head", head + 1}});
  };
  const bool has_mean = !view.declared.follows_one_score;
  return stepper_of(
      setting::head, label(chosen_head(view, snapshot)), label(has_mean ? mean_of_heads : 47),
      has_mean ? tr("One head, or the mean of all (H)") : tr("A score belongs to one head (H)"),
      [&](int direction) { return step_head(view, snapshot, direction); });
}

Control disabled_by(const Message& obstacle, Control control) {
  if (!obstacle.empty()) control.hint = obstacle;
  control.is_enabled = obstacle.empty();
  return control;
}

Controls stream_choice(const View& view, const Snapshot& snapshot) {
  if (!snapshot.has_order())
    return {disabled_by(snapshot.why_no_order(), {setting::stream.key, tr("One stream")})};
  const Stream shown =
      view.declared.follows_one_score ? followed_head(snapshot).stream : snapshot[setting::stream];
  Controls radios = choice_of(setting::stream.key, setting::stream.help,
                              alternatives_of(setting::stream), static_cast<int>(shown));
  for (const Stream stream : both_streams)
    radios[static_cast<int>(stream)].edit = select_stream(view, snapshot, stream);
  return radios;
}

Controls controls_for(const View& view, const Snapshot& snapshot, const AnySetting& setting) {
  const Message no_model = snapshot.can_run() ? Message() : snapshot.why_not_run();
  if (&setting == &setting::row) return {row_stepper(snapshot)};
  if (&setting == &setting::layer) return {disabled_by(no_model, layer_stepper(snapshot))};
  if (&setting == &setting::head) return {disabled_by(no_model, head_stepper(view, snapshot))};
  if (&setting == &setting::stream) return stream_choice(view, snapshot);
  const bool is_flag = setting.kind == AnySetting::Kind::flag;
  if (setting.choices.empty() && !is_flag) return {number_stepper(snapshot, setting)};

  const SettingValue& stored = snapshot.document().settings.value_of(setting);
  const int value = is_flag ? static_cast<int>(std::get<bool>(stored)) : std::get<int>(stored);
  if (setting.choices.empty()) {
    const bool is_idle = &setting == &setting::sorted && !snapshot.has_order();
    return {disabled_by(is_idle ? snapshot.why_no_order() : Message(),
                        {setting.key, setting.label, setting.hint, value == 1, true, Role::toggle,
                         edit::set_value(setting, value == 0)})};
  }
  Controls radios =
      choice_of(setting.key, setting.label.empty() ? view.declared.title : setting.label,
                alternatives_of(setting), value);
  for (int index = 0; index < count_of(radios); ++index) {
    radios[index].edit = [&view, &setting,
                          next = is_flag ? SettingValue(index == 1)
                                         : SettingValue(index)](Document& document) {
      document.settings.set_value(setting, next);
      view.follow_choice(setting, document.settings);
    };
  }
  return radios;
}

}  // namespace

std::vector<Alternative> alternatives_of(const AnySetting& setting) {
  std::vector<Alternative> alternatives;
  for (const auto& [label, hint] : setting.choices) {
    const std::size_t index = alternatives.size();
    alternatives.push_back(
        {setting.words.empty() ? (index == 0 ? "off" : "on") : setting.words[index], label, hint});
  }
  return alternatives;
}

Controls View::controls_of(const Snapshot& snapshot, const SettingList& settings) const {
  Controls all;
  for (const AnySetting* setting : settings)
    std::ranges::move(controls_for(*this, snapshot, *setting), std::back_inserter(all));
  return all;
}

}  // namespace permlens
