#pragma once

#include <filesystem>
#include <iosfwd>
#include <string>
#include <string_view>

#include "core/base/message.hpp"

namespace permlens {

using Path = std::filesystem::path;

/// A path as valid UTF-8, for messages and labels.
std::string shown(const Path& path);

/// What follows the last slash or backslash of a path, which may be another system's.
std::string last_name(std::string_view path);

std::string read_stream(std::istream& stream, std::size_t max_bytes, const Message& source);
std::string read_file(const Path& path, std::size_t max_bytes);

/// UTF-8 with "\n" line ends, whichever way the file was saved.
std::string read_text_file(const Path& path, std::size_t max_bytes);

}  // namespace permlens
