#pragma once

#include "core/check/reading.hpp"

// What `OpenReadings` asks about one reading of a mask.

namespace permlens {

/// The most cells by which a mask is still a slip of another, and not a different mask.
inline long long few_cells(const Visibility& mask) { return std::max(1, mask.rows() / 6); }

/// How many cells part the mask from its family's. A typical mistake counts as one.
long long misfit_of(const Reading& reading);
/// Whether most rows read their own slot in a model with one stream, or most queries do not read
/// their own answer in one with two.
bool has_plausible_diagonal(const Reading& reading);
/// For a causal reading of a mask, the cells that no decoder's mask has, whatever its rules.
/// It gives none if too few rows read an earlier slot to tell.
std::optional<long long> slips_of_decoder(const Reading& reading);

/// Gives the options that answer it, the likeliest first, or nothing if it does not arise.
using ReadingQuestion = std::vector<CheckOptions> (*)(const Reading&);
/// Those that follow the family and what 1 means, in the order in which they are asked.
extern const std::array<ReadingQuestion, 5> later_questions;

}  // namespace permlens
