#pragma once

#include "core/panels/view.hpp"
#include "core/train/recipe.hpp"

namespace permlens {

/// The value of `setting::corpus` for the user's own text.
inline constexpr const char* own_corpus = "own";
/// A trained model's name holds the text, and has to fit a file's limit for any text.
inline constexpr std::size_t max_kept_corpus_bytes = max_setting_bytes - 6 * 1024;

namespace setting {

/// A grammar's name, or `own_corpus`. While it is empty, the document's sentence decides.
inline const Setting<std::string> corpus({.key = "corpus"});
inline const Setting<std::string> corpus_text({.key = "corpus_text", .is_typed = true});
inline const Setting<int> racer_layers(
    {.key = "racer_layers",
     .option = "--layers",
     .placeholder = "N",
     .help = tr("The layers of each model to train (default: 2), or the depth to which a mask’s "
                "leaks count"),
     .lowest = 1,
     .highest = train::most_layers,
     .label = tr("Layers"),
     .hint = tr("An answer needs two layers to come back through a neighbour"),
     .stepper_label =
         [](int count) { return tr_plural("{count} layer", "{count} layers", count); }},
    2);
/// The race runs up to this step. So Start and Pause only change a number, and a document that is
/// opened again gets the same race.
inline const Setting<int> race_steps({.key = "race_steps",
                                      .option = "--steps",
                                      .placeholder = "N",
                                      .help = tr("How many steps to train (default: 600)"),
                                      .highest = train::most_steps});
/// A fourth racer's, as `OwnMask::text` writes it.
inline const Setting<std::string> racer_mask({.key = "racer_mask"});

// These say which sentence is tried, which of its words is swapped, and for which other word.
inline const Setting<int> tried_sentence({.key = "tried_sentence"});
inline const Setting<std::optional<int>> tried_word({.key = "tried_word"});
inline const Setting<int> tried_swap({.key = "tried_swap"});

}  // namespace setting

/// Tiny XLNets that race under different masks.
const View& train_view();

/// The value of `setting::corpus` that is in effect.
std::string corpus_name(const Document& document);
/// Both start the race afresh. The second throws if the text does not suit training.
Edit use_corpus(std::string name);
Edit use_own_corpus(std::string text);
/// Adds a racer with the mask that Check shows.
Edit join_race();

}  // namespace permlens
