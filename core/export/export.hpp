#pragma once

#include "core/homework/worksheet.hpp"
#include "core/slides/deck.hpp"

namespace permlens {

/// The pages that a snapshot's `frames` and `page` ask for. It computes what the snapshot lacks.
class Export {
 public:
  /// Throws at once if there is nothing to draw, or the format cannot hold it.
  Export(Snapshot snapshot, Format format, const Graphics& graphics, Language language = {});

  /// Pixels a unit: the setting, unless that is the default and would make a GIF huge.
  [[nodiscard]] float usual_scale() const;

  Task<Scene> page(int index, Progress& progress);
  /// The whole file.
  Task<std::string> bytes(float scale, Progress& progress);

 private:
  /// But for slides, where a figure may take several.
  [[nodiscard]] int page_count() const { return count_of(pages_); }
  [[nodiscard]] bool is_worksheet() const { return !sheets_.empty(); }
  [[nodiscard]] int sheets_across() const { return has_pages(format_) ? 1 : count_of(sheets_); }
  [[nodiscard]] Snapshot snapshot_for(int index) const;
  [[nodiscard]] Point smallest_size() const;
  [[nodiscard]] Scene worksheet_page(int index) const;
  [[nodiscard]] Deck deck() const;
  /// For a sequence of rounds, it fills the blanks and gives each round its page. It runs once.
  Task<> write_rounds(Progress& progress);

  Snapshot snapshot_;
  Format format_;
  const Graphics& graphics_;
  Language language_;
  std::vector<Settings> pages_;
  std::vector<Document> rounds_;  // Each page of a sequence of rounds has a sentence of its own.
  std::vector<WorksheetPage> sheets_;  // formats without pages get them side by side
  std::optional<DeckLook> slides_;
  Work::Passes passes_;
};

}  // namespace permlens
