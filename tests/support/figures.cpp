#include "tests/support/figures.hpp"

#include "core/document/step_settings.hpp"
#include "core/views/list.hpp"
#include "core/views/orders/orders.hpp"

namespace permlens::test {

std::vector<Settings> every_figure() {
  std::vector<Settings> all;
  for (const View* view : all_views()) {
    for (const std::string& figure : view->declared.figures) {
      Settings usual = settings_from({{"--figure", figure}, {"--samples", "10"}});
      all.push_back(usual);
      for (const AnySetting* setting : view->declared.settings) {
        for (int word = 0; word < count_of(setting->words); ++word) {
          if (SettingValue(word) == setting->initial) continue;
          Settings& other = all.emplace_back(usual);
          other.set_value(*setting, word);
          if (setting->needs == nullptr) continue;
          other.set(setting::row, 1);
          other.set(setting::column, 2);
        }
      }
    }
  }
  return all;
}

std::string described(const Settings& settings) {
  std::string text = settings[setting::figure];
  for (const auto& [setting, value] : settings.changed()) {
    if (!setting->words.empty()) text += " " + setting->words[std::get<int>(value)];
  }
  return text;
}

std::vector<Language> every_export_language() {
  std::vector<Language> languages = Language::all();
  for (const Language& language : std::span(Language::all()).subspan(1))
    languages.push_back(Language::english_and(language));
  return languages;
}

std::string layout_faults(const Scene& scene, const Box& page) {
  // Where each line of text is inked, less what a clip cuts away.
  std::vector<std::pair<Box, std::string>> boxes;
  std::vector<Box> clips{page.inset(-1e4F)};
  for (const Mark& item : scene.marks) {
    if (const auto* clip = std::get_if<mark::BeginClip>(&item)) clips.push_back(clip->box);
    if (std::holds_alternative<mark::EndClip>(item)) clips.pop_back();
    const auto* text = std::get_if<mark::Text>(&item);
    if (text == nullptr || trimmed(text->shaped->text()).empty()) continue;
    const float length = text->shaped->width() * text->size, height = 0.72F * text->size;
    const Point at = text->baseline;
    const Box ink = text->is_upright ? Box{at.x, at.y - height, length, height}
                                     : Box{at.x - height, at.y - length, height, length};
    boxes.emplace_back(ink.intersected(clips.back()).inset(0.3F), text->shaped->text());
  }
  std::string faults;
  for (auto first = boxes.begin(); first != boxes.end(); ++first) {
    const Box& ink = first->first;
    if (ink.is_empty()) continue;
    if (ink.x < page.x || ink.y < page.y || ink.right() > page.right() ||
        ink.bottom() > page.bottom())
      faults += first->second + " is clipped\n";
    for (auto second = first + 1; second != boxes.end(); ++second) {
      if (!ink.intersected(second->first).is_empty())
        faults += first->second + " meets " + second->second + "\n";
    }
  }
  return faults.substr(0, 300);
}

}  // namespace permlens::test
