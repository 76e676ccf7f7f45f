#pragma once

#include "app/shell/family_bar.hpp"
#include "app/shell/mask_tools.hpp"
#include "app/shell/model_offer.hpp"

namespace permlens {

/// Controls that need more than an edit: files, the clipboard, time or jobs. A view asks for one by
/// name, in its `controls` or as a place on its canvas.
class Panels {
 public:
  MaskTools mask_tools;

  /// One that stands in a row of controls takes its room off the right of `place`.
  void draw(Frame& frame, const std::string& name, Box& place);

 private:
  FamilyBar family_bar_;
  ModelOffer decoder_offer_{Objective::next_token};
  ModelOffer bert_offer_{Objective::masked};
};

}  // namespace permlens
