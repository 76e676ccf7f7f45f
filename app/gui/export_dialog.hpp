#pragma once

#include "app/gui/frame.hpp"
#include "app/gui/text_field.hpp"
#include "core/draw/writers.hpp"

namespace permlens {

class ExportDialog {
 public:
  explicit ExportDialog(const Desktop& desktop) : previewer_(desktop.wake) {}

  void draw(Frame& frame);
  [[nodiscard]] bool is_busy() const { return previewer_.is_busy(); }

 private:
  struct Preview {
    std::shared_ptr<const CellImage> image;
    Point page_size{0, 0};
    std::string problem;
  };

  void draw_preview(Frame& frame, const Box& box);
  void draw_look(Frame& frame, Box& room);
  void draw_destination(Frame& frame, Box room);
  void save(Frame& frame, const Path& file);

  TextField title_;
  TextField path_field_;
  std::string path_ = "figure.png";
  std::string path_to_replace_;  // the user has been told that it exists
  bool saves_next_ = false;      // a file dialog has answered
  std::string previewed_;
  Preview preview_;
  Worker previewer_;
};

}  // namespace permlens
