#pragma once

#include "core/base/language.hpp"
#include "core/document/document.hpp"

namespace permlens {

/// An author's text, by the tag of its language.
struct AuthorsText {
  std::map<std::string, std::string> texts;

  /// Falls back to English, and then to any language.
  [[nodiscard]] std::string in(const Language& language) const;
};

struct Lesson {
  struct Step {
    AuthorsText text;
    AuthorsText task;
    std::map<std::string, Document> documents;  // by the tag of each of `Language::all`

    [[nodiscard]] const Document& document(const Language& language) const;
  };
  AuthorsText title;
  AuthorsText note;  // such as who translated it
  std::vector<Step> steps;
};

/// Sets each step's document up for each language. docs/lessons.md describes the file.
Lesson read_lesson(const Path& file, const LanguageModel& english, const LanguageModel& chinese);

/// The lessons in a folder, by file name.
std::vector<Path> lesson_files(const Path& folder);

}  // namespace permlens
