#pragma once

#include "app/shell/frame.hpp"

namespace permlens {

inline constexpr const char* one_column = "8.5cm";
inline constexpr const char* two_columns = "17cm";

/// What the export dialog saves: the view on screen, one of its panels, or a lesson. Jobs can take
/// it with them.
class ExportJob {
 public:
  using FileMaker = std::function<Task<std::string>(Progress&)>;
  using PageMaker = std::function<Task<Scene>(Progress&)>;

  /// The export itself runs in this lane, and goes on after the dialog has closed.
  static constexpr const char* lane = "export";

  /// With no `language`, the lecture's own or the window's. An interactive page then follows its
  /// reader.
  ExportJob(const Frame& frame, Exported what, const std::optional<Panel>& panel,
            std::optional<Language> language);
  /// It is of what the dialog is open for.
  ExportJob(const Frame& frame, std::optional<Language> language)
      : ExportJob(frame, frame.window.exported, frame.window.panel_to_export, std::move(language)) {
  }

  /// The lecture, or else the lesson on screen. Null if there is neither.
  static const Lecture* lesson_at_hand(const Frame& frame);

  [[nodiscard]] const Language& language() const { return language_; }
  /// A panel has a width and a scale that suit a paper, unless the user has chosen others.
  [[nodiscard]] const Settings& settings() const { return snapshot_.document().settings; }

  /// The same homework, but only that part of it.
  [[nodiscard]] ExportJob only(WorksheetPart part) const;

  /// Both throw at once if there is nothing to export.
  [[nodiscard]] FileMaker file_maker(Format format) const;
  [[nodiscard]] PageMaker first_page_maker() const;
  /// Pixels a unit.
  [[nodiscard]] float scale(Format format) const;

  /// Both put the first page on the clipboard, in the background.
  void copy_image() const;
  void copy_tikz() const;

 private:
  const Frame& frame_;
  Snapshot snapshot_;
  std::optional<Lecture> contents_;
  std::optional<Language> chosen_language_;
  Language language_;
};

}  // namespace permlens
