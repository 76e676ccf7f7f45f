#pragma once

#include "core/document/document.hpp"

namespace permlens {

enum class Language { en, zh };
template <>
inline constexpr std::array<std::string_view, 2> names_of<Language>{"en", "zh"};

/// A text in each language. One that is missing falls back to the other.
struct Translated {
  std::array<std::string, 2> texts;

  [[nodiscard]] const std::string& in(Language language) const {
    const auto index = static_cast<std::size_t>(language);
    return texts[index].empty() ? texts[1 - index] : texts[index];
  }
};

struct Lesson {
  struct Step {
    Translated text;
    Translated task;
    Document document;
  };
  Translated title;
  Translated note;  // such as who translated it
  std::vector<Step> steps;
};

/// Sets each step's document up for `model`. docs/lessons.md describes the file.
Lesson read_lesson(const Path& file, const LanguageModel& model);

/// The bundled lessons, then the user's own, each by file name.
std::vector<Path> lesson_files();

}  // namespace permlens
