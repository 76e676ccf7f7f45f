#pragma once

#include <optional>
#include <string>

#include "core/base/cancel.hpp"
#include "core/base/files.hpp"

// What GLFW lacks, from the desktop's own programs. They are started without a shell. All of these
// block, so call them from a worker.

namespace permlens {

enum class Choose { file_to_open, file_to_save, folder };

bool has_file_dialog();
/// Nothing if the user cancels.
std::optional<Path> choose_path(Choose what, const Path& start, Progress& progress);

void copy_png_to_clipboard(const std::string& png, Progress& progress);

/// A path as typed into a field, where "~" is the home folder.
Path typed_path(std::string_view text);

}  // namespace permlens
