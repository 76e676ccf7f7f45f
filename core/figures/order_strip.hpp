#pragma once

#include "core/analysis/snapshot.hpp"
#include "core/figures/canvas.hpp"

namespace permlens {

/// The sentence row, the order row below it, and the links between them.
struct OrderStrip {
  static constexpr float gap = 14;

  Box box;
  float pitch = 0;
  float scroll = 0;
  std::vector<float> slots;  // each position's place in the order row, between steps while it moves
  std::optional<int> lifted;  // the position being dragged

  /// The least room that a chip needs, with its gap.
  static float narrowest_pitch(const Tokens& tokens);
  /// At rest, with chips as wide as `box` allows.
  static OrderStrip within(const Box& box, const Snapshot& snapshot, float narrowest);

  [[nodiscard]] Box sentence_chip(int position) const;
  [[nodiscard]] Box order_chip(float slot) const;
  [[nodiscard]] float content_width() const { return pitch * real(count_of(slots)) - gap; }
};

void draw_order_strip(Canvas& canvas, const OrderStrip& strip, const Snapshot& snapshot);
/// The rows' names, in a column level with the strip.
void draw_strip_names(Canvas& canvas, const Box& column, const OrderStrip& strip,
                      std::string_view order_hint);

/// The product of the targets' conditionals, as much as fits around the selected one, and log p.
void draw_factorization(Canvas& canvas, Box line, const Snapshot& snapshot);

}  // namespace permlens
