#include "app/shell/slide_pictures.hpp"

#include "core/views/figure.hpp"

namespace permlens {
namespace {

/// Those that the slides use, as far as the session has them.
std::vector<LanguageModel> models_at_hand(const Session& session, std::span<const Slide> steps) {
  std::vector<LanguageModel> models;
  for (const Slide& slide : steps) {
    for (const auto& [tag, document] : slide.documents) {
      std::vector<std::string> names = view_of(document.settings).other_models(document.settings);
      names.push_back(document.sentence->model);
      for (const std::string& name : names) {
        if (session.models.named(name).name == name &&
            std::ranges::count(models, name, &LanguageModel::name) == 0)
          models.push_back(session.models.named(name));
      }
    }
  }
  return models;
}

}  // namespace

DeckLook lecture_look(const Frame& frame, const Lecture& contents) {
  return {contents.page == PageShape::fit ? PageShape::wide : contents.page,
          contents.language.value_or(frame.window.preferences.language)};
}

Deck deck_for(const Session& session, const Lecture& contents) {
  return {session.platform.graphics(), models_at_hand(session, contents.slides),
          [&platform = session.platform](std::string name, Progress& progress) {
            return platform.load_model(std::move(name), false, progress);
          }};
}

const SlidePictures::Picture* SlidePictures::picture_of(Frame& frame, const Slide& slide,
                                                        const DeckLook& look, float width,
                                                        int page) {
  Session& session = frame.session;
  // A model that arrives may mend a problem.
  if (auto models = models_at_hand(session, frame.lecture->contents().slides);
      !deck_ || !have_same_networks(models, deck_models_)) {
    deck_models_ = std::move(models);
    deck_ = std::make_shared<Deck>(deck_for(session, frame.lecture->contents()));
    std::erase_if(kept_, [](const auto& entry) { return !entry.second.image; });
  }
  const int pixels = static_cast<int>(std::round(width / frame.canvas.pixel));
  for (const auto& [inputs, picture] : kept_) {
    if (inputs.pixels == pixels && inputs.page == page && inputs.look == look &&
        inputs.slide == slide)
      return &picture;
  }
  if (session.jobs.is_busy(lane_)) return nullptr;

  const Inputs inputs{slide, look, pixels, page};
  const auto keep = [this, inputs](const Picture& picture) {
    kept_.emplace_back(inputs, picture);
    if (kept_.size() > most_kept_) kept_.pop_front();
  };
  const auto start = [deck = deck_, inputs, keep, &graphics = session.platform.graphics()](
                         Progress& progress) -> Task<Delivery> {
    auto making = deck->pages_of(inputs.slide, inputs.look, progress,
                                 inputs.page == first_figure ? 1 : INT_MAX);
    const std::vector<DeckPage> pages = co_await making;
    int index = std::clamp(inputs.page, 0, count_of(pages) - 1);
    while (inputs.page == first_figure && index + 1 < count_of(pages) &&
           pages[index].layout.picture.is_empty())
      ++index;
    const Scene scene = deck->scene_of(pages[index], inputs.look);
    const Picture picture{std::make_shared<CellImage>(
                              graphics.rasterize(scene, as_float(inputs.pixels) / scene.size.x)),
                          {},
                          count_of(pages),
                          offered_panels(*pages[index].result)};
    co_return [done = keep, picture] { done(picture); };
  };
  session.jobs.submit(lane_,
                      {{}, start, [keep](const Message& problem) { keep({.problem = problem}); }});
  return nullptr;
}

void draw_slide_picture(Canvas& canvas, const Box& box, const SlidePictures::Picture* picture) {
  canvas.fill(box, canvas.theme.card);
  if (picture != nullptr && picture->image) {
    canvas.scene.marks.emplace_back(mark::Cells{box, picture->image});
  } else if (picture != nullptr) {
    Box room = box.inset(6);
    canvas.paragraph(room, picture->problem,
                     canvas.caption().sized(box.width < 300 ? 11 : 15).with(canvas.theme.warning));
  }
  canvas.outline(box.inset(-1), canvas.theme.line);
}

}  // namespace permlens
