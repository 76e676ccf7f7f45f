#include "core/paste/mask_values.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "core/base/error.hpp"
#include "core/base/strings.hpp"

namespace permlens {
namespace {

/// A score this far below its row's highest gets the weight 0. BERT's −10000 is the mildest
/// constant in use.
constexpr float hiding_gap = 1000;

struct ValueAt {
  float value = 0;
  int row = 0;
  int column = 0;
};

Message value_sentence(const ValueAt& at) {
  return tr("The mask has {value} at row {row}, column {column}.",
            {{"value", std::isnan(at.value) ? "NaN" : fmt::format("{}", at.value)},
             {"row", at.row + 1},
             {"column", at.column + 1}});
}

[[noreturn]] void fail_on_mask_value(const ValueAt& at) {
  fail_with(sentences(
      {value_sentence(at),
       std::isnan(at.value)
           ? tr("Multiplying 0 by -inf gives that.")
           : tr("A mask holds only 0 and 1, or hides with -inf or a number below -1000. Attention "
                "weights add up to 1 in each row.")}));
}

/// Refuses a row such as 1,1,2,2,2,0, which gives each token the number of its document.
void refuse_document_numbers(std::span<const float> row) {
  std::vector<int> lengths;
  std::vector<float> numbers;
  for (const float value : row) {
    if (value != std::floor(value) || value > static_cast<float>(row.size())) return;
    if (numbers.empty() || value != numbers.back()) {
      numbers.push_back(value);
      lengths.push_back(0);
    }
    ++lengths.back();
  }
  if (numbers.size() > 1 && numbers.back() == 0) {
    numbers.pop_back();
    lengths.pop_back();
  }
  if (numbers.size() < 2 || numbers.back() < 2 || !std::ranges::is_sorted(numbers)) return;
  fail(
      "These look like document numbers, and not a mask. Give the mask that the model builds from "
      "them, with --documents {lengths}.",
      {{"lengths", fmt::format("{}", fmt::join(lengths, ","))}});
}

/// Turns rows of numbers into rows of bits. The notation is known only after the last row, so each
/// row is read as its own numbers suggest.
class ValueReader {
 public:
  explicit ValueReader(int columns) : is_set_(columns) {}

  /// Returns whether the row was read as additive. If not, the bits are set where it is not 0.
  bool read(std::span<const float> values, int row, BitsSpan bits) {
    // This loop has no branch, so that it is vectorised. Most rows need nothing else.
    int odd = 0;
    int negative = 0;
    int broken = 0;
    std::uint8_t* is_set = is_set_.data();
    for (const float value : values) {
      *is_set++ = value != 0 ? 1 : 0;
      odd |= static_cast<int>(value != 0) & static_cast<int>(value != 1);
      negative |= static_cast<int>(value < 0);
      broken |= static_cast<int>(!(value < INFINITY));
    }
    if (broken != 0)
      fail_on_mask_value(*find(values, row, [](float x) { return !(x < INFINITY); }));
    if (negative != 0) {
      read_additive(values, row);
    } else if (odd != 0) {
      note_odd_values(values, row);
    }
    pack_bits(is_set_, bits);
    if (odd == 0 && count_bits(bits) > 1) sums_to_one_ = false;
    return negative != 0;
  }

  /// Throws if the rows fit no notation.
  void conclude(MaskValues& result) const {
    if (negative_) {
      // Two values, of which neither hides, are more likely a convention than biases.
      if (!hides_ && kinds_.size() < 3) fail_on_mask_value(*negative_);
      result.notation = Notation::additive;
      result.hides_by_constant = hides_by_constant_;
      if (has_sunken_scores_)
        result.note =
            tr("These are scores, and some lie below the constant that should hide. That "
               "constant is too small.");
    } else if (odd_ && sums_to_one_) {
      result.notation = Notation::weights;
    } else if (odd_) {
      // One such value is a scale or a sum of masks. Several are ids.
      if (other_odd_) fail_on_mask_value(*other_odd_);
      result.odd_value = value_sentence(*odd_);
    }
  }

 private:
  template <typename Test>
  static std::optional<ValueAt> find(std::span<const float> values, int row, const Test& test) {
    const auto found = std::ranges::find_if(values, test);
    if (found == values.end()) return std::nullopt;
    return ValueAt{*found, row, static_cast<int>(found - values.begin())};
  }

  void note_odd_values(std::span<const float> values, int row) {
    if (!odd_) odd_ = find(values, row, [](float x) { return x != 0 && x != 1; });
    if (!other_odd_ && odd_)
      other_odd_ = find(values, row, [&](float x) { return x != 0 && x != 1 && x != odd_->value; });
    double sum = 0;
    for (const float value : values) sum += value;
    // Printed weights are rounded.
    sums_to_one_ = sums_to_one_ && std::abs(sum - 1) < 0.06;
  }

