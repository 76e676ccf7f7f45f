#pragma once

#include "app/shell/frame.hpp"

namespace permlens {

/// The toast, and each long job with its progress and Cancel.
class StatusArea {
 public:
  /// First in the top layer, so that its buttons get the pointer before what lies beneath.
  void answer(Frame& frame);
  /// Takes the toast off the bottom of `room`, so that it covers no figure.
  void place_toast(Frame& frame, Box& room);
  /// Last of all. A toast that had no place goes over the top of the window.
  void draw(Frame& frame);

 private:
  struct JobLine {
    Message words;
    double fraction = 0;
    Box box;
    Box cancel;
    Interaction on_cancel;
  };

  bool is_toast_due(Frame& frame);
  void float_toast(Frame& frame);

  std::map<std::string, double> busy_since_;  // by lane
  std::vector<JobLine> lines_;
  std::optional<double> thin_bar_;  // the progress of a job that is not yet worth a line
  int toast_serial_ = 0;
  double toast_since_ = 0;
  std::optional<int>
      placed_serial_;  // The toast had this one when it was offered a place in this frame.
};

}  // namespace permlens
