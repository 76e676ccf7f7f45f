#include "app/shell/setting_controls.hpp"

#include "app/shell/commands.hpp"
#include "core/views/following.hpp"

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

struct Stepping {
  Message label;
  std::vector<Message> widest;
  ButtonLook look;
  std::function<void(Frame&, int direction)> step;
};

Stepping number_stepping(const Snapshot& snapshot, const AnySetting& setting) {
  const std::array counted{static_cast<int>(setting.highest), snapshot.size() - 1,
                           snapshot.layer_count() - 1, snapshot.head_count() - 1};
  const int lowest = static_cast<int>(setting.lowest);
  const int highest = std::max(lowest, counted[static_cast<int>(setting.counts)]);
  const int value =
      std::clamp(std::get<int>(snapshot.document().settings.value_of(setting)), lowest, highest);
  return {setting.stepper_label(value),
          {setting.stepper_label(highest == INT_MAX ? std::max(value, 99) : highest)},
          {setting.hint},
          [&setting, value, lowest, highest](Frame& frame, int direction) {
            const long long next = setting.steps_roundly ? next_round_number(value, direction)
                                                         : 0LL + value + direction;
            frame.session.apply(edit::set_value(
                setting, static_cast<int>(std::clamp<long long>(next, lowest, highest))));
          }};
}

/// The selection steps as its keys do.
Stepping stepping_of(const Frame& frame, const AnySetting& setting) {
  const Snapshot& snapshot = frame.snapshot;
  const auto look = [&](const Message& hint) {
    return ButtonLook{snapshot.can_run() ? hint : snapshot.why_not_run(), false,
                      snapshot.can_run()};
  };
  if (&setting == &setting::layer) {
    const auto label = [](int layer) { return tr("Layer {layer}", {{"layer", layer}}); };
    return {
        label(chosen_layer(snapshot) + 1), {label(48)}, look(tr("Down and up arrows")), step_layer};
  }
  if (&setting == &setting::head) {
    const auto label = [](int head) {
      return head == mean_of_heads ? tr("Head mean") : tr("Head {head}", {{"head", head + 1}});
    };
    const bool has_mean = !frame.view().declared.follows_one_score;
    return {label(chosen_head(frame)),
            {label(has_mean ? mean_of_heads : 47)},
            look(has_mean ? tr("One head, or the mean of all (H)")
                          : tr("A score belongs to one head (H)")),
            step_head};
  }
  if (&setting == &setting::row) {
    const auto label = [](const std::string& token) {
      return tr("Row: {token}", {{"token", token}});
    };
    return {label(snapshot.tokens()[snapshot.focus()].label),
            {label("0000m")},
            {tr("The token to follow. A click on a chip or a grid cell picks it too")},
            step_selection};
  }
  return number_stepping(snapshot, setting);
}

void draw_choice_control(Frame& frame, const AnySetting& setting, const Box& box) {
  const SettingValue& value = frame.snapshot.document().settings.value_of(setting);
  const bool is_flag = setting.kind == AnySetting::Kind::flag;
  const bool is_stream = &setting == &setting::stream;
  if (is_stream && !frame.snapshot.has_order()) {
    button(frame.ui, setting.key, box, tr("One stream"),
           {frame.snapshot.why_no_order(), false, false});
    return;
  }
  int shown_value = is_flag ? static_cast<int>(std::get<bool>(value)) : std::get<int>(value);
  if (is_stream && frame.view().declared.follows_one_score)
    shown_value = static_cast<int>(followed_head(frame.snapshot).stream);
  const std::optional<int> chosen =
      choice(frame.ui, setting.key, box, alternatives_of(setting), shown_value);
  if (!chosen) return;
  if (is_stream) return select_stream(frame, both_streams[*chosen]);
  frame.session.apply([&](Document& document) {
    document.settings.set_value(setting,
                                is_flag ? SettingValue(*chosen == 1) : SettingValue(*chosen));
    if (&setting == frame.view().declared.mode) frame.view().follow_mode(document.settings);
  });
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

float setting_control_width(const Frame& frame, const AnySetting& setting) {
  if (!setting.choices.empty()) return choice_width(frame.canvas, alternatives_of(setting));
  if (setting.kind == AnySetting::Kind::flag) return button_width(frame.canvas, setting.label);
  return stepper_width(frame.canvas, stepping_of(frame, setting).widest);
}

void draw_setting_control(Frame& frame, const AnySetting& setting, const Box& box) {
  if (!setting.choices.empty()) return draw_choice_control(frame, setting, box);
  if (setting.kind == AnySetting::Kind::flag) {
    const bool is_on = std::get<bool>(frame.snapshot.document().settings.value_of(setting));
    const bool is_idle = &setting == &setting::sorted && !frame.snapshot.has_order();
    if (button(frame.ui, setting.key, box, setting.label,
               {is_idle ? frame.snapshot.why_no_order() : setting.hint, is_on, !is_idle}))
      frame.session.apply(edit::set_value(setting, !is_on));
    return;
  }
  const Stepping stepping = stepping_of(frame, setting);
  if (const int direction = stepper(frame.ui, setting.key, box, stepping.label, stepping.look))
    stepping.step(frame, direction);
}

}  // namespace permlens
