#pragma once

#include "core/views/compare/schemes.hpp"
#include "core/views/view.hpp"

namespace permlens {

namespace setting {

/// Empty leaves the choice to `compared_targets`.
inline const Setting<std::vector<int>> compared_targets({.key = "compared_targets",
                                                         .option = "--targets",
                                                         .placeholder = "4,2",
                                                         .help = tr("The targets of every scheme"),
                                                         .counts = Counts::positions,
                                                         .follows_sentence = true});
inline const Setting<bool> compares_attention(
    {.key = "compares_attention",
     .choices = {{tr("Masks")},
                 {tr("Real attention"), tr("Each scheme’s own model, on the same sentence")}}});
inline const Setting<std::string> compared_decoder(
    {.key = "compared_decoder",
     .option = "--gpt2",
     .placeholder = "MODEL",
     .help = tr("Show real attention, with this decoder")});
inline const Setting<std::string> compared_bert(
    {.key = "compared_bert",
     .option = "--bert",
     .placeholder = "MODEL",
     .help = tr("Show real attention, with this BERT")});

}  // namespace setting

/// GPT's, BERT's and XLNet's ways to train on one sentence, side by side.
const View& compare_view();

struct CompareData {
  Tokens words;  // see `whole_text`
  std::vector<int> targets;
  std::vector<Scheme> schemes;
  /// XLNet's probability of the last target, with the other targets in view and without.
  std::optional<std::array<float, 2>> chances;

  [[nodiscard]] const Scheme& scheme(Scheme::Kind kind) const {
    return schemes[static_cast<int>(kind)];
  }
};

/// The choice of targets, and what their dependency is worth to the model.
void draw_compared_targets(Canvas& canvas, Box row, const ResultOf<CompareData>& result);
/// A card for each scheme, and their legend.
void draw_scheme_cards(Canvas& canvas, Box room, const ResultOf<CompareData>& result);

}  // namespace permlens
