#pragma once

#include <deque>

#include "core/document/document.hpp"

namespace permlens {

/// A document with undo, redo and a preview for gestures that are under way.
class History {
 public:
  explicit History(Document document) : settled_(std::move(document)) {}

  [[nodiscard]] const Document& current() const { return preview_ ? *preview_ : settled_; }
  /// The document without its preview.
  [[nodiscard]] const Document& settled() const { return settled_; }

  /// One undo step, unless only the view changes.
  void apply(const Action& action);
  /// Shows the action's result in place of any earlier preview.
  void preview(const Action& action);
  void commit_preview();
  void discard_preview() { preview_.reset(); }

  [[nodiscard]] bool can_undo() const { return !past_.empty() || differs_from_settled(current()); }
  [[nodiscard]] bool can_redo() const { return !future_.empty(); }
  void undo();
  void redo();

 private:
  [[nodiscard]] bool differs_from_settled(Document document) const;
  void settle(Document document);
  void travel(std::deque<Document>& from, std::deque<Document>& to);

  Document settled_;
  std::optional<Document> preview_;
  std::deque<Document> past_;
  std::deque<Document> future_;
};

}  // namespace permlens
