#pragma once

#include "core/panels/arrangement.hpp"
#include "tests/support/support.hpp"

namespace permlens::test {

/// Each figure, in each value of each of its view's settings that has words for values. A new view
/// is in this list without a change here.
std::vector<Settings> every_figure();
/// The settings that differ from their defaults, for a failure's message.
std::string described(const Settings& settings);

/// Each language, and each together with English.
std::vector<Language> every_export_language();

// Each of these gives a line for each fault.

/// Text that leaves `page`, runs into other text, lies over a grid's cells, or is cut short.
std::string layout_faults(const Scene& scene, const Box& page);
/// Text with less contrast to what lies beneath it than WCAG asks. What is disabled is exempt.
std::string contrast_faults(const Scene& scene, const Theme& theme);

/// A result's panels in the room that a window of that size would leave them.
struct ArrangedFigure {
  ArrangedFigure(const Result& result, Point window, const Language& language = {},
                 ThemeKind theme = ThemeKind::light, int turn = 0);

  /// Those of `layout_faults`, and each picture that fills less than half of its card.
  [[nodiscard]] std::string faults() const;

  Canvas canvas;
  Box room;
  std::vector<Arrangement::Placed> placed;
  int turns = 1;  // It takes this many to show all main panels.
};

}  // namespace permlens::test
