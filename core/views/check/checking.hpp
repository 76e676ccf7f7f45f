#pragma once

#include "core/check/report.hpp"
#include "core/document/edits.hpp"
#include "core/document/snapshot.hpp"

// Which mask Check judges, and the edits that change it. A mask that the model can run with is the
// plan's, and any other is `Document::checked`. `checked_mask` and `edit::check` hide the
// difference.

namespace permlens {

namespace setting {

inline const Setting<std::vector<int>> replaced_positions(
    {.key = "replaced",
     .option = "--replaced",
     .placeholder = "2,5",
     .help = tr("Positions whose input is <mask>"),
     .counts = Counts::positions,
     .follows_sentence = true});
/// The token whose way is drawn, in a mask that is not for the sentence. It counts from 1.
inline const Setting<int> traced({.key = "traced", .follows_sentence = true});
/// The cell of a long mask whose neighbourhood is shown. It counts row by row from 1, and 0 stands
/// for the first fault.
inline const Setting<int> shown_cell({.key = "shown_cell", .follows_sentence = true});

}  // namespace setting

CheckedMask checked_mask(const Document& document);
/// The same, but no longer tied to the model or the sentence, so that it can take other options.
CheckedMask detached_mask(const Document& document);
const Family& checked_family(const Document& document);
/// Whether the mask came from the user, and is no example that follows the sentence.
bool checks_own_mask(const Document& document);

/// The masks that the model runs with.
Reading plan_reading(const Document& document);
// These three throw if the options do not fit.
/// The likeliest reading of the first sequence. It takes far less work than a report.
Reading checked_reading(const Document& document, Spelling spelling = Spelling::window);
/// The one that is shown, to be written out. It also throws if the verdict is unclear.
Reading settled_reading(const Document& document, Spelling spelling = Spelling::window);
/// The report is that of the worst sequence.
Report checked_report(const Document& document);

/// Its one reading, if the model could run with that on a text of its length.
std::optional<Reading> reading_for_model(const CheckedMask& mask);

namespace edit {

/// It goes into the plan if the model can run with it on the document's sentence.
Edit check(CheckedMask mask);
/// A user's own mask stays, and is read as that family's.
Edit check_family(const Family& family);
Edit check_options(CheckOptions options);
Edit remove_check_option(std::string key);
/// Switches a rule on or off. A family that does not take it gives way to the causal one.
Edit toggle_rule(std::string key);
/// Makes the mask on show the expected one, or ends the comparison.
Edit toggle_expected();
/// Shows an example of the current family.
Edit check_example(bool shows_mistake);
/// Changes each head of one sequence, or of all. An example becomes the user's own mask.
Edit change_masks(std::optional<int> sequence,
                  std::function<StreamMasks(const StreamMasks&)> change);
/// Takes 1 for the opposite, or else swaps hidden and visible.
Edit invert_masks();

}  // namespace edit
}  // namespace permlens
