#pragma once

#include "core/panels/view.hpp"
#include "core/views/compare/schemes.hpp"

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
     .help = tr("Show real attention, with this decoder"),
     .names_model = true});
inline const Setting<std::string> compared_bert({.key = "compared_bert",
                                                 .option = "--bert",
                                                 .placeholder = "MODEL",
                                                 .help = tr("Show real attention, with this BERT"),
                                                 .names_model = true});

inline const Setting<bool> compares_diffusion(
    {.key = "compares_diffusion",
     .option = "--diffusion",
     .help = tr("Only XLNet and diffusion, with the work that each round takes"),
     .label = tr("Diffusion"),
     .hint = tr("Only XLNet and diffusion, with the work that each round takes")});
/// Where there is no room for all schemes, the last ones are shown and not the first.
inline const Setting<bool> later_schemes({.key = "later_schemes"});

}  // namespace setting

/// GPT's, BERT's and XLNet's ways to train on one sentence, side by side.
const View& compare_view();

struct CompareData {
  Tokens words;  // They come from `whole_text`.
  std::vector<int> targets;
  std::vector<Scheme> schemes;
  /// XLNet's probability of the last target, with the other targets in view and without.
  std::optional<std::array<float, 2>> chances;

  [[nodiscard]] const Scheme& scheme(Scheme::Kind kind) const {
    return schemes[static_cast<int>(kind)];
  }
};

/// A chip for each token near the selected one, which makes it a target or context.
Controls target_chips(const Snapshot& snapshot);
/// What the targets' dependency is worth to the model.
Card dependency_card(const Canvas& canvas, const ResultOf<CompareData>& result);
/// How a real diffusion model differs from XLNet in rounds: in words, and in the states of each
/// round.
Card diffusion_note_card(const Canvas& canvas, const ResultOf<CompareData>& result);
Card round_work_card(const Canvas& canvas, const ResultOf<CompareData>& result);
const Message& scheme_title(Scheme::Kind kind);
Card scheme_card(const Canvas& canvas, const ResultOf<CompareData>& result, Scheme::Kind kind);

}  // namespace permlens
