#pragma once

#include <functional>
#include <random>

#include "core/document/document.hpp"

namespace permlens {

/// Times what the engine does for each change of the document. Times are in milliseconds.
class PassTimer {
 public:
  /// It makes a first pass, which builds the position tables.
  PassTimer(LanguageModel model, int size);

  /// The median, on new tokens each time.
  double usual_full_pass();
  /// The mean over swapping each two neighbouring steps in turn. Every order is new.
  double usual_drag_step();

 private:
  double full_pass();
  double pass();

  LanguageModel model_;
  int size_;
  std::mt19937_64 random_{1};
  Document document_;
  std::shared_ptr<const Trace> trace_;
};

/// What a person feels. A pointer carries the first chip towards the end, a slot every 250 ms for
/// up to 15 slots, through the window's engine. Returns the mean milliseconds from crossing a slot
/// to having the attention figure of that order, or of a later one if the engine skipped it.
double time_to_follow(const LanguageModel& model, int size);

/// At least `fewest` measurements, and more for as long as they fit in two seconds. Sorted.
std::vector<double> measure_repeatedly(int fewest, const std::function<double()>& measure);

}  // namespace permlens
