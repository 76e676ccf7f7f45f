#include "core/base/strings.hpp"

#include <fmt/format.h>

#include <charconv>
#include <climits>
#include <cmath>

#include "core/base/error.hpp"
#include "core/base/platform.hpp"
#include "core/base/unicode.hpp"

namespace permlens {

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  const auto first = text.find_first_not_of(blanks);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::string ascii_lowercase(std::string_view text) {
  std::string result(text);
  for (char& letter : result) {
    if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
  }
  return result;
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  auto found = text.find(from);
  if (found == std::string::npos) return text;
  std::string result;
  std::size_t start = 0;
  for (; found != std::string::npos; found = text.find(from, start)) {
    result.append(text, start, found - start).append(to);
    start = found + from.size();
  }
  return result.append(text, start);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (auto end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
    parts.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  parts.push_back(text);
  return parts;
}

std::string joined(const std::vector<std::string>& parts, std::string_view separator) {
  std::string result;
  for (const auto& part : parts) {
    if (&part != parts.data()) result += separator;
    result += part;
  }
  return result;
}

std::string excerpt(std::string_view text) {
  constexpr std::size_t longest = 60;
  auto characters = decode_utf8(text.substr(0, 4 * longest + 4));
  if (characters.size() > longest) characters = characters.substr(0, longest) + U'…';
  for (char32_t& character : characters) {
    if (character < U' ') character = U' ';
  }
  return encode_utf8(characters);
}

std::string joined_from_one(const std::vector<int>& indices, std::string_view separator) {
  std::vector<std::string> numbers;
  numbers.reserve(indices.size());
  for (const int index : indices) numbers.push_back(std::to_string(index + 1));
  return joined(numbers, separator);
}

std::string decimal(double value, int digits) {
  const std::string size =
      std::isinf(value) ? "∞" : fmt::format("{:.{}f}", std::abs(value), digits);
  const bool shows_zero = size.find_first_not_of("0.") == std::string::npos;
  return (value < 0 && !shows_zero ? "−" : "") + size;
}

std::string signed_decimal(double value, int digits) {
  const std::string text = decimal(value, digits);
  return (value > 0 && text != decimal(0, digits) ? "+" : "") + text;
}

std::string percent(double probability) {
  if (probability < 0.00005) return "<0.01%";
  return decimal(100 * probability, probability < 0.00095 ? 2 : 1) + "%";
}

std::uint64_t little_endian(std::string_view bytes) {
  std::uint64_t value = 0;
  for (auto byte = bytes.rbegin(); byte != bytes.rend(); ++byte)
    value = value << 8U | static_cast<unsigned char>(*byte);
  return value;
}

std::optional<int> parse_integer(std::string_view text) {
  int value = 0;
  const char* end = text.data() + text.size();
  const auto result = std::from_chars(text.data(), end, value);
  if (result.ec != std::errc() || result.ptr != end) return std::nullopt;
  return value;
}

std::optional<double> parse_decimal(std::string_view text) {
  const std::string terminated(text);
  char* end = nullptr;
  const double value = strtod_in_c_locale(terminated.c_str(), &end);
  if (text.empty() || end != terminated.c_str() + terminated.size()) return std::nullopt;
  return value;
}

IntegerList scan_integers(std::string_view text) {
  // Compatibility forms turn full-width digits, commas and brackets into ASCII.
  std::string plain = normalized(text, NormalForm::nfkc);
  for (const char* separator :
       {"->", "=>", "→", "›", ">", ",", "、", ";", "[", "]", "(", ")", "\t", "\r", "\n"}) {
    plain = replaced(std::move(plain), separator, " ");
  }
  std::vector<int> numbers;
  for (const auto word : split(plain, ' ')) {
    if (word.empty()) continue;
    const auto number = parse_integer(word);
    if (!number) return {numbers, std::string(word)};
    numbers.push_back(*number);
  }
  return {numbers, ""};
}

int parse_bounded_integer(std::string_view text, int lowest, int highest, const Message& option) {
  const std::optional<int> number = parse_integer(trimmed(text));
  if (number && *number >= lowest && *number <= highest) return *number;
  if (lowest == INT_MIN)
    fail("{option} is \"{text}\". Give a whole number.",
         {{"option", option}, {"text", excerpt(text)}});
  if (highest == INT_MAX)
    fail("{option} is \"{text}\". Give a whole number from {lowest} up.",
         {{"option", option}, {"text", excerpt(text)}, {"lowest", lowest}});
  fail("{option} is \"{text}\". Give a whole number from {lowest} to {highest}.",
       {{"option", option}, {"text", excerpt(text)}, {"lowest", lowest}, {"highest", highest}});
}

std::vector<int> parse_integers(std::string_view text, const Message& name) {
  IntegerList list = scan_integers(text);
  if (!list.bad_word.empty())
    fail("\"{word}\" in {name} is not a whole number that fits. Write a list such as 3,2,4,1.",
         {{"word", excerpt(list.bad_word)}, {"name", name}});
  return std::move(list.numbers);
}

std::vector<int> parse_positions(std::string_view text, int size, const Message& name) {
  std::vector<int> positions = parse_integers(text, name);
  for (int& position : positions) {
    if (position < 1 || position > size)
      fail("{position} in {name} is out of range: positions run from 1 to {size}.",
           {{"position", position}, {"name", name}, {"size", size}});
    --position;
  }
  return positions;
}

}  // namespace permlens
