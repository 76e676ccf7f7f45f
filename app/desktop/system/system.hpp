#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/session/platform.hpp"
#include "core/base/files.hpp"
#include "core/base/progress.hpp"
#include "core/draw/geometry.hpp"

struct GLFWwindow;

namespace permlens {

// What GLFW does not do alike on every desktop. windows.cpp has it for Windows, and unix.cpp for
// Linux and macOS.

/// Makes the standard streams carry UTF-8 and bytes unchanged. Returns the arguments, in UTF-8.
std::vector<std::string> start_console(int count, char** words);

/// The window that dialogs belong to, or null once it has closed.
void set_main_window(GLFWwindow* window);

/// Tells the input method where text is being edited, in pixels, or that none is.
void place_input_method(const std::optional<Box>& field);

bool has_system_dialog();
/// Waits for the user. It gives nothing if they cancel, and throws if the dialog fails.
std::optional<Path> ask_system_for_path(Choose what, const Path& start, Progress& progress);

void put_png_on_clipboard(const std::string& png, Progress& progress);

}  // namespace permlens
