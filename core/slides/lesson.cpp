#include "core/slides/lesson.hpp"

namespace permlens {

std::string AuthorsText::in(const Language& language) const {
  const std::string& tag = language.tag();
  for (const std::string& key :
       {tag, tag.substr(0, tag.find('-')), std::string("en"), std::string("zh")}) {
    if (texts.contains(key)) return texts.at(key);
  }
  return texts.empty() ? "" : texts.begin()->second;
}

std::string AuthorsText::in_both(const Language& language) const {
  std::string first = in(language);
  if (language.second() == nullptr || in(*language.second()) == first) return first;
  return first + "\n" + in(*language.second());
}

void AuthorsText::set(const Language& language, const std::string& text) {
  texts.erase(language.tag());
  texts.erase(key_for(language));
  if (!text.empty()) texts[key_for(language)] = text;
}

const Document& Lesson::Step::document(const Language& reader) const {
  return documents.at(documents.contains(reader.tag()) ? reader.tag() : "en");
}

Lesson::Step step_of(Document document, const Language& language) {
  Settings& settings = document.settings;
  Lesson::Step step;
  step.title.set(language, settings[setting::title]);
  step.text.set(language, settings[setting::caption]);
  for (const std::string panels = settings[setting::panels]; const auto id : split(panels, ',')) {
    if (!trimmed(id).empty()) step.panels.emplace_back(trimmed(id));
  }
  if (settings[setting::frames] != Frames::worksheet) step.through = settings[setting::frames];
  for (const AnySetting* each : setting::of_export) settings.reset(*each);
  step.documents["en"] = std::move(document);
  return step;
}

Lesson handed_out(Lesson lesson) {
  for (Lesson::Step& step : lesson.steps) step.notes = {};
  return lesson;
}

}  // namespace permlens
