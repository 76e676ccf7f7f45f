#pragma once

#include "core/document/history.hpp"
#include "core/setup/document_file.hpp"

namespace permlens {

/// A document with its history, its file and what of it is unsaved. Another file means another
/// `OpenDocument`, so a file can only ever receive its own document.
class OpenDocument {
 public:
  explicit OpenDocument(Document document, std::optional<SavedFile> file = std::nullopt);
  /// From a recovery copy.
  static OpenDocument recovered(const StoredDocument& copy);
  /// A copy to play with. The slide itself stays as it is.
  static OpenDocument for_lesson(Document slide);
  /// A slide itself: `store` gets every change, so the lecture holds it, saves it and undoes it.
  static OpenDocument for_slide(Document slide, History::Listener store);

  History history;
  /// A lesson asks for clicks on its masks, so there only a mask from outside is the user's work.
  bool has_pasted_mask = false;

  [[nodiscard]] const std::optional<SavedFile>& file() const { return file_; }
  /// With a file, any change but to how it is looked at. Without, what was typed or pasted: an
  /// order that was only tried out is not worth a question.
  [[nodiscard]] bool has_unsaved_work() const;
  /// Whether nothing has changed but how it is looked at, since it was opened or saved.
  [[nodiscard]] bool is_only_looked_at() const;

  /// Whether something was typed or pasted that `kept` lacks.
  [[nodiscard]] bool has_work_beyond(const Document& kept) const;
  [[nodiscard]] bool is_slide() const { return history.on_change != nullptr; }

  void mark_saved(Document document, SavedFile file);
  /// Puts the tokens right, which is no edit of the user's. If that costs an order or a mask, the
  /// document parts from its file, which still has them.
  void correct(Document document);
  [[nodiscard]] bool has_lost_its_plan() const { return has_lost_its_plan_; }

 private:
  std::optional<SavedFile> file_;
  std::optional<Document> saved_;  // unset if all of it is unsaved
  bool is_lesson_ = false;
  bool has_lost_its_plan_ = false;
};

}  // namespace permlens
