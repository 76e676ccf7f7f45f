#include "core/kernels/kernels.hpp"

#include <algorithm>
#include <cmath>

#include "core/kernels/targets.hpp"

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/kernels/kernels.cpp"
// clang-format off
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
#include <hwy/contrib/math/math-inl.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace permlens::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<float, panel_width>;
using Vector = hn::Vec<Tag>;
constexpr Tag tag;
constexpr int lanes = static_cast<int>(hn::MaxLanes(tag));
constexpr float lowest = -3e38F;

/// For x <= 0. Results that would be subnormal, and so slow, are 0.
HWY_INLINE Vector exp_of_negative(Vector x) {
  const Vector floor = hn::Set(tag, -80.0F);
  return hn::IfThenElseZero(hn::Gt(x, floor), hn::Exp(tag, hn::Max(x, floor)));
}

HWY_INLINE Vector sigmoid(Vector x) {
  const Vector one = hn::Set(tag, 1.0F);
  const Vector small = exp_of_negative(hn::Neg(hn::Abs(x)));
  return hn::Div(hn::IfThenElse(hn::Lt(x, hn::Zero(tag)), small, one), hn::Add(one, small));
}

/// The normal distribution function, by Abramowitz and Stegun 7.1.26 (error below 1.5e-7).
HWY_INLINE Vector normal_cdf(Vector x) {
  const Vector one = hn::Set(tag, 1.0F);
  const Vector z = hn::Mul(hn::Abs(x), hn::Set(tag, 0.70710678F));
  const Vector t = hn::Div(one, hn::MulAdd(z, hn::Set(tag, 0.3275911F), one));
  Vector series = hn::MulAdd(t, hn::Set(tag, 1.061405429F), hn::Set(tag, -1.453152027F));
  series = hn::MulAdd(series, t, hn::Set(tag, 1.421413741F));
  series = hn::MulAdd(series, t, hn::Set(tag, -0.284496736F));
  series = hn::MulAdd(series, t, hn::Set(tag, 0.254829592F));
  const Vector tail = hn::Mul(hn::Mul(series, hn::Mul(t, hn::Set(tag, 0.5F))),
                              exp_of_negative(hn::Neg(hn::Mul(z, z))));
  return hn::IfThenElse(hn::Lt(x, hn::Zero(tag)), tail, hn::Sub(one, tail));
}

HWY_INLINE Vector activated(Activation activation, Vector x) {
  switch (activation) {
    case Activation::gelu:
      return hn::Mul(x, normal_cdf(x));
    case Activation::gelu_tanh: {  // (1 + tanh u) / 2 = sigmoid 2u
      const Vector cubic = hn::MulAdd(hn::Mul(x, x), hn::Mul(x, hn::Set(tag, 0.044715F)), x);
      return hn::Mul(x, sigmoid(hn::Mul(cubic, hn::Set(tag, 1.5957691216F))));
    }
    case Activation::relu:
      return hn::Max(x, hn::Zero(tag));
    case Activation::silu:
      return hn::Mul(x, sigmoid(x));
    case Activation::none:
      break;
  }
  return x;
}

void activate(Activation activation, float* values, int count) {
  for (int index = 0; index < count; index += lanes) {
    hn::StoreU(activated(activation, hn::LoadU(tag, values + index)), tag, values + index);
  }
}

HWY_INLINE float total(Vector x) { return hn::GetLane(hn::SumOfLanes(tag, x)); }

/// Also makes the padding too low to count.
HWY_INLINE float largest_of(float* values, int count) {
  std::fill(values + count, values + padded(count), lowest);
  Vector largest = hn::Set(tag, lowest);
  for (int index = 0; index < count; index += lanes)
    largest = hn::Max(largest, hn::LoadU(tag, values + index));
  return hn::GetLane(hn::MaxOfLanes(tag, largest));
}

void masked_softmax(float* HWY_RESTRICT scores, const std::uint8_t* HWY_RESTRICT visible,
                    int count) {
  for (int index = 0; index < count; ++index) {
    const float score = scores[index];
    scores[index] = visible[index] != 0 ? score : lowest;
  }
  const Vector largest = hn::Set(tag, largest_of(scores, count));
  Vector sum = hn::Zero(tag);
  for (int index = 0; index < count; index += lanes) {
    const Vector weight = exp_of_negative(hn::Sub(hn::LoadU(tag, scores + index), largest));
    hn::StoreU(weight, tag, scores + index);
    sum = hn::Add(sum, weight);
  }
  const Vector scale = hn::Set(tag, 1 / total(sum));
  for (int index = 0; index < count; index += lanes)
    hn::StoreU(hn::Mul(hn::LoadU(tag, scores + index), scale), tag, scores + index);
}

float log_sum_exp(float* values, int count) {
  const float largest = largest_of(values, count);
  double sum = 0;
  constexpr int block = 512;  // short float sums keep a large vocabulary accurate
  for (int start = 0; start < count; start += block) {
    Vector part = hn::Zero(tag);
    for (int index = start; index < std::min(start + block, count); index += lanes) {
      part = hn::Add(
          part, exp_of_negative(hn::Sub(hn::LoadU(tag, values + index), hn::Set(tag, largest))));
    }
    sum += total(part);
  }
  return largest + static_cast<float>(std::log(sum));
}

void layer_norm(const float* input, const float* gain, const float* bias, float epsilon, int count,
                float* output) {
  const int whole = count - count % lanes;
  Vector sums = hn::Zero(tag);
  for (int index = 0; index < whole; index += lanes)
    sums = hn::Add(sums, hn::LoadU(tag, input + index));
  float sum = total(sums);
  for (int index = whole; index < count; ++index) sum += input[index];
  const float mean = sum / static_cast<float>(count);

  Vector squares = hn::Zero(tag);
  for (int index = 0; index < whole; index += lanes) {
    const Vector centred = hn::Sub(hn::LoadU(tag, input + index), hn::Set(tag, mean));
    squares = hn::MulAdd(centred, centred, squares);
  }
  float square_sum = total(squares);
  for (int index = whole; index < count; ++index)
    square_sum += (input[index] - mean) * (input[index] - mean);
  const float scale = 1 / std::sqrt(square_sum / static_cast<float>(count) + epsilon);
  for (int index = 0; index < count; ++index)
    output[index] = (input[index] - mean) * scale * gain[index] + bias[index];
}

const char* target_name() { return hwy::TargetName(HWY_TARGET); }

}  // namespace permlens::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace permlens {

HWY_EXPORT(activate);
HWY_EXPORT(masked_softmax);
HWY_EXPORT(log_sum_exp);
HWY_EXPORT(layer_norm);
HWY_EXPORT(target_name);

void activate(Activation activation, float* values, int count) {
  HWY_DYNAMIC_DISPATCH(activate)(activation, values, count);
}

void masked_softmax(float* scores, const std::uint8_t* visible, int count) {
  HWY_DYNAMIC_DISPATCH(masked_softmax)(scores, visible, count);
}

float log_sum_exp(float* values, int count) {
  return HWY_DYNAMIC_DISPATCH(log_sum_exp)(values, count);
}

void layer_norm(const float* input, const float* gain, const float* bias, float epsilon, int count,
                float* output) {
  HWY_DYNAMIC_DISPATCH(layer_norm)(input, gain, bias, epsilon, count, output);
}

std::string instruction_set() { return HWY_DYNAMIC_DISPATCH(target_name)(); }

void use_portable_kernels(bool portable) {
  hwy::SetSupportedTargetsForTest(portable ? HWY_STATIC_TARGET : 0);
}

}  // namespace permlens
#endif
