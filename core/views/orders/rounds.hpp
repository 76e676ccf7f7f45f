#pragma once

#include "core/document/blanks.hpp"
#include "core/panels/result.hpp"

// What it costs to predict in fewer rounds than there are tokens.
namespace permlens {

/// log p of the order's row, with its targets divided into so many rounds.
using RoundsCurve = std::map<int, double>;
/// Its answer is a `RoundsCurve`. A long text gets only some numbers of rounds.
Study rounds_study(const Snapshot& snapshot);

/// One way to fill all blanks.
struct Schedule {
  enum class Kind { left_to_right, surest_first, at_once };
  Written written;
  /// It is of the written tokens, each with those to its left in view, so all ways have one judge.
  double log_prob = 0;
};
template <>
inline constexpr std::array<std::string_view, 3> names_of<Schedule::Kind>{
    "left-to-right", "surest-first", "at-once"};
using Schedules = std::vector<Schedule>;  // They go by kind.
/// Its answer is `Schedules`.
Study schedules_study(const Snapshot& snapshot);

}  // namespace permlens
