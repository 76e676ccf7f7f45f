#include "core/paste/array_files.hpp"

#include <algorithm>
#include <array>
#include <fstream>

#include "core/base/error.hpp"
#include "core/base/strings.hpp"
#include "core/checkpoint/archive.hpp"
#include "core/checkpoint/weights.hpp"
#include "core/paste/cells.hpp"
#include "core/paste/cleaning.hpp"
#include "core/paste/table_names.hpp"

namespace permlens {
namespace {

/// The tensor's `file` and `entry` are not used.
NumberTable stored_table(const StoredTensor& tensor, ReadBytes read) {
  NumberTable table{.shape = {tensor.shape.begin(), tensor.shape.end()},
                    .is_float = is_float(tensor.type)};
  table.read_rows = [tensor, read = std::move(read)](const RowBlock& block, std::span<float> out) {
    const auto place_of = [&](long long index) {
      long long place = 0;
      for (int axis = count_of(tensor.shape) - 1; axis >= 0; index /= tensor.shape[axis--])
        place += index % tensor.shape[axis] * tensor.strides[axis];
      return place;
    };
    const int rows = count_of(out) / block.columns;
    const long long down = place_of(block.row_step);
    const long long across = place_of(block.column_step);
    std::vector<char> bytes;
    const auto read_line = [&](long long start, long long stride, std::span<float> line) {
      const int size = byte_size(tensor.type);
      bytes.resize(((std::ssize(line) - 1) * stride + 1) * size);
      read(tensor.offset + (place_of(block.first) + start) * size, bytes);
      convert_numbers(tensor.type, bytes.data(), stride, line);
    };
    if (across <= std::max(down, 1LL) || rows == 1) {
      for (int row = 0; row < rows; ++row)
        read_line(row * down, across, out.subspan(1ULL * row * block.columns, block.columns));
      return;
    }
    // A transposed array is read along its columns, a cache line of them at a time.
    constexpr int group = 16;
    std::vector<float> lines(1ULL * group * rows);
    for (int left = 0; left < block.columns; left += group) {
      const int width = std::min(group, block.columns - left);
      for (int line = 0; line < width; ++line)
        read_line((left + line) * across, down, std::span(lines).subspan(1ULL * line * rows, rows));
      for (int row = 0; row < rows; ++row) {
        for (int line = 0; line < width; ++line)
          out[1ULL * row * block.columns + left + line] = lines[line * rows + row];
      }
    }
  };
  return table;
}

[[noreturn]] void fail_damaged_npy(const Message& cause) {
  fail_with(
      sentences({tr("The .npy file is damaged."), cause, tr("Save it again with numpy.save.")}));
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

NumberType npy_type(std::string_view type) {
  constexpr std::array codes{"f4", "f2", "--", "f8", "i1", "i2",
                             "i4", "i8", "u1", "u2", "u4", "u8"};
  const std::string_view code = type.ends_with("b1") ? "u1" : type.substr(type.empty() ? 0 : 1);
  const auto found = static_cast<NumberType>(std::ranges::find(codes, code) - codes.begin());
  if (found == NumberType::other || found == NumberType::bf16)
    fail("The .npy file holds values of type \"{type}\". Save booleans, integers or floats.",
         {{"type", excerpt(type)}});
  return found;
}

Shape npy_shape(std::string_view header) {
  const IntegerList list = scan_integers(header_field(header, "shape", '(', ')'));
  const auto negative = std::ranges::find_if(list.numbers, [](int extent) { return extent < 0; });
  if (!list.bad_word.empty() || negative != list.numbers.end())
    fail_damaged_npy(
        tr("\"{word}\" in its shape is not a whole number that fits.",
           {{"word", list.bad_word.empty() ? std::to_string(*negative) : excerpt(list.bad_word)}}));
  count_values({list.numbers.begin(), list.numbers.end()});
  return {list.numbers.begin(), list.numbers.end()};
}

NumberTable read_npy(const ReadBytes& read, std::uint64_t size) {
  std::string header(12, ' ');
  if (size < header.size()) fail_damaged_npy(tr("It ends within its header."));
  read(0, header);
  const std::size_t length_size = header[6] == 1 ? 2 : 4;
  const std::uint64_t length = little_endian(header.substr(8, length_size));
  StoredTensor tensor{.offset = 8 + length_size + length};
  if (length > max_text_bytes || tensor.offset > size)
    fail_damaged_npy(tr("It ends within its header."));
  header.resize(length);
  read(8 + length_size, header);

  const std::string_view type = header_field(header, "descr", '\'', '\'');
  tensor.type = npy_type(type);
  tensor.shape = npy_shape(header);
  const int width = byte_size(tensor.type);
  if (size - tensor.offset < 1ULL * element_count(tensor.shape, {}) * width)
    fail_damaged_npy(tr("It ends before its last value."));
  tensor.strides = row_major_strides(tensor.shape);
  if (trimmed(header_field(header, "fortran_order", ':', ',')).starts_with("True")) {
    tensor.strides = row_major_strides({tensor.shape.rbegin(), tensor.shape.rend()});
    std::ranges::reverse(tensor.strides);
  }
  if (type[0] != '>') return stored_table(tensor, read);
  return stored_table(tensor, [read, width](std::uint64_t offset, std::span<char> bytes) {
    read(offset, bytes);
    for (std::size_t start = 0; start < bytes.size(); start += width)
      std::ranges::reverse(bytes.subspan(start, width));
  });
}

std::vector<NumberTable> checkpoint_tables(const Path& file) {
  std::vector<NumberTable> tables;
  for (const auto& [name, tensor] : index_file(file)) {
    if (count_of(tables) == max_pasted_masks) fail_too_large();
    // A file is opened only for the few tables that are read.
    const auto read = [stored = tensor, opened = ReadBytes()](std::uint64_t offset,
                                                              std::span<char> bytes) mutable {
      if (!opened) opened = open_bytes(stored.file, stored.entry);
      opened(offset, bytes);
    };
    NumberTable& table = tables.emplace_back(stored_table(tensor, read));
    table.name = name;
    if (tensor.type == NumberType::other)
      table.fault = tr("{name} holds values of type {type}. Save booleans, integers or floats.",
                       {{"name", excerpt(name)}, {"type", excerpt(tensor.type_name)}});
  }
  return tables;
}

std::vector<NumberTable> zipped_tables(const Path& file) {
  std::vector<NumberTable> tables;
  for (const ArchiveEntry& entry : archive_entries(file)) {
    if (entry.name.ends_with("data.pkl")) return checkpoint_tables(file);
    if (!entry.name.ends_with(".npy")) continue;
    if (count_of(tables) == 64) fail_too_large();
    tables.push_back(read_npy(open_bytes(file, entry.name), entry.size));
    tables.back().name = entry.name.substr(0, entry.name.size() - 4);
  }
  if (tables.empty())
    fail(
        "{file} is a zip archive without arrays, such as a workbook. Save the mask as CSV or .npy.",
        {{"file", shown(file)}});
  return tables;
}

/// Rows of single digits, all of one length, are an array of bytes. `start` begins the file.
std::vector<NumberTable> digit_tables(const Path& file, std::uint64_t size,
                                      std::string_view start) {
  const std::size_t offset = start.starts_with("\xEF\xBB\xBF") ? 3 : 0;
  start.remove_prefix(offset);
  const std::string_view line = start.substr(0, start.find_first_of("\r\n"));
  if (line.size() == start.size() || line.size() < 2) return {};
  const std::size_t step = is_ascii_digit(line[1]) ? 1 : 2;
  const std::size_t columns = (line.size() + step - 1) / step;
  const std::size_t length = line.size() + (start.substr(line.size()).starts_with("\r\n") ? 2 : 1);
  const std::size_t rows = (size - offset + length - line.size()) / length;
  for (std::size_t index = 0; index < line.size(); ++index) {
    if (!has_part(index % step == 0 ? "01" : ",; \t", line.substr(index, 1))) return {};
  }
  std::string rest(size - offset - (rows - 1) * length - line.size(), ' ');
  const ReadBytes read = open_bytes(file);
  read(size - rest.size(), rest);
  if (columns <= max_tokens || !trimmed(rest).empty()) return {};
  const auto whole = [](std::size_t number) { return static_cast<std::int64_t>(number); };
  const StoredTensor digits{.type = NumberType::u8,
                            .shape = {whole(rows), whole(columns)},
                            .strides = {whole(length), whole(step)},
                            .offset = offset};
  return {stored_table(digits, [=](std::uint64_t from, std::span<char> bytes) {
    read(from, bytes);
    for (std::size_t index = 0; index < bytes.size(); ++index) {
      const bool is_digit = (bytes[index] | 1) == '1';
      if (is_digit != (index % step == 0))
        fail_on_cell({&bytes[index], 1}, CountedIn::lines, whole((from - offset) / length + 1),
                     whole(index / step + 1));
      bytes[index] &= 1;
    }
  })};
}

}  // namespace

bool is_npy(std::string_view bytes) { return bytes.starts_with("\x93NUMPY"); }

NumberTable npy_table(std::string_view bytes) {
  return read_npy([bytes](std::uint64_t offset,
                          std::span<char> part) { bytes.copy(part.data(), part.size(), offset); },
                  bytes.size());
}

std::vector<NumberTable> array_tables(const Path& file) {
  std::error_code problem;
  const std::uint64_t size = file_size(file, problem);
  // A pipe has no size, and whoever reads the file as text names any other problem.
  if (problem || !std::ifstream(file)) return {};
  std::string start(std::min<std::uint64_t>(size, 2 * max_mask_side + 8), ' ');
  open_bytes(file)(0, start);
  if (is_npy(start)) return {read_npy(open_bytes(file), size)};
  std::vector<NumberTable> tables;
  if (start.starts_with("PK\3\4")) {
    tables = zipped_tables(file);
  } else if (file.extension() == ".safetensors" || start.starts_with("\x80\x02\x8A")) {
    tables = checkpoint_tables(file);
  } else {
    return digit_tables(file, size, start);
  }
  for (NumberTable& table : tables) {
    table.is_minor = table.shape.size() < 2;
    if (!is_companion_name(table.name) || tables.size() == 1 || !table.fault.empty()) continue;
    const long long count = count_values(table.shape);
    if (count == 0 || count > max_pasted_values) continue;
    table.values.resize(count);
    const int width = table.shape.empty() ? 1 : static_cast<int>(table.shape.back());
    for (long long first = 0; first < count; first += width)
      table.read_rows({first, width, 1, width}, std::span(table.values).subspan(first, width));
  }
  return tables;
}

}  // namespace permlens
