#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/message.hpp"

namespace permlens {

/// The size of a container, as the signed type that positions use.
template <typename Container>
int count_of(const Container& container) {
  return static_cast<int>(container.size());
}

std::string_view trimmed(std::string_view text);
std::string ascii_lowercase(std::string_view text);
std::string replaced(std::string text, std::string_view from, std::string_view to);
std::vector<std::string_view> split(std::string_view text, char separator);
std::string joined(const std::vector<std::string>& parts, std::string_view separator);

/// Valid UTF-8 of bounded length, for quoting input in a message.
std::string excerpt(std::string_view text);

/// Indices as users count them, from 1.
std::string joined_from_one(const std::vector<int>& indices, std::string_view separator = ",");

/// A fixed-point number with a true minus sign, never "−0.00".
std::string decimal(double value, int digits = 2);
std::string signed_decimal(double value, int digits = 2);
std::string percent(double probability);

/// `bytes` holds eight at most.
std::uint64_t little_endian(std::string_view bytes);

std::optional<int> parse_integer(std::string_view text);
/// The same, but it throws unless the number is in range. `option` names what it was given for.
int parse_bounded_integer(std::string_view text, int lowest, int highest, const Message& option);
/// With a decimal point in every locale. It takes exponents, "inf" and "nan".
std::optional<double> parse_decimal(std::string_view text);

struct IntegerList {
  std::vector<int> numbers;
  std::string bad_word;  // the first that is no whole number, where reading stopped
};
/// Whole numbers between commas, spaces or arrows, bracketed or not.
IntegerList scan_integers(std::string_view text);

/// The same, but it throws at a bad word. `name` is the option, key or field that holds the list.
std::vector<int> parse_integers(std::string_view text, const Message& name);

/// The same for positions from 1 to `size`, which it returns from 0.
std::vector<int> parse_positions(std::string_view text, int size, const Message& name);

}  // namespace permlens
