#pragma once

#include "core/document/export_settings.hpp"
#include "core/panels/result.hpp"

// A lecture is a list of slides. A lesson is a lecture that comes with permlens.

namespace permlens {

/// An author's text, by the tag of its language.
struct AuthorsText {
  std::map<std::string, std::string> texts;

  /// Where a language's own text is kept: "en", "zh" or "zh-TW".
  static std::string key_for(const Language& language) {
    return language.tag() == "zh-CN" ? "zh" : language.tag();
  }
  /// Falls back to English, and then to any language.
  [[nodiscard]] std::string in(const Language& language) const;
  /// With the second language's on a line of its own, where there is one and it differs.
  [[nodiscard]] std::string in_both(const Language& language) const;
  void set(const Language& language, const std::string& text);

  bool operator==(const AuthorsText&) const = default;
};

struct Guide;

struct Slide {
  AuthorsText title;
  AuthorsText text;  // This is the caption.
  AuthorsText task;
  AuthorsText notes;                          // Only the speaker sees these.
  std::map<std::string, Document> documents;  // They go by language tag, and "en" is always there.
  PanelIds panels;                            // If it is empty, the usual ones are shown.
  Concealed conceal = Concealed::none;
  Stops through = Stops::single;
  std::shared_ptr<const Guide> guide;  // Only a lesson has these, and a saved copy loses them.

  [[nodiscard]] const Document& document(const Language& reader) const;
  /// Whether the two languages speak of different sentences, and so cannot share a page.
  [[nodiscard]] bool differs_within(const Language& both) const {
    return both.second() != nullptr && document(both) != document(*both.second());
  }

  bool operator==(const Slide&) const = default;
};

struct Lecture {
  static constexpr int most_slides = 100;

  AuthorsText title;
  AuthorsText note;  // It may say who translated the lecture.
  PageShape page = PageShape::wide;
  std::optional<Language> language;  // If it is unset, the lecture is shown in the reader's.
  std::vector<Slide> slides;

  bool operator==(const Lecture&) const = default;
};

/// The view as a slide. The title, caption, panels and sequence of its export become the slide's.
Slide slide_of(Document document, const Language& language);

/// For students: without the speaker's notes.
Lecture handed_out(Lecture lecture);

}  // namespace permlens
