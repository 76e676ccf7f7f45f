#pragma once

#include "app/gui/frame.hpp"
#include "app/gui/text_field.hpp"
#include "core/plm/mask_reader.hpp"

namespace permlens {

/// Paste, edit and mend a mask.
class CheckPanel {
 public:
  void draw(Frame& frame, Box controls, Box room);

  /// Makes the mask in `bytes` the document's, and shows this view.
  void take_mask(Session& session, const std::string& bytes);
  void open_mask(Session& session, const Path& file);

 private:
  void draw_controls(Frame& frame, Box row);
  void draw_positions(Frame& frame, Box row);
  void draw_misfit(Frame& frame, Box room);
  void use(Session& session, Document document, const ReadMask& mask);

  TextField targets_;
  TextField replaced_;
  std::optional<ReadMask> misfit_;  // its size is not the sentence's
  std::string misfit_reason_;
};

}  // namespace permlens
