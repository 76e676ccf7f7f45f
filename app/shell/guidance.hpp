#pragma once

#include "app/shell/frame.hpp"

namespace permlens {

/// What a lesson says in place of its task, if anything.
struct Response {
  std::string words;
  bool is_done = false;
};

/// How a lesson's step responds to the student: it points at a control until the task is done, and
/// then answers with the numbers on screen.
class Guidance {
 public:
  /// It is empty unless the task is done. Call it once a frame, before `point`.
  [[nodiscard]] Response respond(Frame& frame);
  /// Draws a ring around the control, if that lies within `clip`.
  void point(Frame& frame, const Box& clip);

 private:
  std::optional<Snapshot> start_;  // This is the step's own document, with its pass.
  bool is_done_ = false;
  int revealed_generation_ = -1;
};

bool is_finished(const Frame& frame, const Lecture& lesson);
/// Gives the lesson on screen its tick.
void mark_finished(Frame& frame);

}  // namespace permlens
