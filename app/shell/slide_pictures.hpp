#pragma once

#include "app/shell/frame.hpp"
#include "core/slides/deck.hpp"

namespace permlens {

/// The lecture's own, with the window's language where it names none.
DeckLook lecture_look(const Frame& frame, const Lecture& contents);
/// With the models that the session has, and a way to load others.
Deck deck_for(const Session& session, const Lecture& contents);

/// Pictures of slides, drawn in the background one after another.
class SlidePictures {
 public:
  /// In place of a page's index: the first that has a figure.
  static constexpr int first_figure = -1;

  struct Picture {
    std::shared_ptr<const CellImage> image;  // It is null if there is a problem.
    Message problem;
    int pages = 0;
    Panels panels;  // Its figure offers these.
  };

  SlidePictures(std::string lane, std::size_t most_kept)
      : lane_(std::move(lane)), most_kept_(most_kept) {}

  /// Null until it is ready. Ask in every frame.
  const Picture* picture_of(Frame& frame, const Slide& slide, const DeckLook& look, float width,
                            int page = first_figure);

 private:
  struct Inputs {
    Slide slide;
    DeckLook look;
    int pixels = 0;
    int page = 0;
    bool operator==(const Inputs&) const = default;
  };

  std::string lane_;
  std::size_t most_kept_;
  std::deque<std::pair<Inputs, Picture>> kept_;
  std::shared_ptr<Deck> deck_;  // Only the lane's jobs use it.
  std::vector<LanguageModel> deck_models_;
};

/// Or its problem, or a blank sheet while there is neither.
void draw_slide_picture(Canvas& canvas, const Box& box, const SlidePictures::Picture* picture);

}  // namespace permlens
