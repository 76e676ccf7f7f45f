#pragma once

#include "app/shell/family_bar.hpp"
#include "app/shell/mask_tools.hpp"
#include "app/shell/model_offer.hpp"

namespace permlens {

/// What the window adds to a view's own controls. These need more than an edit: files, the
/// clipboard, time or jobs.
class ViewTools {
 public:
  MaskTools mask_tools;

  [[nodiscard]] Tools beside_tabs(Frame& frame);
  [[nodiscard]] Tools beside_modes(Frame& frame);
  /// These get a row of that `width` to themselves.
  [[nodiscard]] Tools own_row(Frame& frame, float width);

 private:
  FamilyBar family_bar_;
  ModelOffer decoder_offer_{Objective::next_token};
  ModelOffer bert_offer_{Objective::masked};
};

/// In the room of a panel whose study has not ended.
void draw_study_progress(Frame& frame, const Box& room);

}  // namespace permlens
