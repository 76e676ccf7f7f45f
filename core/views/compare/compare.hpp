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
     .help = tr("Show real attention, with this decoder"),
     .names_model = true});
inline const Setting<std::string> compared_bert({.key = "compared_bert",
                                                 .option = "--bert",
                                                 .placeholder = "MODEL",
                                                 .help = tr("Show real attention, with this BERT"),
                                                 .names_model = true});

/// Where there is room for only three schemes: the last three, and not the first.
inline const Setting<bool> later_schemes({.key = "later_schemes"});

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
Message dependency_text(const CompareData& data);
const Message& scheme_title(Scheme::Kind kind);
void draw_scheme_card(Canvas& canvas, const Box& box, const ResultOf<CompareData>& result,
                      const Scheme& scheme);
void draw_compare_legend(Canvas& canvas, const Box& box, const Snapshot& snapshot);
/// A card for each scheme that there is room for, and their legend.
void draw_scheme_cards(Canvas& canvas, Box room, const ResultOf<CompareData>& result);

}  // namespace permlens
