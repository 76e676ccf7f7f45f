#pragma once

#include "core/check/report.hpp"
#include "core/views/check/checking.hpp"
#include "core/views/check/probe.hpp"
#include "core/views/view.hpp"

namespace permlens {

/// A mask to edit, the way of one target's answer through the layers, and what is wrong.
const View& check_view();

struct CheckData {
  Report report;
  bool is_for_sentence = true;  // so that its tokens have names
  std::optional<Loss> traced;
  std::optional<Leak> way;  // by which the traced prediction learns what it must not
  std::vector<Cell> way_cells;
  std::vector<int> arrivals;  // the layer from which each slot knows that token, or INT_MAX
  std::optional<LeakProbe> probe;
};

/// Whether a slot reads another in a layer. A content state of XLNet always reads itself.
bool slot_reads(const Subject& subject, int reader, int source);
/// The sentence's token, or "x3".
std::string checked_token_name(const ResultOf<CheckData>& result, int token);

// The figure's parts. Each draws into the room inside a card.

/// For XLNet, the one table behind both streams. A click flips a cell.
void draw_mask_editor(Canvas& canvas, Box room, const ResultOf<CheckData>& result, Stream stream);
void draw_mask_editor_legend(Canvas& canvas, Box& room, const ResultOf<CheckData>& result);
/// The layers unrolled, with the way that one target's answer takes, and the model's proof below.
void draw_flow(Canvas& canvas, Box room, const ResultOf<CheckData>& result);
void draw_findings(Canvas& canvas, Box room, const ResultOf<CheckData>& result);
/// The room that they need at the usual size.
float findings_height(const Canvas& canvas, float width, const CheckData& data);

/// Whether the content mask is there and has any effect.
inline bool shows_content_mask(const Subject& subject) {
  return subject.reads.content && subject.depth.layers != 1;
}

}  // namespace permlens
