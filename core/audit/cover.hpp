#pragma once

#include <optional>
#include <vector>

#include "core/plm/visibility.hpp"

namespace permlens {

/// Plans the tests of an audit. A test changes some tokens, and watches every row to which all of
/// them are forbidden. So it covers a rectangle of the forbidden pairs, and a plan is a cover by
/// rectangles. It needs to know no family.
///
/// Most faults are off by one, so pairs that border on an allowed token come first. Among those,
/// rows at round positions lead, because that is where code cuts a text into chunks.
class Cover {
 public:
  /// Both are [row, token]. `wanted` is the part of `forbidden` that the tests are to cover.
  Cover(Visibility forbidden, const Visibility& wanted);

  /// The tokens that the next test changes, or nothing once all pairs are covered.
  [[nodiscard]] std::optional<Bits> next_test() const;
  /// Notes a test, which may be another plan's. Returns the rows that it watches.
  std::vector<int> note_test(BitsView tokens);

  [[nodiscard]] Visibility untested() const;

 private:
  Visibility forbidden_;
  Visibility borders_;          // the tokens that stand beside an allowed one
  std::vector<Bits> untested_;  // by row
  std::vector<int> open_rows_;  // These still have an untested pair. The roundest comes first.
};

}  // namespace permlens
