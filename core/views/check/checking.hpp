#pragma once

#include "core/check/subject.hpp"
#include "core/document/edits.hpp"
#include "core/document/snapshot.hpp"

// Which mask Check judges, and the edits that change it. XLNet's square masks live in the plan, so
// that the model runs with them. All others live in `Document::checked`.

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

}  // namespace setting

const Family& checked_family(const Document& document);
/// Whether the mask came from the user, and is no example that follows the sentence.
bool checks_own_mask(const Document& document);
/// Throws if the options do not fit.
Subject checked_subject(const Snapshot& snapshot, Door door = Door::window);

/// Whether the model could run with it, given a text of its length.
bool is_for_plan(const CheckedMask& mask);

namespace edit {

/// Into the plan if it is for the plan and fits the sentence, unless its family `is_in_doubt`.
Edit check(CheckedMask mask, bool is_in_doubt = false);
/// A user's own mask stays, and is read as that family's.
Edit check_family(const Family& family);
/// An empty value takes the option away.
Edit check_option(std::string key, std::string_view value);
/// The current family's.
Edit check_example(bool shows_mistake);
Edit flip_cell(Cell cell);
/// An example becomes the user's own mask.
Edit change_reads(std::function<Reads(Reads)> change);

}  // namespace edit
}  // namespace permlens
