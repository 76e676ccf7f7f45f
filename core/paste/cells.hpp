#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "core/base/message.hpp"

namespace permlens {

/// A number, True or False.
std::optional<float> parse_value(std::string_view cell);
/// 1 for a mark such as ✓, and 0 for one such as ✗.
std::optional<float> parse_mark(std::string_view cell);

/// Either of them, remembering the last few cells: a mask has a million, but only two kinds.
class ValueParser {
 public:
  using Parse = std::optional<float> (*)(std::string_view);

  explicit ValueParser(Parse parse = parse_value) : parse_(parse) {}
  std::optional<float> operator()(std::string_view cell);

 private:
  Parse parse_;
  std::array<std::pair<std::string_view, float>, 4> recent_{};
  std::size_t oldest_ = 0;
};

/// Nested lists have rows of their own, whatever their line breaks. A grid's are the file's lines.
enum class CountedIn { rows, lines };
[[noreturn]] void fail_on_cell(std::string_view cell, CountedIn unit, long long number,
                               long long column);
/// The way out where text cannot be read.
Message npy_hint();
[[noreturn]] void fail_too_large();
[[noreturn]] void fail_on_two_shapes(int line, std::array<int, 2> first, std::array<int, 2> second);

}  // namespace permlens
