#include "core/kernels/kernels.hpp"
#include "core/kernels/targets.hpp"

// Bare loops that share nothing with the product, to show how near it comes to the machine.

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/kernels/limits.cpp"
// clang-format off
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace permlens::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::ScalableTag<float>;
constexpr Tag tag;
constexpr int lanes = static_cast<int>(hn::MaxLanes(tag));

double multiply_and_add(int turns, float& seed) {
  constexpr int chains = 12;  // enough to hide the latency of four units
  hn::Vec<Tag> sums[chains];  // NOLINT(*-avoid-c-arrays): std::array drops the vector attributes
  for (int chain = 0; chain < chains; ++chain)
    sums[chain] = hn::Set(tag, seed + static_cast<float>(chain));
  const auto factor = hn::Set(tag, seed);
  for (int turn = 0; turn < turns; ++turn) {
#pragma GCC unroll 12
    for (auto& sum : sums) sum = hn::MulAdd(sum, factor, factor);
  }
  for (const auto& sum : sums) seed += hn::GetLane(hn::SumOfLanes(tag, sum));
  return 2.0 * lanes * chains * turns;
}

float add_up(std::span<const float> values) {
  constexpr std::size_t streams = 4;  // one alone does not keep the memory busy
  const std::size_t part = values.size() / streams;
  auto sum = hn::Zero(tag);
  for (std::size_t index = 0; index + lanes <= part; index += lanes) {
    const float* first = &values[index];
    sum = hn::Add(
        sum, hn::Add(hn::Add(hn::LoadU(tag, first), hn::LoadU(tag, first + part)),
                     hn::Add(hn::LoadU(tag, first + 2 * part), hn::LoadU(tag, first + 3 * part))));
  }
  return hn::GetLane(hn::SumOfLanes(tag, sum));
}

}  // namespace
}  // namespace permlens::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace permlens {

HWY_EXPORT(multiply_and_add);
HWY_EXPORT(add_up);

double bare_arithmetic(int turns) {
  float seed = 0.5F;
  return HWY_DYNAMIC_DISPATCH(multiply_and_add)(turns, seed);
}

float bare_reading(std::span<const float> values) { return HWY_DYNAMIC_DISPATCH(add_up)(values); }

}  // namespace permlens
#endif
