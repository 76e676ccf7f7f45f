#include "core/slides/deck.hpp"

#include "core/setup/setup.hpp"
#include "core/setup/stops.hpp"
#include "core/slides/drawing.hpp"
#include "core/slides/powerpoint.hpp"
#include "core/views/figure.hpp"
#include "core/views/figure_page.hpp"

namespace permlens {
namespace {

/// A picture's strokes reach a little beyond its box.
Box with_bleed(const Box& picture) { return picture.inset(-5, -3); }

/// For a page that fits its figure, the slide's words are settings.
Settings with_words(Settings settings, const Slide& slide, const Language& language) {
  settings.set(setting::title, slide.title.in_both(language));
  settings.set(setting::caption, std::string(trimmed(slide.text.in_both(language) + "\n" +
                                                     slide.task.in_both(language))));
  return settings;
}

}  // namespace

Task<LanguageModel> Deck::model_named(std::string name, Progress& progress) {
  const auto found = std::ranges::find(models_, name, &LanguageModel::name);
  if (found != models_.end()) co_return *found;
  auto loading = load_(name, progress);
  LanguageModel model = co_await loading;
  model.name = name;  // The document spells it this way.
  models_.push_back(model);
  co_return model;
}

Task<Snapshot> Deck::passed(Document document, Progress& progress) {
  std::vector<std::string> names = view_of(document.settings).other_models(document.settings);
  names.push_back(document.sentence->model);
  std::vector<LanguageModel> models;
  for (const std::string& name : names) {
    auto loading = model_named(name, progress);
    LanguageModel model = co_await loading;
    models.push_back(std::move(model));
  }
  Reread reread = with_current_tokens(document, models.back());
  if (reread.document.plan != document.plan) fail_with(reread.note);
  Snapshot snapshot(std::move(reread.document), models.back(), {models.begin(), models.end() - 1});
  if (last_) snapshot = snapshot.sharing_pass_of(*last_);
  auto pass = snapshot.with_pass(nullptr, progress);
  co_return co_await pass;
}

Task<std::shared_ptr<const Result>> Deck::result_of(Snapshot snapshot, Progress& progress) {
  if (last_ && *last_ == snapshot) co_return last_;
  Work work(progress, passes_, {}, true);
  auto computing = compute_result(std::move(snapshot), work);
  last_ = co_await computing;
  co_return last_;
}

Canvas Deck::canvas_for(const Language& language, const DeckLook& look) const {
  Canvas canvas(graphics_.shaper(language), language, Theme::of(look.theme), medium::slide,
                slide_size(look.shape));
  canvas.scene.background = look.is_transparent ? Color{} : canvas.theme.card;
  return canvas;
}

Task<std::vector<DeckPage>> Deck::pages_of(const Slide& slide, const DeckLook& look,
                                           Progress& progress, int stop_limit) {
  std::vector<Language> languages{look.language};
  if (slide.differs_within(look.language)) languages = {Language(), *look.language.second()};
  std::vector<DeckPage> pages;
  for (const Language& language : languages) {
    auto passing = passed(slide.document(language), progress);
    const Snapshot whole = co_await passing;
    const std::vector<Settings> stops =
        stops_of(whole, whole.size() > 0 ? slide.through : Stops::single);
    for (int stop = 0; stop < std::min(count_of(stops), stop_limit); ++stop) {
      Settings settings = stops[stop];
      if (look.shape == PageShape::fit) {
        settings = with_words(settings, slide, language);
        settings.set(setting::theme, look.theme);
        settings.set(setting::transparent, look.is_transparent);
      }
      auto computing = result_of(whole.with_settings(settings, whole.other_models()), progress);
      const std::shared_ptr<const Result> result = co_await computing;
      if (look.shape == PageShape::fit) {
        pages.push_back({{}, result, language, {}});
        continue;
      }
      const SlideRoom room{slide_size(look.shape), look.is_lecture ? 24.0F : 0.0F, stops, stop,
                           look.is_lecture};
      for (SlidePage& page : lay_out_slide(canvas_for(language, look), room, slide, *result)) {
        pages.push_back({page, result, language, slide.notes.in_both(look.language)});
        if (!page.asks) continue;
        page.concealed = Concealed::none;
        pages.push_back({page, result, language, slide.notes.in_both(look.language)});
      }
      co_await progress.pause();
    }
  }
  co_return pages;
}

Scene Deck::scene_of(const DeckPage& shown, const DeckLook& look, int number) const {
  if (look.shape == PageShape::fit)
    return figure_page(*shown.result, graphics_.shaper(shown.language), shown.language);
  Canvas canvas = canvas_for(shown.language, look);
  canvas.concealed = shown.layout.concealed;
  draw_slide_words(canvas, shown.layout);
  if (number > 0)
    canvas.text(shown.layout.corner.right_middle(), number, source_style(canvas).right());
  draw_slide_picture(canvas, shown.layout, *shown.result);
  const Point size = canvas.scene.size;
  return magnified(std::move(canvas.scene), {0, 0, size.x, size.y}, slide_magnification);
}

Scene Deck::picture_of(const DeckPage& shown, const DeckLook& look) const {
  Canvas canvas = canvas_for(shown.language, look);
  canvas.concealed = shown.layout.concealed;
  canvas.scene.background = {};
  draw_slide_picture(canvas, shown.layout, *shown.result);
  return magnified(std::move(canvas.scene), with_bleed(shown.layout.picture), slide_magnification);
}

Task<std::string> Deck::bytes(const Lecture& lecture, const DeckLook& look, Format format,
                              float scale, Progress& progress) {
  if (lecture.slides.empty()) fail("The lecture has no slides yet.");
  if (format == Format::pptx && look.shape == PageShape::fit)
    fail("PowerPoint needs slides of one size. Choose 16:9 or 4:3.");
  const std::unique_ptr<PageWriter> writer =
      format != Format::pptx ? graphics_.writer(format, scale) : nullptr;
  PowerPoint presentation(slide_size(look.shape), Theme::of(look.theme),
                          lecture.title.in(look.language));
  const auto writer_of = [&](const Scene& scene, Format as) {
    std::unique_ptr<PageWriter> one = graphics_.writer(as, scale);
    one->add(scene);
    return one;
  };
  int number = 0;
  const double share = 1.0 / count_of(lecture.slides);
  for (int slide = 0; slide < count_of(lecture.slides); ++slide) {
    Progress part(progress, slide * share, (slide + 0.5) * share);
    std::vector<DeckPage> pages;
    try {
      auto making = pages_of(lecture.slides[slide], look, part);
      pages = co_await making;
    } catch (const Error& error) {
      progress.throw_if_cancelled();
      if (!look.is_lecture) throw;
      fail("Slide {number} cannot be drawn: {cause}",
           {{"number", slide + 1}, {"cause", error.message()}});
    }
    if (!has_pages(format) && pages.size() > 1) {
      fail(
          "At this size the figure takes {count} slides. Export PDF or PowerPoint, or choose fewer "
          "panels or words.",
          {{"count", pages.size()}});
    }
    for (const DeckPage& shown : pages) {
      if (writer) {
        writer->add(scene_of(shown, look, look.is_lecture ? ++number : 0));
      } else if (shown.layout.picture.is_empty()) {
        presentation.add(shown.layout, shown.notes, shown.language, std::nullopt);
      } else {
        const Scene scene = picture_of(shown, look);
        const Message about = view_of(shown.result->document().settings).declared.title;
        presentation.add(shown.layout, shown.notes, shown.language,
                         PowerPoint::Picture{with_bleed(shown.layout.picture),
                                             writer_of(scene, Format::svg)->finish(),
                                             writer_of(scene, Format::png),
                                             shown.language.text(about) + "\n" +
                                                 (shown.layout.concealed == Concealed::none
                                                      ? slide_source(shown.language, *shown.result)
                                                      : "")});
      }
      co_await progress.pause();
    }
    progress.report((slide + 1) * share);
  }
  co_return writer ? writer->finish() : presentation.finish();
}

}  // namespace permlens
