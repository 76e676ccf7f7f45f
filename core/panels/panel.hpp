#pragma once

#include "core/charts/card.hpp"
#include "core/document/snapshot.hpp"

namespace permlens {

using PanelIds = std::vector<std::string>;
/// A slide with these panels has no figure.
inline const PanelIds words_alone{"words"};

inline bool has_panel(const PanelIds& ids, std::string_view id) {
  return std::ranges::count(ids, id) > 0;
}

/// A part of a figure that can stand by itself. All of this is known before the model has run.
struct Panel {
  enum class Place {
    above,   // It is a line across the others, as high as what it draws.
    main,    // The main panels share their room equally, and take turns where it is too small.
    beside,  // It is a second picture, which goes below where there is no room.
    words,   // It is placed like a second picture, but is as high as what it draws.
  };
  using CardMaker = std::function<Card(const Canvas&, const Snapshot&)>;

  // Three narrow panels, or a wide and a narrow one, fit side by side on a 16:9 slide. A whole one
  // fills a 4:3 slide.
  static constexpr Point narrow{233, 224};
  static constexpr Point wide{484, 224};
  static constexpr Point whole{536, 224};

  std::string id;
  Message label;
  CardMaker card;  // It is null for the order's lines, which are not the view's to draw.
  Place place = Place::main;
  /// With less room than this it does not stand beside another. Alone, it makes do with any width.
  Point least = narrow;
  Point natural{350, 440};
  /// If its parts stand one below another in less than its least width, they need this height.
  float stacked_height = 0;
  Detail detail = Detail::usual;
  /// While one of these is concealed the panel is covered, unless it `conceals_itself`.
  std::vector<Concealed> answers;
  bool conceals_itself = false;
  bool is_current = false;  // It is the main panel to show if they take turns.
  bool is_table = false;    // Its picture is one grid and no more, so it can be exported as code.

  [[nodiscard]] bool gives_away(Concealed answer) const {
    return std::ranges::count(answers, answer) > 0;
  }
};
using Panels = std::vector<Panel>;

/// The selected token's guesses, which several views offer.
Panel predictions_panel(Detail detail);
/// It stands in for a figure that cannot be drawn.
Panel notice_panel(const Message& words);

/// Those that are `chosen`. If all of them are lines, the other panels of that `detail` are added.
Panels chosen_panels(Panels panels, const PanelIds& chosen, Detail detail = Detail::usual);
PanelIds ids_of_panels(const Panels& panels);

/// Stands in for a concealed answer.
void draw_cover(Canvas& canvas, const Box& box, const Message& label = {});

}  // namespace permlens
