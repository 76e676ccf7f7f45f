#include "core/slides/deck.hpp"

#include "core/export/page.hpp"
#include "core/setup/setup.hpp"
#include "core/slides/drawing.hpp"
#include "core/slides/frames.hpp"
#include "core/slides/powerpoint.hpp"
#include "core/views/list.hpp"

namespace permlens {
namespace {

/// A picture's strokes reach a little beyond its box.
Box with_bleed(const Box& picture) { return picture.inset(-5, -3); }

/// For a page that fits its figure, the slide's words are settings.
Settings with_words(Settings settings, const Lesson::Step& step, const Language& language) {
  settings.set(setting::title, step.title.in_both(language));
  settings.set(setting::caption, std::string(trimmed(step.text.in_both(language) + "\n" +
                                                     step.task.in_both(language))));
  return settings;
}

}  // namespace

Task<LanguageModel> Deck::model_named(std::string name, Progress& progress) {
  const auto found = std::ranges::find(models_, name, &LanguageModel::name);
  if (found != models_.end()) co_return *found;
  auto loading = load_(name, progress);
  LanguageModel model = co_await loading;
  model.name = name;  // as the document spells it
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
  Work work(progress, passes_, std::nullopt, true);
  auto computing = compute_result(std::move(snapshot), work);
  last_ = co_await computing;
  co_return last_;
}

Canvas Deck::canvas_for(const Language& language, const DeckLook& look) const {
  Canvas canvas(graphics_.shaper(language), language, Theme::of(look.theme),
                slide_size(look.shape));
  canvas.is_slide = true;
  canvas.scene.background = look.is_transparent ? Color{} : canvas.theme.card;
  return canvas;
}

Task<std::vector<Slide>> Deck::slides_of(const Lesson::Step& step, const DeckLook& look,
                                         Progress& progress, int most_frames) {
  std::vector<Language> languages{look.language};
  if (step.differs_within(look.language)) languages = {Language(), *look.language.second()};
  std::vector<Slide> slides;
  for (const Language& language : languages) {
    auto passing = passed(step.document(language), progress);
    const Snapshot whole = co_await passing;
    const std::vector<Settings> frames =
        settings_of_frames(whole, whole.size() > 0 ? step.through : Frames::single);
    for (int frame = 0; frame < std::min(count_of(frames), most_frames); ++frame) {
      Settings settings = frames[frame];
      if (look.shape == PageShape::fit) {
        settings = with_words(settings, step, language);
        settings.set(setting::theme, look.theme);
        settings.set(setting::transparent, look.is_transparent);
      }
      auto computing = result_of(whole.with_settings(settings, whole.other_models()), progress);
      const std::shared_ptr<const Result> result = co_await computing;
      if (look.shape == PageShape::fit) {
        slides.push_back({{}, result, language, {}});
        continue;
      }
      const SlideRoom room{slide_size(look.shape), look.is_lesson ? 24.0F : 0.0F, frames, frame,
                           look.is_lesson};
      for (SlidePage& page : lay_out_slide(canvas_for(language, look), room, step, *result)) {
        slides.push_back({page, result, language, step.notes.in_both(look.language)});
        if (!page.asks) continue;
        page.concealed = Concealed::none;
        slides.push_back({page, result, language, step.notes.in_both(look.language)});
      }
      co_await progress.pause();
    }
  }
  co_return slides;
}

Scene Deck::scene_of(const Slide& slide, const DeckLook& look, int number) const {
  if (look.shape == PageShape::fit)
    return figure_page(*slide.result, graphics_.shaper(slide.language), slide.language);
  Canvas canvas = canvas_for(slide.language, look);
  canvas.concealed = slide.page.concealed;
  draw_slide_words(canvas, slide.page);
  if (number > 0)
    canvas.text(slide.page.corner.right_middle(), number, source_style(canvas).right());
  draw_slide_picture(canvas, slide.page, *slide.result);
  const Point size = canvas.scene.size;
  return magnified(std::move(canvas.scene), {0, 0, size.x, size.y}, slide_magnification);
}

Scene Deck::picture_of(const Slide& slide, const DeckLook& look) const {
  Canvas canvas = canvas_for(slide.language, look);
  canvas.concealed = slide.page.concealed;
  canvas.scene.background = {};
  draw_slide_picture(canvas, slide.page, *slide.result);
  return magnified(std::move(canvas.scene), with_bleed(slide.page.picture), slide_magnification);
}

Task<std::string> Deck::bytes(const Lesson& lesson, const DeckLook& look, Format format,
                              float scale, Progress& progress) {
  if (lesson.steps.empty()) fail("The lecture has no slides yet.");
  if (format == Format::pptx && look.shape == PageShape::fit)
    fail("PowerPoint needs slides of one size. Choose 16:9 or 4:3.");
  const std::unique_ptr<PageWriter> writer =
      format != Format::pptx ? graphics_.writer(format, scale) : nullptr;
  PowerPoint presentation(slide_size(look.shape), Theme::of(look.theme),
                          lesson.title.in(look.language));
  const auto encoded = [&](const Scene& scene, Format as) {
    const std::unique_ptr<PageWriter> one = graphics_.writer(as, scale);
    one->add(scene);
    return one->finish();
  };
  int number = 0;
  const double share = 1.0 / count_of(lesson.steps);
  for (int step = 0; step < count_of(lesson.steps); ++step) {
    Progress part(progress, step * share, (step + 0.5) * share);
    std::vector<Slide> slides;
    try {
      auto making = slides_of(lesson.steps[step], look, part);
      slides = co_await making;
    } catch (const Error& error) {
      progress.throw_if_cancelled();
      if (!look.is_lesson) throw;
      fail("Slide {number} cannot be drawn: {cause}",
           {{"number", step + 1}, {"cause", error.message()}});
    }
    if (!has_pages(format) && slides.size() > 1) {
      fail(
          "At this size the figure takes {count} slides. Export PDF or PowerPoint, or choose fewer "
          "panels or words.",
          {{"count", slides.size()}});
    }
    for (const Slide& slide : slides) {
      if (writer) {
        writer->add(scene_of(slide, look, look.is_lesson ? ++number : 0));
      } else if (slide.page.picture.is_empty()) {
        presentation.add(slide.page, slide.notes, slide.language, std::nullopt);
      } else {
        const Scene scene = picture_of(slide, look);
        const Message about = view_of(slide.result->document().settings).declared.title;
        presentation.add(
            slide.page, slide.notes, slide.language,
            PowerPoint::Picture{with_bleed(slide.page.picture), encoded(scene, Format::svg),
                                encoded(scene, Format::png),
                                slide.language.text(about) + "\n" +
                                    (slide.page.concealed == Concealed::none
                                         ? slide_source(slide.language, *slide.result)
                                         : "")});
      }
      co_await progress.pause();
    }
    progress.report((step + 1) * share);
  }
  co_return writer ? writer->finish() : presentation.finish();
}

}  // namespace permlens
