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

OpenDocument OpenDocument::for_lesson(Document step) {
  OpenDocument result(std::move(step));
  result.is_lesson_ = true;
  return result;
}

bool OpenDocument::has_unsaved_work() const {
  const Document& now = history.current();
  const auto typed = [](const Document& document) {
    return document.settings.where(&AnySetting::is_typed, true);
  };
  if (!saved_ || typed(now) != typed(*saved_)) return true;
  if (file_) return !now.same_but_for_settings(*saved_);

  const bool has_own_mask = (!is_lesson_ || has_pasted_mask) &&
                            ((now.plan.custom && now.plan.custom != saved_->plan.custom) ||
                             (now.checked && now.checked->reads && now.checked != saved_->checked));
  // A lesson asks for blanks to be made and filled, too.
  const auto input_of = [this](const Document& document) {
    Input input = document.sentence->input;
    if (is_lesson_) input.forget_blanks();
    return input;
  };
  return has_own_mask ||
         (input_of(now) != input_of(*saved_) && is_typed_input(now.sentence->input));
}

void OpenDocument::mark_saved(Document document, SavedFile file) {
  saved_ = std::move(document);
  file_ = std::move(file);
}

void OpenDocument::mark_kept() {
  if (!file_) saved_ = history.current();
}

void OpenDocument::correct(Document document) {
  if (saved_ && saved_->same_but_for_settings(history.settled()))
    saved_ = edited(document, edit::settings(saved_->settings));
  const Document& before = history.settled();
  const bool had_own_plan =
      before.pinned ||
      before.plan != Plan{Order::left_to_right(before.size()), std::nullopt, before.plan.recipe};
  if (had_own_plan && (document.plan != before.plan || document.pinned != before.pinned))
    file_.reset();
  history.correct(std::move(document));
}

}  // namespace permlens
