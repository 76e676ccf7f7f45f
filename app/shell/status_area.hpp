#pragma once

#include "app/shell/frame.hpp"

namespace permlens {

/// At the bottom of the window: the toast, and each long job with its progress and Cancel.
class StatusArea {
 public:
  /// First in the top layer, so that its buttons get the pointer before what lies beneath.
  void answer(Frame& frame);
  /// Last of all.
  void draw(Frame& frame);

 private:
  struct JobLine {
    Message words;
    double fraction = 0;
    Box box;
    Box cancel;
    Interaction on_cancel;
  };

  void draw_toast(Frame& frame, float bottom);

  std::map<std::string, double> busy_since_;  // by lane
  std::vector<JobLine> lines_;
  std::optional<double> thin_bar_;  // the progress of a job that is not yet worth a line
  int toast_serial_ = 0;
  double toast_since_ = 0;
};

}  // namespace permlens
