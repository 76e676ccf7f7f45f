#pragma once

#include "app/shell/fill_controls.hpp"
#include "app/toolkit/text_field.hpp"
#include "core/charts/order_strip.hpp"

namespace permlens {

/// The chips that are dragged, with the other ways to choose an order.
class OrderCard {
 public:
  /// Before the session's update, so that masks follow the pointer in the same frame.
  void follow_drag(Ui& ui, Session& session);
  /// Takes its card off the top of `room`.
  void draw(Frame& frame, Box& room);

  /// A slide has the chips alone.
  void draw_chips(Frame& frame, const Box& box);

  [[nodiscard]] bool is_dragging() const { return drag_.has_value(); }

 private:
  struct Drag {
    Shared<Sentence> sentence;  // Another that arrives meanwhile ends the drag.
    int position = 0;
    float grip = 0;  // The chip was taken this far from its left edge.
    float slot = 0;
    double time = 0;
    float top = 0;  // The pointer was at this height when it took the chip.
    /// Once it has been lifted out of the row, the other chips keep still, so it can be put on one.
    bool is_carried = false;
    std::optional<int> target;
  };

  /// What the card has beside its chips.
  struct Contents {
    Message lead;
    Tools first;
    Tools further;
    bool has_formula = false;
  };

  /// The order that the pointer asks for.
  [[nodiscard]] Order dragged_order(const Order& settled, Point pointer);
  void scroll_strip(Frame& frame, const Box& chips);
  void draw_strip(Frame& frame, const Box& box);
  [[nodiscard]] Contents contents(Frame& frame);
  void draw_rows(Frame& frame, Box rows, bool is_wide);
  void draw_with_order(Frame& frame, Box& room);
  /// Where there is no order to show, for that `reason`.
  void draw_sentence_only(Frame& frame, Box& room, const Message& reason);
  void scroll_to_selection(const Snapshot& snapshot);
  void draw_order_field(Frame& frame, const Box& box);

  OrderStrip strip_;
  std::optional<Drag> drag_;
  Glide glide_;
  FillControls fill_controls_;
  TextField order_field_;

  float scroll_ = 0;
  std::array<int, 3> scrolled_for_{};  // These are the step, the length and the targets' count.
};

}  // namespace permlens
