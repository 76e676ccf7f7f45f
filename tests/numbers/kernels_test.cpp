#include "core/kernels/kernels.hpp"

#include <chrono>
#include <random>

#include "core/base/half.hpp"
#include "core/kernels/thread_pool.hpp"
#include "tests/support/support.hpp"

TEST_CASE("a product agrees with plain loops, and no tile or precision changes a bit of it") {
  const auto [inputs, outputs] =
      GENERATE(table<int, int>({{1, 1}, {7, 33}, {64, 48}, {385, 80}, {800, 100}}));
  const Precision precision = GENERATE(Precision::single, Precision::half, Precision::brain);
  std::mt19937 random(inputs);
  std::normal_distribution<float> normal;
  const auto weight = [&] {
    const float value =
        normal(random) * (random() % 4 == 0 ? 1e-6F : 1);  // some are subnormal halves
    if (precision == Precision::half) return float_from_half(half_from_float(value));
    return precision == Precision::brain ? float_from_bfloat(bfloat_from_float(value)) : value;
  };
  std::vector<float> values(static_cast<std::size_t>(inputs) * outputs);
  std::vector<float> bias(padded(outputs));
  std::ranges::generate(values, weight);
  std::ranges::generate(bias, weight);
  const PackedMatrix wide(values, inputs, outputs, PackedMatrix::Layout::outputs_by_inputs);
  PackedMatrix narrow(values, inputs, outputs, PackedMatrix::Layout::outputs_by_inputs);
  narrow.narrow_if_exact();
  if (inputs > 1) CHECK(narrow.precision() == precision);
  std::vector<float> last(inputs);
  narrow.get_output(outputs - 1, last.data());
  CHECK(last == std::vector(values.end() - inputs, values.end()));

  constexpr int rows = 17;
  Matrix input;
  Matrix together;
  Matrix alone;
  input.reshape(rows, inputs);
  for (int row = 0; row < rows; ++row)
    std::generate_n(input[row], inputs, [&] { return normal(random); });
  multiply(input.rows(), narrow, 0, narrow.panel_count(), bias.data(),
           together.reshape(rows, outputs));
  double worst = 0;
  int unequal = 0;
  for (int row = 0; row < rows; ++row) {
    for (int output = 0; output < outputs; ++output) {
      multiply(input.rows().slice(row, 1), wide, output / panel_width, 1, bias.data(),
               alone.reshape(1, panel_width));
      unequal += together[row][output] != alone[0][output % panel_width] ? 1 : 0;
      double sum = bias[output];
      for (int index = 0; index < inputs; ++index)
        sum += double{input[row][index]} * values[output * inputs + index];
      worst = std::max(worst, std::abs(sum - together[row][output]));
    }
  }
  CHECK(unequal == 0);
  CHECK(worst < 2e-4);
}

TEST_CASE("a thread that falls asleep just as its work arrives is woken") {
  // The pool's threads spin for 100 microseconds before they sleep, so these tasks end around then.
  ThreadPool pool(2);
  std::atomic<int> done = 0;
  for (int round = 0; round < 4000; ++round) {
    pool.run(2, [&](int task) {
      const auto end = std::chrono::steady_clock::now() +
                       std::chrono::microseconds(10 + task * (95 + round % 20));
      while (std::chrono::steady_clock::now() < end) continue;
      ++done;
    });
  }
  CHECK(done == 8000);
}
