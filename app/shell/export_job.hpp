#pragma once

#include "app/shell/frame.hpp"

namespace permlens {

/// What the export dialog saves: the view on screen, or a lesson. Jobs can take it with them.
class ExportJob {
 public:
  using FileMaker = std::function<Task<std::string>(Progress&)>;
  using PageMaker = std::function<Task<Scene>(Progress&)>;

  /// With no `language`, the lecture's own or the window's. An interactive page then follows its
  /// reader.
  ExportJob(const Frame& frame, std::optional<Language> language);

  /// The lecture, or else the lesson on screen. Null if there is neither.
  static const Lecture* lesson_at_hand(const Frame& frame);

  [[nodiscard]] bool is_lecture() const { return contents_.has_value(); }
  [[nodiscard]] const Language& language() const { return language_; }

  /// The same homework, but only that part of it.
  [[nodiscard]] ExportJob only(WorksheetPart part) const;

  /// Both throw at once if there is nothing to export.
  [[nodiscard]] FileMaker file_maker(Format format) const;
  [[nodiscard]] PageMaker first_page_maker() const;
  /// Pixels a unit.
  [[nodiscard]] float scale(Format format) const;

 private:
  const Frame& frame_;
  Snapshot snapshot_;
  std::optional<Lecture> contents_;
  std::optional<Language> chosen_language_;
  Language language_;
};

}  // namespace permlens
