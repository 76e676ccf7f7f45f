#pragma once

#include "app/shell/export_job.hpp"
#include "app/shell/popup.hpp"
#include "app/toolkit/text_field.hpp"

namespace permlens {

class ExportDialog {
 public:
  explicit ExportDialog(JobQueue& jobs) : previewing_(jobs, "preview") {}

  void draw(Frame& frame);

 private:
  struct Preview {
    std::shared_ptr<const CellImage> image;
    Point pixels{0, 0};  // of the exported bitmap
    Message problem;
  };
  struct PreviewInputs {
    std::uint64_t revision = 0;
    Point pixels{0, 0};
    Format format = Format::png;
    Language language;
    Exported what = Exported::view;
    bool operator==(const PreviewInputs&) const = default;
  };

  void draw_preview(Frame& frame, const Box& box);
  static Tools kind_choice(Frame& frame);
  void draw_contents(Frame& frame, Form& form);
  void draw_width(Frame& frame, Form& form);
  void draw_formats(Frame& frame, Form& form);
  void suggest_name(const Frame& frame);
  void draw_homework_parts(Frame& frame, Form& form);
  [[nodiscard]] bool saves_two_files(const Frame& frame) const;
  void draw_destination(Frame& frame, Form& form, Box& room);
  void draw_language(Frame& frame, Form& form);
  void save(Frame& frame);

  TextField title_;
  TextField caption_;
  TextField width_;
  TextField path_field_;
  std::string path_ = "figure.png";
  bool is_format_chosen_ = false;
  std::string suggested_ = "figure";  // the name stays in step with the subject until it is changed
  std::string path_to_replace_;       // the user has been told that it exists
  bool keeps_answers_apart_ = true;
  bool saves_next_ = false;           // a file dialog has answered
  std::optional<Language> language_;  // unset: the window's
  Preview preview_;
  KeyedJob<PreviewInputs> previewing_;
};

}  // namespace permlens
