#pragma once

#include "core/export/settings.hpp"
#include "core/views/result.hpp"

// A lesson, which is also what a lecture is: steps, each of which is a slide.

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

struct Lesson {
  static constexpr int most_steps = 100;

  struct Step {
    AuthorsText title;
    AuthorsText text;  // a slide's caption
    AuthorsText task;
    AuthorsText notes;                          // for the speaker
    std::map<std::string, Document> documents;  // by language tag; always has "en"
    PanelIds panels;                            // empty: the usual ones
    Concealed conceal = Concealed::none;
    Frames through = Frames::single;  // or its own steps or stages

    [[nodiscard]] const Document& document(const Language& reader) const;
    /// Whether the two languages speak of different sentences, and so cannot share a slide.
    [[nodiscard]] bool differs_within(const Language& both) const {
      return both.second() != nullptr && document(both) != document(*both.second());
    }

    bool operator==(const Step&) const = default;
  };

  AuthorsText title;
  AuthorsText note;  // such as who translated it
  PageShape page = PageShape::wide;
  std::optional<Language> language;  // to present and export it in; unset: the reader's
  std::vector<Step> steps;

  bool operator==(const Lesson&) const = default;
};

/// The view as a slide. The title, caption, panels and frames of its export become the slide's.
Lesson::Step step_of(Document document, const Language& language);

/// For students: without the speaker's notes.
Lesson handed_out(Lesson lesson);

}  // namespace permlens
