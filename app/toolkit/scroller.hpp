#pragma once

#include "app/toolkit/ui.hpp"

namespace permlens {

/// A room that scrolls up and down once its contents are higher than it is: by the wheel, a finger
/// or its bar, and to follow the keyboard's focus. It goes by the height of the frame before.
class Scroller {
 public:
  explicit Scroller(std::string id) : id_(std::move(id)) {}

  /// Returns a room of the viewport's size, moved up by as much as has been scrolled.
  Box begin(Ui& ui, const Box& viewport);
  /// `bottom` is where the contents end.
  void end(Ui& ui, float bottom);

  /// Scrolls as little as brings `box`, which is where it was last drawn, into view.
  void reveal(const Box& box);
  void scroll_by(float distance) { offset_ += distance; }
  void rewind() { offset_ = speed_ = 0; }
  [[nodiscard]] float content_height() const { return content_; }

 private:
  void follow_finger(Ui& ui);

  std::string id_;
  Box viewport_;
  float content_ = 0;
  float offset_ = 0;
  float speed_ = 0;  // It is in units a second, and carries on once the finger has lifted.
  double time_ = 0;
  bool is_touched_ = false;
};

/// Moves `offset` within `content` units, of which the length of `track` is on show. The bar lies
/// along the track's longer side.
void scrollbar(Ui& ui, const std::string& id, const Box& track, float content, float& offset);

}  // namespace permlens
