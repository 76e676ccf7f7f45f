#include "core/base/files.hpp"

#include <glib.h>
#include <glib/gstdio.h>

#include <array>
#include <cerrno>
#include <fstream>

#include "core/base/error.hpp"
#include "core/base/unicode.hpp"

namespace permlens {
namespace {

[[noreturn]] void fail_too_large(std::string_view source, std::size_t max_bytes) {
  fail("{} is larger than {} kB, the most that permlens reads of such a file.", source,
       max_bytes / 1024);
}

}  // namespace

std::string shown(const Path& path) { return encode_utf8(decode_utf8(path.string())); }

std::string read_stream(std::istream& stream, std::size_t max_bytes, std::string_view source) {
  std::string bytes;
  std::array<char, 65536> block{};
  while (stream.read(block.data(), block.size()) || stream.gcount() > 0) {
    bytes.append(block.data(), stream.gcount());
    if (bytes.size() > max_bytes) fail_too_large(source, max_bytes);
  }
  if (stream.bad()) fail("Cannot read {}: {}.", source, g_strerror(errno));
  return bytes;
}

std::string read_file(const Path& path, std::size_t max_bytes) {
  std::error_code problem;
  if (is_directory(path, problem)) fail("{} is a folder. Name a file in it.", shown(path));
  const auto size = file_size(path, problem);
  if (!problem && size > max_bytes) fail_too_large(shown(path), max_bytes);
  std::ifstream stream(path, std::ios::binary);
  if (!stream) fail("Cannot read {}: {}.", shown(path), g_strerror(errno));
  return read_stream(stream, max_bytes, shown(path));
}

std::string read_text_file(const Path& path, std::size_t max_bytes) {
  return decode_text(read_file(path, max_bytes), shown(path));
}

void write_file(const Path& path, std::string_view bytes) {
  std::error_code problem;
  // Replace what a link points to, and not the link.
  const Path target = weakly_canonical(absolute(path, problem), problem);
  if (!is_directory(target.parent_path(), problem)) {
    fail("Cannot write {}: the folder {} does not exist.", shown(path), shown(path.parent_path()));
  }
  int mode = 0666;
  if (const auto existing = status(target, problem); exists(existing)) {
    if (!is_regular_file(existing)) fail("Cannot write {}: it is not a plain file.", shown(path));
    mode = static_cast<int>(existing.permissions());
    if ((mode & 0222) == 0)
      fail("Cannot write {}: it is read-only. Choose another name.", shown(path));
  }
  GError* error = nullptr;
  const auto flags = static_cast<GFileSetContentsFlags>(G_FILE_SET_CONTENTS_CONSISTENT |
                                                        G_FILE_SET_CONTENTS_DURABLE);
  if (g_file_set_contents_full(target.string().c_str(), bytes.data(), std::ssize(bytes), flags,
                               mode, &error) == 0) {
    const std::string detail = error->message;
    g_error_free(error);
    // GLib's message names its temporary file and ends with the cause.
    fail("Cannot write {}:{}. Any earlier file is unchanged.", shown(path),
         detail.substr(detail.rfind(':') + 1));
  }
}

}  // namespace permlens
