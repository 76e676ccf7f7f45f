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

/// At least `fewest` measurements, and more for as long as they fit in two seconds. Sorted.
std::vector<double> measure_repeatedly(int fewest, const std::function<double()>& measure);

}  // namespace permlens
