#pragma once

#include "core/plm/diagnosis.hpp"
#include "core/views/check/probe.hpp"
#include "core/views/view.hpp"

namespace permlens {

namespace setting {

inline const Setting<std::vector<int>> replaced_positions(
    {.key = "replaced",
     .option = "--replaced",
     .placeholder = "2,5",
     .help = tr("Positions whose input is <mask>"),
     .counts = Counts::positions,
     .follows_sentence = true});

}  // namespace setting

/// A mask to edit, the way of one target's answer through the layers, and what is wrong.
const View& check_view();

struct CheckData {
  Diagnosis diagnosis;
  int traced_target = 0;
  std::optional<LeakProbe> probe;

  /// Null if the traced target has none.
  [[nodiscard]] const Leak* traced_leak() const;
};

// The figure's parts. Each draws into the room inside a card.

/// The one table behind both streams. A click flips a cell.
void draw_mask_editor(Canvas& canvas, Box room, const ResultOf<CheckData>& result);
void draw_mask_editor_legend(Canvas& canvas, Box& room, const Snapshot& snapshot);
/// The layers unrolled, with the way that one target's answer takes, and the model's proof below.
void draw_flow(Canvas& canvas, Box room, const ResultOf<CheckData>& result);
void draw_findings(Canvas& canvas, Box room, const ResultOf<CheckData>& result);
/// The room that they need at the usual size.
float findings_height(const Canvas& canvas, float width, const CheckData& data);

}  // namespace permlens
