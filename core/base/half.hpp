#pragma once

#include <bit>
#include <cstdint>

namespace permlens {

inline float float_from_half(std::uint16_t bits) {
  const std::uint32_t sign = (bits & 0x8000U) << 16U;
  const std::uint32_t magnitude = (bits & 0x7FFFU) << 13U;
  if ((bits & 0x7C00U) == 0x7C00U) return std::bit_cast<float>(sign | 0x7F800000U | magnitude);
  // The product moves the exponent from bias 15 to bias 127, subnormals included.
  return std::bit_cast<float>(sign | magnitude) * 0x1p112F;
}

inline float float_from_bfloat(std::uint16_t bits) {
  return std::bit_cast<float>(std::uint32_t{bits} << 16U);
}

// These two cut off what does not fit, so they serve only for values that do.
inline std::uint16_t half_from_float(float value) {
  const auto bits = std::bit_cast<std::uint32_t>(value * 0x1p-112F);
  return static_cast<std::uint16_t>(((bits >> 16U) & 0x8000U) | ((bits >> 13U) & 0x7FFFU));
}

inline std::uint16_t bfloat_from_float(float value) {
  return static_cast<std::uint16_t>(std::bit_cast<std::uint32_t>(value) >> 16U);
}

}  // namespace permlens
