#include "core/checkpoint/stored_numbers.hpp"

#include <algorithm>
#include <array>
#include <cfloat>
#include <cmath>
#include <cstdint>
#include <cstring>

#include "core/base/half.hpp"

namespace permlens {
namespace {

template <typename Stored>
float plain_float(Stored number) {
  return static_cast<float>(number);
}

/// The least double stays finite, since a mask that hides with it is not one that hides with −∞.
float float_from_double(double number) {
  return static_cast<float>(std::isinf(number) ? number : std::max<double>(number, -FLT_MAX));
}

template <typename Stored, float (*Convert)(Stored) = plain_float<Stored>>
void convert_each(const char* bytes, std::size_t stride, std::span<float> values) {
  const auto with_stride = [&](std::size_t step) {
    for (std::size_t index = 0; index < values.size(); ++index) {
      Stored number{};
      std::memcpy(&number, bytes + index * step * sizeof(Stored), sizeof(Stored));
      values[index] = Convert(number);
    }
  };
  // The compiler vectorises the loop only where it knows the stride.
  stride == 1 ? with_stride(1) : with_stride(stride);
}

}  // namespace

int byte_size(NumberType type) {
  constexpr std::array sizes{4, 2, 2, 8, 1, 2, 4, 8, 1, 2, 4, 8};
  return sizes.at(static_cast<std::size_t>(type));
}

void convert_numbers(NumberType type, const char* bytes, std::size_t stride,
                     std::span<float> values) {
  constexpr std::array converters{convert_each<float>,
                                  convert_each<std::uint16_t, float_from_half>,
                                  convert_each<std::uint16_t, float_from_bfloat>,
                                  convert_each<double, float_from_double>,
                                  convert_each<std::int8_t>,
                                  convert_each<std::int16_t>,
                                  convert_each<std::int32_t>,
                                  convert_each<std::int64_t>,
                                  convert_each<std::uint8_t>,
                                  convert_each<std::uint16_t>,
                                  convert_each<std::uint32_t>,
                                  convert_each<std::uint64_t>};
  converters.at(static_cast<std::size_t>(type))(bytes, stride, values);
}

}  // namespace permlens
