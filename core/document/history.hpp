#pragma once

#include <deque>

#include "core/document/edits.hpp"

namespace permlens {

/// A document with undo, redo and a preview for gestures that are under way.
class History {
 public:
  explicit History(Document document) : settled_(std::move(document)) {}

  /// Gets the settled document after each change to it, for an owner that stores it elsewhere. A
  /// change that `amends` belongs to the undo step before it.
  using Listener = std::function<void(const Document&, bool amends)>;
  Listener on_change;

  [[nodiscard]] const Document& current() const { return preview_ ? *preview_ : settled_; }
  /// The document without its preview.
  [[nodiscard]] const Document& settled() const { return settled_; }

  /// One undo step, unless only settings change.
  void apply(const Edit& edit);
  /// Shows the edit's result in place of any earlier preview.
  void preview(const Edit& edit);
  void commit_preview();
  void discard_preview() { preview_.reset(); }
  /// Puts the settled document right, with no undo step that would bring the wrong one back.
  void correct(Document document) { settled_ = std::move(document); }
  /// The same for what follows from the last edit, so the owner hears of it.
  void amend(const Edit& edit);

  [[nodiscard]] bool can_undo() const {
    return !past_.empty() || !current().same_but_for_settings(settled_);
  }
  [[nodiscard]] bool can_redo() const { return !future_.empty(); }
  /// What Undo would bring, or null.
  [[nodiscard]] const Document* previous() const { return past_.empty() ? nullptr : &past_.back(); }
  void undo();
  void redo();

 private:
  void settle(Document document);
  void announce(bool amends = false) const;
  void travel(std::deque<Document>& from, std::deque<Document>& to);

  Document settled_;
  std::optional<Document> preview_;
  std::deque<Document> past_;
  std::deque<Document> future_;
};

}  // namespace permlens
