#pragma once

#include "core/document/snapshot.hpp"
#include "core/draw/canvas.hpp"

namespace permlens {

/// The sentence row, the order row below it, and the links between them.
struct OrderStrip {
  Box box;
  float pitch = 0;
  float scroll = 0;
  std::vector<float> slots;        // Each position stands here, between steps while it moves.
  std::optional<int> lifted;       // This position is being dragged.
  std::optional<int> drop_target;  // The lifted position would be tied to this one.
  float lift = 0;                  // The lifted chip lies this far below its row.
  bool has_order_row = true;
  bool has_numbers = true;  // Without their positions, chips are narrower and stand closer.

  /// The width in which all chips fit with their numbers.
  static float natural_width(const Canvas& canvas, const Tokens& tokens);
  /// At rest, with chips as wide as `box` allows and none too narrow for its word.
  static OrderStrip within(const Canvas& canvas, const Box& box, const Snapshot& snapshot);

  [[nodiscard]] float gap() const { return has_numbers ? 14 : 5; }
  /// A low box holds the order row alone.
  [[nodiscard]] bool has_sentence_row() const { return box.height > 50; }
  [[nodiscard]] Box sentence_chip(int position) const;
  [[nodiscard]] Box order_chip(float slot) const;
  [[nodiscard]] float content_width() const { return pitch * as_float(count_of(slots)) - gap(); }
  [[nodiscard]] int chips_in_view() const {
    return std::max(1, static_cast<int>((box.width + gap() + 0.5F) / pitch));
  }
};

/// The first step to show of `count`, so that the selected token, or else the targets, are in view.
int first_step_in_view(const Snapshot& snapshot, int count);

/// The chips stand in the snapshot's order, unless another `row` is given.
void draw_order_strip(Canvas& canvas, const OrderStrip& strip, const Snapshot& snapshot,
                      const Order* row = nullptr);
float strip_names_width(const Canvas& canvas);
/// Writes the rows' names into a column that is level with the strip.
void draw_strip_names(Canvas& canvas, const Box& column, const OrderStrip& strip);

/// Takes log p off the right of `line`, if the snapshot has it.
void draw_total(Canvas& canvas, Box& line, const Snapshot& snapshot, Color color);
/// The product of the targets' conditionals, as much as fits around the selected one.
void draw_factorization(Canvas& canvas, Box line, const Snapshot& snapshot);

}  // namespace permlens
