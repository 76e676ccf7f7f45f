#pragma once

#include "core/charts/color_scale.hpp"
#include "core/check/overview.hpp"
#include "core/panels/view.hpp"
#include "core/views/check/checking.hpp"
#include "core/views/check/probe.hpp"

namespace permlens {

/// A mask to edit, the way of one target's answer through the layers, and what is wrong.
const View& check_view();

/// The flow diagram has room for this many layers.
inline constexpr int most_flow_layers = 12;

struct CheckData {
  Report report;
  bool is_run = false;          // The model runs with it, so its slots are the sentence's tokens.
  bool is_for_sentence = true;  // Its tokens have the names of the sentence's.
  std::optional<Loss> traced;
  std::optional<Leak> way;  // By this the traced prediction learns what it must not.
  std::vector<Cell> way_cells;
  std::vector<int> first_layers;  // Each slot knows that token from this layer on, or has INT_MAX.
  Visibility steps;               // It says which slot reads which in one layer.
  std::optional<LeakProbe> probe;
  /// For a long mask, these are of the first mask and of any content mask.
  std::vector<Overview> overviews;
  Cell centre;  // The part around it is shown cell by cell.
};

/// The part of a mask that its editor shows: all of a short one.
Neighbourhood neighbourhood_in(const CheckData& data, bool is_content);
/// The sentence's token, or "x3".
std::string checked_token_name(const ResultOf<CheckData>& result, int token);

/// A long mask as a whole. A click moves the editor there.
void draw_overview(Canvas& canvas, Box room, const ResultOf<CheckData>& result, bool is_content);
Legend overview_legend(const Canvas& canvas, const CheckData& data);

// The figure's cards.

/// For XLNet, the one table behind both streams. A click flips a cell.
Card mask_card(const Canvas& canvas, const ResultOf<CheckData>& result, Stream stream);
/// The layers unrolled, with the way that one target's answer takes, and the model's proof below.
Card flow_card(const Canvas& canvas, const ResultOf<CheckData>& result);
Card findings_card(const Canvas& canvas, const ResultOf<CheckData>& result);

/// Whether the content mask is there and has any effect.
inline bool shows_content_mask(const Reading& reading) {
  return reading.masks.content && reading.depth.layers != 1;
}

}  // namespace permlens
