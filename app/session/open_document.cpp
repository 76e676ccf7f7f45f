#include "app/session/open_document.hpp"

#include <algorithm>

#include "core/document/examples.hpp"

namespace permlens {
namespace {

bool is_typed_input(const Input& input) {
  const bool has_words =
      !trimmed(input.text).empty() && std::ranges::none_of(examples(), [&](const Example& example) {
        return example.input.text == input.text;
      });
  return !input.memory.empty() || !input.segments.empty() || input.kind == Input::Kind::ids ||
         (input.kind == Input::Kind::text && has_words);
}

}  // namespace

OpenDocument::OpenDocument(Document document, std::optional<SavedFile> file)
    : history(document), file_(std::move(file)), saved_(std::move(document)) {}

OpenDocument OpenDocument::recovered(const StoredDocument& copy) {
  OpenDocument result(copy.document, copy.origin.file);
  if (copy.origin.is_unsaved) result.saved_.reset();
  return result;
}

OpenDocument OpenDocument::for_lesson(Document slide) {
  OpenDocument result(std::move(slide));
  result.is_lesson_ = true;
  return result;
}

OpenDocument OpenDocument::for_slide(Document slide, History::Listener store) {
  OpenDocument result(std::move(slide));
  result.history.on_change = std::move(store);
  return result;
}

bool OpenDocument::has_unsaved_work() const {
  // Of a slide, the lecture lacks only what is still being typed.
  if (is_slide()) return has_work_beyond(history.settled());
  return !saved_ || has_work_beyond(*saved_) || (file_ && !is_only_looked_at());
}

bool OpenDocument::is_only_looked_at() const {
  return saved_ && history.current().same_but_for_settings(*saved_);
}

bool OpenDocument::has_work_beyond(const Document& kept) const {
  const Document& now = history.current();
  const auto typed = [](const Document& document) {
    return document.settings.where(&AnySetting::is_typed, true);
  };
  if (typed(now) != typed(kept)) return true;
  const bool has_own_mask =
      (!is_lesson_ || has_pasted_mask) &&
      ((now.plan.custom && now.plan.custom != kept.plan.custom) ||
       (now.checked && !now.checked->is_example() && now.checked != kept.checked));
  // A lesson asks for blanks to be made and filled, too.
  const auto input_of = [this](const Document& document) {
    Input input = document.sentence->input;
    if (is_lesson_) input.forget_blanks();
    return input;
  };
  return has_own_mask || (input_of(now) != input_of(kept) && is_typed_input(now.sentence->input));
}

void OpenDocument::mark_saved(Document document, SavedFile file) {
  if (is_slide()) return;  // The file is a copy, and the slide goes on living in the lecture.
  saved_ = std::move(document);
  file_ = std::move(file);
}

void OpenDocument::correct(Document document) {
  if (saved_ && saved_->same_but_for_settings(history.settled()))
    saved_ = edited(document, edit::settings(saved_->settings));
  const Document& before = history.settled();
  const bool had_own_plan =
      before.pinned ||
      before.plan != Plan{Order::left_to_right(before.size()), std::nullopt, before.plan.recipe};
  if (had_own_plan && (document.plan != before.plan || document.pinned != before.pinned)) {
    file_.reset();
    has_lost_its_plan_ = true;
  }
  history.correct(std::move(document));
}

}  // namespace permlens
