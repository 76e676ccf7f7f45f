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
  [[nodiscard]] static Tools modes(Frame& frame);
  /// `width` is what the modes leave of their row.
  [[nodiscard]] Tools beside_modes(Frame& frame, float width);

 private:
  FamilyBar family_bar_;
  ModelOffer decoder_offer_{Objective::next_token};
  ModelOffer bert_offer_{Objective::masked};
};

/// In the room of a panel whose study has not ended.
void draw_study_progress(Frame& frame, const Box& room);

}  // namespace permlens
