#include "core/export/export.hpp"

#include <cmath>

#include "core/document/blanks.hpp"
#include "core/export/table_tikz.hpp"
#include "core/setup/stops.hpp"
#include "core/views/figure.hpp"
#include "core/views/figure_page.hpp"

namespace permlens {
namespace {

constexpr float usual_gif_pixels = 60e6F;  // in all frames together
constexpr float narrowest_gif = 1280;      // pixels

}  // namespace

Export::Export(Snapshot snapshot, Format format, const Graphics& graphics, Language language)
    : snapshot_(std::move(snapshot)),
      format_(format),
      graphics_(graphics),
      language_(std::move(language)),
      pages_{snapshot_.document().settings} {
  const Stops stops = snapshot_[setting::frames];
  if (stops == Stops::worksheet) {
    if (format == Format::pptx) fail("A worksheet is for paper. Export it as PDF.");
    if (!has_pages(format) && snapshot_[setting::variants] > 1)
      fail("Several variants need a format with pages. Export them as PDF.");
    sheets_ = worksheet_pages(snapshot_.document().settings);
    pages_.resize(count_of(sheets_) / sheets_across());
    return;
  }
  if (stops != Stops::single) {
    if (!has_pages(format))
      fail("A sequence needs a format with pages. Export it as PDF, GIF or PowerPoint.");
    pages_ = stops_of(snapshot_, stops);
    if (const Message cause = why_no_filling(snapshot_); stops == Stops::rounds && !cause.empty())
      fail_with(cause);
  }
  if (stops == Stops::rounds) {
    const int rounds = snapshot_.masks().order().rounds_of_last(snapshot_.sentence().blank_count());
    if (rounds >= most_stops)
      fail(
          "A sequence has up to {most} pages, and here there are {count} rounds. Use fewer rounds.",
          {{"most", most_stops}, {"count", rounds}});
    pages_.resize(rounds + 1, pages_[0]);
  }
  if (const PageShape shape = snapshot_[setting::page];
      shape != PageShape::fit || format == Format::pptx) {
    slides_ = {shape == PageShape::fit ? PageShape::wide : shape, language_,
               snapshot_[setting::theme], snapshot_[setting::transparent], false};
  }
  if (obstacle_to_export(snapshot_for(0)).empty()) {
    check_panels(snapshot_for(0), named_panels(snapshot_.document().settings),
                 verbatim(setting::panels.option));
    if (!slides_) smallest_page_size(snapshot_for(0));  // It refuses a width that is too small.
  }
  // In a sequence, a step that has no figure gets a page that says why.
  for (int index = 0; index < page_count(); ++index) {
    if (obstacle_to_export(snapshot_for(index)).empty()) return;
  }
  fail_with(obstacle_to_export(snapshot_for(0)));
}

Snapshot Export::snapshot_for(int index) const {
  if (!rounds_.empty()) return {rounds_[index], snapshot_.model(), snapshot_.other_models()};
  return snapshot_.with_settings(pages_[index], snapshot_.other_models());
}

Point Export::smallest_size() const {
  if (slides_) return slide_size(slides_->shape) * slide_magnification;
  if (!is_worksheet()) return smallest_page_size(snapshot_for(0));
  return worksheet_page_size * Point(sheets_across(), 1);
}

float Export::usual_scale() const {
  const float scale = snapshot_[setting::scale];
  if (format_ != Format::gif || snapshot_.document().settings.changed().contains(&setting::scale))
    return scale;
  const Point size = smallest_size();
  const float fitting = std::sqrt(usual_gif_pixels / (size.x * size.y * as_float(page_count())));
  return std::min(scale, std::max(fitting, narrowest_gif / size.x));
}

Scene Export::worksheet_page(int index) const {
  const int across = sheets_across();
  const Box sheet{0, 0, smallest_size().x, smallest_size().y};
  Canvas canvas(graphics_.shaper(language_), language_, Theme::of(snapshot_[setting::theme]),
                medium::page, sheet.size());
  canvas.scene.background = snapshot_[setting::transparent] ? Color{} : canvas.theme.card;
  for (int column = 0; column < across; ++column)
    draw_worksheet_page(canvas, sheet.column(column, across), snapshot_, sheets_[index + column]);
  return std::move(canvas.scene);
}

Deck Export::deck() const {
  std::vector<LanguageModel> models = snapshot_.other_models();
  // It may be none, where the document's own is missing.
  models.emplace_back(snapshot_.model()).name = snapshot_.sentence().model;
  return {graphics_, models,
          [](const std::string& /*name*/, Progress& /*progress*/) -> Task<LanguageModel> {
            co_return {};
          }};
}

Task<> Export::write_rounds(Progress& progress) {
  if (snapshot_[setting::frames] != Stops::rounds || !rounds_.empty()) co_return;
  Progress aside(progress, 0, 0);
  auto writing = fill_blanks(snapshot_, max_tokens, aside);
  const Written written = co_await writing;
  // With no selection, each page has the guesses for the blank that comes next.
  const Document whole = edited(written.document, edit::set(setting::row, std::nullopt));
  // Orders shows its ways of filling to their ends while nothing is filled, so it starts a round
  // later.
  for (int rounds = snapshot_[setting::figure] == "orders" ? 1 : 0;
       rounds <= rounds_filled(*whole.sentence); ++rounds)
    rounds_.push_back(edited(whole, keep_rounds(rounds, snapshot_.model())));
  pages_.resize(rounds_.size());
}

Task<Scene> Export::page(int index, Progress& progress) {
  if (is_worksheet()) co_return worksheet_page(index);
  auto writing = write_rounds(progress);
  co_await writing;
  if (slides_) {
    Deck one = deck();
    const Slide slide = slide_of(rounds_.empty() ? snapshot_.document() : rounds_[0], language_);
    auto making = one.pages_of(slide, *slides_, progress, index + 1);
    const std::vector<DeckPage> pages = co_await making;
    co_return one.scene_of(pages.at(index), *slides_);
  }
  const double pass_share = snapshot_.trace() ? 0 : 0.1;
  Progress passing(progress, 0, pass_share);
  const Snapshot own = snapshot_for(index);
  auto pass = own.with_pass(snapshot_.trace(), passing);
  const Snapshot passed = co_await pass;
  snapshot_ = snapshot_.sharing_pass_of(passed);
  Progress rest(progress, pass_share, 1);
  Work work(rest, passes_, {}, true);
  auto computing = compute_result(passed, work);
  const std::shared_ptr<const Result> result = co_await computing;
  co_return figure_page(*result, graphics_.shaper(language_), language_);
}

Task<std::string> Export::bytes(float scale, Progress& progress) {
  if (is_bitmap(format_)) check_image_size(smallest_size(), scale);  // before what may take long
  auto filling = write_rounds(progress);
  co_await filling;
  if (slides_) {
    Deck one = deck();
    Lecture lecture;
    for (const Document& document : rounds_.empty() ? std::vector{snapshot_.document()} : rounds_)
      lecture.slides.push_back(slide_of(document, language_));
    auto writing = one.bytes(lecture, *slides_, format_, scale, progress);
    co_return co_await writing;
  }
  if (format_ == Format::tex) {
    auto drawing = page(0, progress);
    const Scene scene = co_await drawing;
    if (auto code = tables_as_tikz(scene, Theme::of(snapshot_[setting::theme]),
                                   graphics_.shaper(language_), language_))
      co_return *code;
    const std::unique_ptr<PageWriter> shapes = graphics_.writer(format_, scale);
    shapes->add(scene);
    co_return shapes->finish();
  }
  const std::unique_ptr<PageWriter> writer = graphics_.writer(format_, scale);
  const double share = 1.0 / page_count();
  for (int index = 0; index < page_count(); ++index) {
    Progress part(progress, index * share, (index + 0.8) * share);
    auto drawing = page(index, part);
    const Scene scene = co_await drawing;
    writer->add(scene);
    progress.report((index + 1) * share);
    co_await progress.pause();
  }
  co_return writer->finish();
}

}  // namespace permlens
