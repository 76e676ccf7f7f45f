#pragma once

#include <cstddef>
#include <span>

namespace permlens {

/// The floats come first. A boolean is stored as `u8`.
enum class NumberType { f32, f16, bf16, f64, i8, i16, i32, i64, u8, u16, u32, u64, other };
inline bool is_float(NumberType type) { return type <= NumberType::f64; }
int byte_size(NumberType type);

/// Converts as many little-endian numbers as `values` holds. They lie `stride` numbers apart.
void convert_numbers(NumberType type, const char* bytes, std::size_t stride,
                     std::span<float> values);

}  // namespace permlens
