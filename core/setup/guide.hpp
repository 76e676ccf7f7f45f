#pragma once

#include "core/setup/fields.hpp"
#include "core/setup/lecture.hpp"

namespace permlens {

/// The homework's exercises that can be worked on screen.
enum class Practice { fill_in, recover, find_leak, partial, distances, streams, ties };
template <>
inline constexpr std::array<std::string_view, 7> names_of<Practice>{
    "fill-in", "recover", "find-leak", "partial", "distances", "streams", "ties"};

/// What makes a step of a bundled lesson respond. docs/architecture.md lists its keys.
struct Guide {
  /// The beginnings of the ids of the controls that the step needs. The others are hidden.
  std::vector<std::string> controls;
  /// The ids of the controls to point at. The last one that is on screen gets the ring.
  std::vector<std::string> points_at;
  /// It replaces the task while that is done. Its "{names}" stand for live numbers.
  AuthorsText answer;
  std::optional<Practice> practice;

  /// Each says whether a part of the task is done, given the state and the step's own document.
  std::vector<std::function<bool(const Snapshot& now, const Document& start)>> goals;

  [[nodiscard]] bool is_done(const Snapshot& now, const Document& start) const {
    return !goals.empty() &&
           std::ranges::all_of(goals, [&](const auto& goal) { return goal(now, start); });
  }
  [[nodiscard]] bool needs(std::string_view control) const {
    return std::ranges::any_of(
        controls, [&](const std::string& start) { return control.starts_with(start); });
  }
};

/// All but the answer, which is an author's text like the others.
Guide read_guide(const Fields& fields);

}  // namespace permlens
