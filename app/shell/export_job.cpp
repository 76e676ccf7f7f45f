#include "app/shell/export_job.hpp"

#include "app/shell/slide_pictures.hpp"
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

Snapshot panel_alone(const Snapshot& snapshot, const Panel& panel) {
  constexpr float print_scale = 4;  // This is 384 pixels an inch.
  Settings settings = snapshot.document().settings;
  for (const AnySetting* each :
       SettingList{&setting::frames, &setting::page, &setting::title, &setting::caption})
    settings.reset(*each);
  settings.set(setting::panels, panel.id);
  if (settings[setting::width].empty())
    settings.set(setting::width,
                 panel.least.x > 360 || panel.natural.x > 800 ? two_columns : one_column);
  settings.set(setting::scale,
               settings[setting::scale] * print_scale / std::get<float>(setting::scale.initial));
  return snapshot.with_settings(settings, snapshot.other_models());
}

}  // namespace

const Lecture* ExportJob::lesson_at_hand(const Frame& frame) {
  return frame.lecture->size() > 0 ? &frame.lecture->contents() : frame.course.lesson();
}

ExportJob::ExportJob(const Frame& frame, Exported what, const std::optional<Panel>& panel,
                     std::optional<Language> language)
    : frame_(frame), snapshot_(as_shown(frame.snapshot)), chosen_language_(std::move(language)) {
  if (what == Exported::panel && panel) snapshot_ = panel_alone(snapshot_, *panel);
  if (what == Exported::lecture && lesson_at_hand(frame) != nullptr) {
    contents_ = *lesson_at_hand(frame);
    if (chosen_language_) contents_->language = chosen_language_;
  }
  std::optional<Language> own = contents_ ? contents_->language : chosen_language_;
  // Homework is for the same class as the lecture.
  if (!own && snapshot_[setting::frames] == Stops::worksheet)
    own = frame.lecture->contents().language;
  language_ = own.value_or(frame.canvas.language);
}

ExportJob ExportJob::only(WorksheetPart part) const {
  Settings settings = snapshot_.document().settings;
  settings.set(setting::part, part);
  ExportJob other = *this;
  other.snapshot_ = snapshot_.with_settings(settings, {});
  return other;
}

ExportJob::FileMaker ExportJob::file_maker(Format format) const {
  const Platform& platform = frame_.session.platform;
  if (format == Format::html) {
    return [&platform, contents = contents_, language = chosen_language_,
            document = frame_.snapshot.document()](Progress& /*progress*/) -> Task<std::string> {
      co_return contents ? page_with_lesson(platform.page_text(), *contents)
                         : page_with_document(platform.page_text(), document, language);
    };
  }
  if (!contents_) {
    return [pages = Export(snapshot_, format, platform.graphics(), language_)](
               Progress& progress) mutable { return pages.bytes(pages.usual_scale(), progress); };
  }
  if (!has_pages(format)) fail("A lesson has several pages. Export it as .pdf, .pptx or .html.");
  const DeckLook look{contents_->page, language_, snapshot_[setting::theme]};
  return [deck = deck_for(frame_.session, *contents_), contents = *contents_, look,
          format](Progress& progress) mutable {
    return deck.bytes(contents, look, format, 2, progress);
  };
}

ExportJob::PageMaker ExportJob::first_page_maker() const {
  if (!contents_) {
    return [pages = Export(snapshot_, Format::pdf, frame_.session.platform.graphics(), language_)](
               Progress& progress) mutable { return pages.page(0, progress); };
  }
  const DeckLook look{contents_->page, language_, snapshot_[setting::theme]};
  return [deck = deck_for(frame_.session, *contents_), step = contents_->slides.at(0),
          look](Progress& progress) mutable -> Task<Scene> {
    auto making = deck.pages_of(step, look, progress, 1);
    const std::vector<DeckPage> pages = co_await making;
    co_return deck.scene_of(pages.at(0), look, 1);
  };
}

float ExportJob::scale(Format format) const {
  if (contents_ || format != Format::gif) return snapshot_[setting::scale];
  return Export(snapshot_, format, frame_.session.platform.graphics(), language_).usual_scale();
}

void ExportJob::copy_image() const {
  Session& session = frame_.session;
  const auto start = [&session, &platform = session.platform, make = first_page_maker(),
                      pixels = scale(Format::png)](Progress& progress) -> Task<Delivery> {
    auto drawing = make(progress);
    const Scene first = co_await drawing;
    const std::unique_ptr<PageWriter> writer = platform.graphics().writer(Format::png, pixels);
    writer->add(first);
    auto copying = platform.copy_image(writer->finish(), progress);
    co_await copying;
    co_return [&owner = session] { owner.tell(tr("Copied the figure to the clipboard")); };
  };
  frame_.ui.display.announce_copy(true);
  session.jobs.submit(lane, {tr("Copying the figure"), start});
}

void ExportJob::copy_tikz() const {
  const auto start = [&session = frame_.session, &display = frame_.ui.display,
                      make = file_maker(Format::tex)](Progress& progress) -> Task<Delivery> {
    auto writing = make(progress);
    const std::string code = co_await writing;
    co_return [&owner = session, &window = display, code] {
      window.set_clipboard(code, owner.telling(tr("Copied the figure to the clipboard")));
    };
  };
  frame_.ui.display.announce_copy(false);
  frame_.session.jobs.submit(lane, {tr("Copying the figure"), start});
}

}  // namespace permlens
