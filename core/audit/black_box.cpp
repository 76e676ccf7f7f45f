#include "core/audit/black_box.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <numeric>
#include <random>

#include "core/base/error.hpp"
#include "core/base/strings.hpp"

namespace permlens {
namespace {

/// Logits this low rule a word out. They say nothing of how large a row's numbers are.
constexpr float ruled_out = -9e3F;

/// A model's arrays are often cast to a wider type than it computes in, so the digits that are in
/// use tell the precision, and not the type.
template <typename Number>
double rounding_of(std::span<const Number> values) {
  constexpr double finest = sizeof(Number) == sizeof(float) ? float32_rounding : float64_rounding;
  constexpr std::uint64_t fraction = (std::uint64_t{1} << 52U) - 1;
  std::uint64_t used = 0;
  bool are_whole = true;
  for (const double value : values) {
    if (value <= ruled_out) continue;
    used |= std::bit_cast<std::uint64_t>(value) & fraction;
    are_whole = are_whole && value == std::trunc(value);
    if ((used & static_cast<std::uint64_t>(finest / float64_rounding)) != 0) return finest;
  }
  // Counts have few digits without having lost any.
  if (are_whole) return float32_rounding;
  const double last_digit = std::ldexp(float64_rounding, std::countr_zero(used));
  for (const double rounding : {bfloat16_rounding, float16_rounding, float32_rounding}) {
    if (last_digit >= rounding) return rounding;
  }
  return float64_rounding;
}

[[noreturn]] void fail_on_nan(int row) {
  fail(
      "Output row {row} holds NaN, which hides what it depends on. A mask’s row that hides "
      "everything can cause that.",
      {{"row", row}});
}

template <typename Number>
std::vector<double> row_scales(std::span<const Number> values, int rows) {
  const std::size_t width = values.size() / rows;
  std::vector<double> scales;
  for (int row = 0; row < rows; ++row) {
    const Number* numbers = &values[row * width];
    Number largest = 0;
    int broken = 0;
#pragma omp simd reduction(max : largest) reduction(| : broken)
    for (std::size_t index = 0; index < width; ++index) {
      const Number value = numbers[index];
      largest = std::max(largest, value > ruled_out && value < INFINITY ? std::abs(value) : 0);
      broken |= std::isnan(value) ? 1 : 0;
    }
    if (broken != 0) fail_on_nan(row);
    scales.push_back(largest);
  }
  // A row whose sums happen to cancel is as noisy as the others.
  std::vector<double> sorted = scales;
  std::ranges::nth_element(sorted, sorted.begin() + rows / 2);
  for (double& scale : scales) scale = std::max(scale, sorted[rows / 2]);
  return scales;
}

template <typename Number>
double move_of_row(const Number* before, const Number* after, std::size_t width, Number scale,
                   int row) {
  if (std::memcmp(before, after, width * sizeof(Number)) == 0) return 0;
  Number move = 0;
  int broken = 0;
#pragma omp simd reduction(max : move) reduction(| : broken)
  for (std::size_t index = 0; index < width; ++index) {
    const Number first = before[index];
    const Number second = after[index];
    const Number size = std::max(scale, std::max(std::abs(first), std::abs(second)));
    const Number share = size < INFINITY ? std::abs(first - second) / size : 1;
    move = std::max(move, first == second ? 0 : share);
    broken |= std::isnan(second) ? 1 : 0;
  }
  if (broken != 0) fail_on_nan(row);
  return move;
}

[[noreturn]] void fail_on_outputs() {
  fail("forward should return the same shape and type for any ids of one length.");
}

double largest_move(const Moves& moves) {
  double largest = 0;
  for (const std::vector<double>& rows : moves) largest = std::max(largest, std::ranges::max(rows));
  return largest;
}

}  // namespace

std::vector<int> with_other_ids(std::vector<int> ids, std::span<const int> positions,
                                int vocabulary_size, int seed) {
  // One shift for all could give the same ids in another order, which a pooled leak would not feel.
  std::mt19937 random(seed);
  std::vector<std::uint64_t> shifts(ids.size());
  for (std::uint64_t& shift : shifts) shift = 1 + random() % (vocabulary_size - 1);
  for (const int position : positions)
    ids[position] = static_cast<int>((ids[position] + shifts[position]) % vocabulary_size);
  return ids;
}

BlackBox::BlackBox(Forward forward, std::vector<int> ids, int vocabulary_size)
    : forward_(std::move(forward)), ids_(std::move(ids)), vocabulary_size_(vocabulary_size) {
  for (const Output& output : call(ids_)) {
    rows_ = output.rows;
    std::visit(
        [this](auto values) {
          kept_.push_back({std::vector(values.begin(), values.end()), row_scales(values, rows_),
                           rounding_of(values)});
        },
        output.values);
  }
}

std::vector<Output> BlackBox::call(const std::vector<int>& ids) {
  ++calls_;
  return forward_(ids);
}

Moves BlackBox::moves(const std::vector<int>& ids) {
  const std::vector<Output> outputs = call(ids);
  if (outputs.size() != kept_.size()) fail_on_outputs();
  Moves all;
  for (const Output& output : outputs) {
    const Kept& kept = kept_[all.size()];
    std::vector<double>& moves = all.emplace_back(rows_);
    std::visit(
        [&]<typename Number>(std::span<const Number> after) {
          const auto* before = std::get_if<std::vector<Number>>(&kept.values);
          if (before == nullptr || output.rows != rows_ || before->size() != after.size())
            fail_on_outputs();
          const std::size_t width = after.size() / rows_;
          for (int row = 0; row < rows_; ++row)
            moves[row] = move_of_row(&(*before)[row * width], &after[row * width], width,
                                     static_cast<Number>(kept.scales[row]), row);
        },
        output.values);
  }
  return all;
}

void BlackBox::calibrate(int position) {
  const Moves changed = moves(with_other_ids(ids_, {&position, 1}, vocabulary_size_, 0));
  const auto mixes = [](const std::vector<double>& rows) {
    return std::ranges::count(rows, 0.0) + 1 < count_of(rows);
  };
  first_mixing_ =
      static_cast<int>(std::find_if(changed.begin(), changed.end() - 1, mixes) - changed.begin());
  // Embeddings show how the weights were stored, and not how the model computes.
  for (const Kept& kept : std::span(kept_).subspan(first_mixing_))
    rounding_ = std::max(rounding_, kept.rounding);
  repeat();

  if (largest_move(changed) > 4 * wavering_) return;
  std::vector<int> all(ids_.size());
  std::iota(all.begin(), all.end(), 0);
  if (largest_move(moves(with_other_ids(ids_, all, vocabulary_size_, 1))) > 4 * wavering_) return;
  fail(
      "forward gives the same outputs whatever the ids are, so nothing can be tested. Build the "
      "model’s input from the ids that forward is given. If it uses dropout, set a seed inside "
      "forward.");
}

void BlackBox::repeat() {
  wavering_ = std::max(wavering_, largest_move(moves(ids_)));
  // In 16 bits, dropout would pass for rounding.
  if (wavering_ > std::min(most_roundings * rounding_, 8 * bfloat16_rounding))
    fail(
        "forward gives different outputs for the same ids. Set a seed inside forward, as with "
        "torch.manual_seed(0), and keep no cache between calls. model.eval() would hide a leak "
        "that exists only in training.");
}

double BlackBox::noise_limit() const {
  return std::max(most_roundings * rounding_, 16 * wavering_);
}

}  // namespace permlens
