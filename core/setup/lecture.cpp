#include "core/setup/lecture.hpp"

#include "core/views/figure.hpp"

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

const Document& Slide::document(const Language& reader) const {
  return documents.at(documents.contains(reader.tag()) ? reader.tag() : "en");
}

Slide slide_of(Document document, const Language& language) {
  Settings& settings = document.settings;
  Slide slide;
  slide.title.set(language, settings[setting::title]);
  slide.text.set(language, settings[setting::caption]);
  slide.panels = named_panels(settings);
  if (settings[setting::frames] <= Stops::stages) slide.through = settings[setting::frames];
  for (const AnySetting* each : setting::of_export) settings.reset(*each);
  slide.documents["en"] = std::move(document);
  return slide;
}

Lecture handed_out(Lecture lecture) {
  for (Slide& slide : lecture.slides) slide.notes = {};
  return lecture;
}

}  // namespace permlens
