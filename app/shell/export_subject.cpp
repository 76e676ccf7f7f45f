#include "app/shell/export_subject.hpp"

#include "app/lecture/slide_pictures.hpp"
#include "core/export/export.hpp"
#include "core/export/interactive_page.hpp"

namespace permlens {
namespace {

/// What the window shows: without a model that is the masks, whichever button is on.
Snapshot as_shown(const Snapshot& snapshot) {
  if (snapshot.can_run() || snapshot[setting::figure] != "attention") return snapshot;
  Settings settings = snapshot.document().settings;
  settings.set(setting::figure, "masks");
  return snapshot.with_settings(settings, {});
}

}  // namespace

const Lesson* ExportSubject::lesson_at_hand(const Frame& frame) {
  return frame.lecture->size() > 0 ? &frame.lecture->lesson() : frame.course.lesson();
}

ExportSubject::ExportSubject(const Frame& frame, std::optional<Language> language)
    : frame_(frame), snapshot_(as_shown(frame.snapshot)), chosen_language_(std::move(language)) {
  if (frame.window.exports_lecture && lesson_at_hand(frame) != nullptr) {
    lesson_ = *lesson_at_hand(frame);
    if (chosen_language_) lesson_->language = chosen_language_;
  }
  std::optional<Language> own = lesson_ ? lesson_->language : chosen_language_;
  // Homework is for the same class as the lecture.
  if (!own && snapshot_[setting::frames] == Frames::worksheet)
    own = frame.lecture->lesson().language;
  language_ = own.value_or(frame.canvas.language);
}

ExportSubject ExportSubject::only(WorksheetPart part) const {
  Settings settings = snapshot_.document().settings;
  settings.set(setting::part, part);
  ExportSubject other = *this;
  other.snapshot_ = snapshot_.with_settings(settings, {});
  return other;
}

ExportSubject::FileMaker ExportSubject::file_maker(Format format) const {
  const Platform& platform = frame_.session.platform;
  if (format == Format::html) {
    return [&platform, lesson = lesson_, language = chosen_language_,
            document = frame_.snapshot.document()](Progress& /*progress*/) -> Task<std::string> {
      co_return lesson ? page_with_lesson(platform.page_text(), *lesson)
                       : page_with_document(platform.page_text(), document, language);
    };
  }
  if (!lesson_) {
    return [pages = Export(snapshot_, format, platform.graphics(), language_)](
               Progress& progress) mutable { return pages.bytes(pages.usual_scale(), progress); };
  }
  if (!has_pages(format)) fail("A lesson has several pages. Export it as .pdf, .pptx or .html.");
  const DeckLook look{lesson_->page, language_, snapshot_[setting::theme]};
  return [deck = deck_for(frame_.session, *lesson_), lesson = *lesson_, look, format](
             Progress& progress) mutable { return deck.bytes(lesson, look, format, 2, progress); };
}

ExportSubject::PageMaker ExportSubject::first_page_maker() const {
  if (!lesson_) {
    return [pages = Export(snapshot_, Format::pdf, frame_.session.platform.graphics(), language_)](
               Progress& progress) mutable { return pages.page(0, progress); };
  }
  const DeckLook look{lesson_->page, language_, snapshot_[setting::theme]};
  return [deck = deck_for(frame_.session, *lesson_), step = lesson_->steps.at(0),
          look](Progress& progress) mutable -> Task<Scene> {
    auto making = deck.slides_of(step, look, progress, 1);
    const std::vector<Slide> slides = co_await making;
    co_return deck.scene_of(slides.at(0), look, 1);
  };
}

float ExportSubject::scale(Format format) const {
  if (lesson_ || format != Format::gif) return snapshot_[setting::scale];
  return Export(snapshot_, format, frame_.session.platform.graphics(), language_).usual_scale();
}

}  // namespace permlens