  void read_additive(std::span<const float> values, int row) {
    if (!negative_) negative_ = find(values, row, [](float x) { return x < 0; });
    for (auto value = values.begin(); !hides_ && kinds_.size() < 3 && value != values.end();
         ++value)
      kinds_.insert(*value);
    const float highest = highest_of(values);
    // Masks that were added to each other give multiples of their constant.
    const bool is_sunken = highest <= -hiding_gap;
    // Twice the least float is −∞, but beside any milder constant, −∞ hides by itself.
    const bool may_overflow = highest <= -1e38F || highest == -65504;
    const bool is_empty = is_sunken && std::ranges::all_of(values, [=](float value) {
                            return std::isinf(value)
                                       ? may_overflow
                                       : std::abs(std::remainder(value / highest, 1.0F)) < 0.01F;
                          });
    has_sunken_scores_ =
        has_sunken_scores_ || (is_sunken && !is_empty &&
                               std::ranges::none_of(values, [](float x) { return std::isinf(x); }));
    const float limit =
        is_empty ? highest : std::min(highest - hiding_gap, std::nextafter(highest, -INFINITY));
    int hides = 0;
    int by_constant = 0;
    std::uint8_t* is_set = is_set_.data();
    for (const float value : values) {
      *is_set++ = value > limit ? 1 : 0;
      hides |= static_cast<int>(value <= limit);
      by_constant |= static_cast<int>(value <= limit) & static_cast<int>(value > -INFINITY);
    }
    hides_ = hides_ || hides != 0;
    hides_by_constant_ = hides_by_constant_ || by_constant != 0;
  }

  /// Sixteen running maxima do not wait for each other, as one would.
  static float highest_of(std::span<const float> values) {
    std::array<float, 16> lanes{};
    lanes.fill(values[0]);
    std::size_t index = 0;
    for (; index + lanes.size() <= values.size(); index += lanes.size()) {
      for (std::size_t lane = 0; lane < lanes.size(); ++lane)
        lanes[lane] = std::max(lanes[lane], values[index + lane]);
    }
    for (; index < values.size(); ++index) lanes[0] = std::max(lanes[0], values[index]);
    return std::ranges::max(lanes);
  }

  std::vector<std::uint8_t> is_set_;
  std::optional<ValueAt> negative_;
  std::optional<ValueAt> odd_;  // the first number above 0 that is not 1
  std::optional<ValueAt> other_odd_;
  std::set<float> kinds_;  // the first few values of additive rows
  bool sums_to_one_ = true;
  bool hides_ = false;
  bool hides_by_constant_ = false;
  bool has_sunken_scores_ = false;
};

void read_block(const NumberTable& table, const RowBlock& block, std::span<float> values) {
  if (table.read_rows) return table.read_rows(block, values);
  auto value = values.begin();
  for (long long start = block.first; value != values.end(); start += block.row_step) {
    for (int column = 0; column < block.columns; ++column)
      *value++ = table.values[start + column * block.column_step];
  }
}

}  // namespace

MaskValues read_mask_values(const NumberTable& table, const BatchAxes& axes) {
  MaskValues result{.notation = table.has_marks ? Notation::marks : Notation::numbers};
  ValueReader reader(axes.columns);
  std::vector<std::vector<bool>> is_additive(axes.masks(), std::vector<bool>(axes.rows));
  constexpr int block_rows = 256;
  std::vector<float> block;
  for (int mask = 0; mask < axes.masks(); ++mask) {
    Visibility cells = Visibility::by_rows(axes.rows, axes.columns, [&](int row, BitsSpan bits) {
      if (row % block_rows == 0) {
        block.resize(1ULL * std::min(block_rows, axes.rows - row) * axes.columns);
        read_block(
            table,
            {axes.index(mask, row, 0), axes.index(0, 1, 0), axes.index(0, 0, 1), axes.columns},
            block);
      }
      const auto values =
          std::span(block).subspan(1ULL * (row % block_rows) * axes.columns, axes.columns);
      if (mask == 0 && row == 0 && axes.may_be_padding && axes.rows < axes.columns)
        refuse_document_numbers(values);
      is_additive[mask][row] = reader.read(values, row, bits);
    });
    // Heads mostly repeat one mask, and then share its memory.
    result.masks.push_back(mask > 0 && cells == result.masks.back() ? result.masks.back() : cells);
  }
  reader.conclude(result);
  // In an additive mask, a row without a negative number hides nothing.
  for (int mask = 0; mask < axes.masks() && result.notation == Notation::additive; ++mask) {
    Visibility cells = result.masks[mask].edited([&](int row, BitsSpan bits) {
      if (!is_additive[mask][row]) set_bits(bits, 0, axes.columns);
    });
    result.masks[mask] =
        mask > 0 && cells == result.masks[mask - 1] ? result.masks[mask - 1] : cells;
  }
  return result;
}

}  // namespace permlens
