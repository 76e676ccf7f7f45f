#include "core/base/files.hpp"

#include <array>
#include <cerrno>
#include <fstream>

#include "core/base/error.hpp"
#include "core/base/unicode.hpp"

namespace permlens {
namespace {

[[noreturn]] void fail_over_limit(const Message& source, std::size_t max_bytes) {
  fail("{source} is larger than {limit} kB, the most that permlens reads of such a file.",
       {{"source", source}, {"limit", max_bytes / 1024}});
}

[[noreturn]] void fail_to_read(const Message& source, int error_number) {
  // Translators: {reason} comes from the operating system.
  fail("Cannot read {source}: {reason}.",
       {{"source", source}, {"reason", std::generic_category().message(error_number)}});
}

}  // namespace

std::string shown(const Path& path) { return encode_utf8(decode_utf8(path.string())); }

std::string last_name(std::string_view path) {
  path = path.substr(0, path.find_last_not_of("/\\") + 1);
  return std::string(path.substr(path.find_last_of("/\\") + 1));
}

std::string read_stream(std::istream& stream, std::size_t max_bytes, const Message& source) {
  std::string bytes;
  std::array<char, 65536> block{};
  while (stream.read(block.data(), block.size()) || stream.gcount() > 0) {
    bytes.append(block.data(), stream.gcount());
    if (bytes.size() > max_bytes) fail_over_limit(source, max_bytes);
  }
  if (stream.bad()) fail_to_read(source, errno);
  return bytes;
}

std::string read_file(const Path& path, std::size_t max_bytes) {
  std::error_code problem;
  if (is_directory(path, problem))
    fail("{file} is a folder. Name a file in it.", {{"file", shown(path)}});
  const auto size = file_size(path, problem);
  if (!problem && size > max_bytes) fail_over_limit(shown(path), max_bytes);
  std::ifstream stream(path, std::ios::binary);
  if (const int cause = errno; !stream) fail_to_read(shown(path), cause);
  return read_stream(stream, max_bytes, shown(path));
}

std::string read_text_file(const Path& path, std::size_t max_bytes) {
  return decode_text(read_file(path, max_bytes), shown(path));
}

}  // namespace permlens
