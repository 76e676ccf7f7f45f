#pragma once

#include "core/draw/graphics.hpp"
#include "core/slides/layout.hpp"

namespace permlens {

/// One page as a class sees it between two clicks.
struct DeckPage {
  SlidePage layout;  // Its `concealed` is what holds between these two clicks.
  std::shared_ptr<const Result> result;
  Language language;
  std::string notes;
};

struct DeckLook {
  PageShape shape = PageShape::wide;
  Language language;
  ThemeKind theme = ThemeKind::light;
  bool is_transparent = false;
  bool is_lecture = true;  // Every page then has a title and a number.

  bool operator==(const DeckLook&) const = default;
};

/// Computes and draws slides. It keeps its models and its last result, so other words for the same
/// view cost nothing. One job at a time may use it.
class Deck {
 public:
  using ModelLoader = std::function<Task<LanguageModel>(std::string name, Progress&)>;

  Deck(const Graphics& graphics, std::vector<LanguageModel> known, ModelLoader load)
      : graphics_(graphics), models_(std::move(known)), load_(std::move(load)) {}

  /// With `stop_limit`, only the first of its own steps or stages.
  Task<std::vector<DeckPage>> pages_of(const Slide& slide, const DeckLook& look, Progress& progress,
                                       int stop_limit = INT_MAX);
  /// `number` counts from 1; 0 is none.
  [[nodiscard]] Scene scene_of(const DeckPage& shown, const DeckLook& look, int number = 0) const;
  /// The whole file. `scale` is for bitmaps.
  Task<std::string> bytes(const Lecture& lecture, const DeckLook& look, Format format, float scale,
                          Progress& progress);

 private:
  Task<LanguageModel> model_named(std::string name, Progress& progress);
  Task<Snapshot> passed(Document document, Progress& progress);
  Task<std::shared_ptr<const Result>> result_of(Snapshot snapshot, Progress& progress);
  [[nodiscard]] Canvas canvas_for(const Language& language, const DeckLook& look) const;
  [[nodiscard]] Scene picture_of(const DeckPage& shown, const DeckLook& look) const;

  const Graphics& graphics_;
  std::vector<LanguageModel> models_;
  ModelLoader load_;
  std::shared_ptr<const Result> last_;
  Work::Passes passes_;
};

}  // namespace permlens
