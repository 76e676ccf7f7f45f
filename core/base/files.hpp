#pragma once

#include <filesystem>
#include <iosfwd>
#include <string>
#include <string_view>

namespace permlens {

using Path = std::filesystem::path;

/// A path as valid UTF-8, for messages and labels.
std::string shown(const Path& path);

std::string read_stream(std::istream& stream, std::size_t max_bytes, std::string_view source);
std::string read_file(const Path& path, std::size_t max_bytes);

/// UTF-8 with "\n" line ends, whichever way the file was saved.
std::string read_text_file(const Path& path, std::size_t max_bytes);

/// Replaces the file in one step: a failure or a kill leaves the earlier file whole.
void write_file(const Path& path, std::string_view bytes);

}  // namespace permlens
