#pragma once

#include <cstddef>

namespace permlens {

inline constexpr int max_tokens = 1024;
/// The most rows or columns of a mask that is only checked, with no model to run.
inline constexpr int max_mask_side = 32768;
inline constexpr std::size_t megabyte = std::size_t{1} << 20;
inline constexpr std::size_t max_text_bytes = megabyte / 16;
inline constexpr std::size_t max_setting_bytes = megabyte / 4;  // any text in an option or a file
inline constexpr std::size_t max_mask_bytes = 64 * megabyte;
inline constexpr std::size_t max_json_bytes = 64 * megabyte;
inline constexpr int max_json_values = 1000000;  // each takes up to 100 bytes once parsed
inline constexpr int max_nesting = 32;
inline constexpr int max_image_side = 16384;
inline constexpr int undo_depth = 200;
/// Seconds until something is due that never is.
inline constexpr double never_due = 1e9;

}  // namespace permlens
