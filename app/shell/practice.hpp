#pragma once

#include "app/shell/frame.hpp"
#include "app/shell/guidance.hpp"
#include "core/homework/exercises.hpp"
#include "core/panels/panel.hpp"

namespace permlens {

/// One of the homework's exercises, worked and checked on screen at the end of a lesson. A mask is
/// clicked or dragged into shape, and the others are lists of questions with a choice of answers.
class PracticeArea {
 public:
  /// Whether the lesson's step is an exercise, and its own sentence is on screen.
  [[nodiscard]] static bool is_due(const Frame& frame);
  /// Call it once a frame while it is due, before `draw`.
  [[nodiscard]] Response respond(Frame& frame);
  /// Takes the place of the view, below the order's card if the exercise has one.
  void draw(Frame& frame, Box& room);

 private:
  struct Item {
    Message label;
    std::vector<Alternative> options;
    int right = 0;
    Message reason;
    int chosen = -1;
  };
  using Cells = std::vector<std::vector<float>>;  // They go by row, and then by column.

  void set_exercise(const Frame& frame, Practice practice);
  void ask_for_distances(const QueryRow& row);
  void ask_who_sees_what(const WhoSeesWhat& exercise);
  /// For an exercise on a mask, as rows and columns.
  [[nodiscard]] std::vector<std::array<int, 2>> wrong_cells() const;
  [[nodiscard]] bool is_solved() const;
  [[nodiscard]] Message mistakes() const;

  [[nodiscard]] Panel mask_panel(bool is_goal);
  [[nodiscard]] Panel questions_panel();
  void draw_order(Frame& frame, Box& room);
  void draw_mask(Canvas& canvas, const Box& room, bool is_goal);

  std::weak_ptr<OpenDocument> opened_;
  int seed_ = 0;
  bool wants_another_ = false;
  bool is_checked_ = false;
  Practice practice_ = Practice::fill_in;
  std::optional<Snapshot> asked_;  // It has the exercise's order, and so the right mask.
  Message question_;
  Cells goal_;
  Cells given_;
  std::vector<Item> items_;
  Panels panels_;  // The frame's regions refer to these.
};

}  // namespace permlens
