#pragma once

#include "app/shell/frame.hpp"

namespace permlens {

/// The buttons that write into blanks.
class FillControls {
 public:
  static constexpr const char* lane = "fill";

  [[nodiscard]] static Tools tools(Frame& frame);

  /// Once a frame. If the blanks have been given another order, it writes them again, as a part of
  /// that undo step.
  void follow_order(Session& session);

 private:
  std::optional<Document> rewriting_;
};

/// In the background, as one undo step.
void fill_more_blanks(Frame& frame, int count);
void toggle_selected_blank(Frame& frame);

}  // namespace permlens
