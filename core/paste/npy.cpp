#include <algorithm>
#include <array>

#include "core/base/error.hpp"
#include "core/base/half.hpp"
#include "core/base/limits.hpp"
#include "core/base/strings.hpp"
#include "core/paste/cells.hpp"
#include "core/paste/number_table.hpp"

namespace permlens {
namespace {

[[noreturn]] void fail_damaged_npy(const Message& cause) {
  fail_with(
      sentences({tr("The .npy file is damaged."), cause, tr("Save it again with numpy.save.")}));
}

std::uint64_t read_unsigned(std::string_view bytes, bool big_endian) {
  return big_endian ? little_endian(std::string(bytes.rbegin(), bytes.rend()))
                    : little_endian(bytes);
}

/// What stands between `open` and `close` after a key of the header's dictionary.
std::string_view header_field(std::string_view header, std::string_view key, char open,
                              char close) {
  const auto found = header.find(key);
  const auto start =
      found == std::string_view::npos ? found : header.find(open, found + key.size() + 1);
  const auto end = start == std::string_view::npos ? start : header.find(close, start + 1);
  if (end == std::string_view::npos)
    fail_damaged_npy(tr("Its header has no {key}.", {{"key", verbatim(key)}}));
  return header.substr(start + 1, end - start - 1);
}

float to_float(std::uint64_t bits, char kind, int size) {
  if (kind == 'f' && size == 2) return float_from_half(static_cast<std::uint16_t>(bits));
  if (kind == 'f' && size == 4) return std::bit_cast<float>(static_cast<std::uint32_t>(bits));
  if (kind == 'f') return static_cast<float>(std::clamp(std::bit_cast<double>(bits), -1e38, 1e38));
  const int spare = 64 - 8 * size;
  return kind == 'i' ? static_cast<float>(static_cast<std::int64_t>(bits << spare) >> spare)
                     : static_cast<float>(bits);
}

/// In Fortran's order the first axis runs fastest.
std::vector<float> from_fortran_order(const NumberTable& table) {
  std::vector<long long> extents = table.shape;
  std::erase(extents, 1);
  std::vector<long long> strides(extents.size(), 1);
  for (int axis = count_of(extents) - 1; axis > 0; --axis)
    strides[axis - 1] = strides[axis] * extents[axis];
  std::vector<long long> place(extents.size());
  std::vector<float> values(table.values.size());
  long long index = 0;
  for (const float value : table.values) {
    values[index] = value;
    for (int axis = 0; axis < count_of(extents); ++axis) {
      index += strides[axis];
      if (++place[axis] < extents[axis]) break;
      index -= strides[axis] * extents[axis];
      place[axis] = 0;
    }
  }
  return values;
}

}  // namespace

bool is_npy(std::string_view bytes) { return bytes.starts_with("\x93NUMPY"); }

NumberTable parse_npy(std::string_view bytes) {
  if (bytes.size() < 12) fail_damaged_npy(tr("It ends within its header."));
  const std::size_t length_size = bytes[6] == 1 ? 2 : 4;
  const auto header_size = read_unsigned(bytes.substr(8, length_size), false);
  bytes.remove_prefix(8 + length_size);
  if (header_size > std::min<std::size_t>(bytes.size(), max_text_bytes))
    fail_damaged_npy(tr("It ends within its header."));
  const auto header = bytes.substr(0, header_size);
  bytes.remove_prefix(header_size);

  const auto type = header_field(header, "descr", '\'', '\'');
  constexpr std::array known{"b1", "i1", "i2", "i4", "i8", "u1",
                             "u2", "u4", "u8", "f2", "f4", "f8"};
  if (type.empty() || std::ranges::find(known, type.substr(1)) == known.end()) {
    fail("The .npy file holds values of type \"{type}\". Save booleans, integers or floats.",
         {{"type", excerpt(type)}});
  }
  const int size = type[2] - '0';

  NumberTable table;
  long long count = 1;
  const IntegerList shape = scan_integers(header_field(header, "shape", '(', ')'));
  if (!shape.bad_word.empty())
    fail_damaged_npy(tr("\"{word}\" in its shape is not a whole number that fits.",
                        {{"word", excerpt(shape.bad_word)}}));
  for (const int extent : shape.numbers) {
    count *= extent;
    if (extent < 0)
      fail_damaged_npy(
          tr("\"{word}\" in its shape is not a whole number that fits.", {{"word", extent}}));
    if (count > max_pasted_values || count_of(table.shape) == max_nesting) fail_too_large();
    table.shape.push_back(extent);
  }
  if (std::ssize(bytes) < count * size) fail_damaged_npy(tr("It ends before its last value."));
  table.values.resize(count);
  for (long long index = 0; index < count; ++index) {
    table.values[index] =
        to_float(read_unsigned(bytes.substr(index * size, size), type[0] == '>'), type[1], size);
  }
  if (count > 0 && trimmed(header_field(header, "fortran_order", ':', ',')).starts_with("True"))
    table.values = from_fortran_order(table);
  return table;
}

}  // namespace permlens
