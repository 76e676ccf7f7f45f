#include <fmt/format.h>
#include <gio/gio.h>

#include <array>
#include <clocale>
#include <thread>

#include "app/desktop/system/system.hpp"
#include "app/toolkit/input.hpp"
#include "core/base/error.hpp"
#include "core/native/disk.hpp"

namespace permlens {
namespace {

bool is_installed(const char* program) {
  const std::unique_ptr<char, decltype(&g_free)> path(g_find_program_in_path(program), g_free);
  return path != nullptr;
}

struct HelperOutcome {
  int status;  // −1 after a signal
  std::string output;
};

/// With `input` its output is not read, because a clipboard helper stays behind and would hold the
/// pipe open.
HelperOutcome run_helper(const std::vector<std::string>& words, const std::string* input,
                         Progress& progress) {
  std::vector<const char*> arguments;
  arguments.reserve(words.size() + 1);
  for (const auto& word : words) arguments.push_back(word.c_str());
  arguments.push_back(nullptr);
  const int pipes = input != nullptr
                        ? G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_SILENCE
                        : G_SUBPROCESS_FLAGS_STDOUT_PIPE;
  const std::unique_ptr<GSubprocess, decltype(&g_object_unref)> child(
      g_subprocess_newv(arguments.data(),
                        static_cast<GSubprocessFlags>(pipes | G_SUBPROCESS_FLAGS_STDERR_SILENCE),
                        nullptr),
      g_object_unref);
  if (!child) fail("Cannot start {program}.", {{"program", words[0]}});
  if (input != nullptr) {
    GOutputStream* pipe = g_subprocess_get_stdin_pipe(child.get());
    g_output_stream_write_all(pipe, input->data(), input->size(), nullptr, nullptr, nullptr);
    g_output_stream_close(pipe, nullptr, nullptr);
  }
  try {
    while (g_subprocess_get_identifier(child.get()) != nullptr) {
      progress.throw_if_cancelled();
      std::this_thread::sleep_for(std::chrono::milliseconds(40));
    }
  } catch (const Cancelled&) {
    g_subprocess_force_exit(child.get());
    throw;
  }
  if (g_subprocess_get_if_exited(child.get()) == 0) return {-1, ""};
  std::string output(input != nullptr ? 0 : 8192, '\0');
  gsize length = 0;
  if (input == nullptr)
    g_input_stream_read_all(g_subprocess_get_stdout_pipe(child.get()), output.data(), output.size(),
                            &length, nullptr, nullptr);
  return {g_subprocess_get_exit_status(child.get()), output.substr(0, length)};
}

/// A command that runs those lines of AppleScript. They get `values` as a list, never as code.
std::vector<std::string> apple_script(const std::string& lines,
                                      const std::vector<std::string>& values) {
  std::vector<std::string> words{"osascript", "-e", "on run values\n" + lines + "\nend run"};
  words.insert(words.end(), values.begin(), values.end());
  return words;
}

std::vector<std::string> mac_dialog(Choose what, const Path& start) {
  constexpr std::array commands{"choose file", "choose file name default name (item 2 of values)",
                                "choose folder"};
  std::error_code absent;
  const Path folder = is_directory(start, absent) ? start : start.parent_path();
  // Error -128 is Cancel, which then gives no path. Any other error ends the script with status 1.
  return apple_script(
      fmt::format(
          "set place to POSIX file (item 1 of values)\nactivate\ntry\n"
          "POSIX path of ({} default location place)\non error number -128\nreturn \"\"\nend try",
          commands[static_cast<int>(what)]),
      {folder.string(), start.filename().string()});
}

void put_png_on_mac_clipboard(const std::string& png, Progress& progress) {
  const Path file = state_folder() / "clipboard.png";
  create_directories(file.parent_path());
  write_file(file, png);
  const auto words =
      apple_script("set the clipboard to (read (POSIX file (item 1 of values)) as «class PNGf»)",
                   {file.string()});
  const int status = run_helper(words, nullptr, progress).status;
  remove(file);
  if (status != 0)
    fail("{program} could not reach the clipboard. Save the figure as a file instead.",
         {{"program", words[0]}});
}

}  // namespace

std::vector<std::string> start_console(int count, char** words) {
  // Input methods need this one category. The others would put decimal commas into exports.
  std::setlocale(LC_CTYPE, "");
  return {words + 1, words + count};
}

// The dialogs are programs of their own here, and the system places its input method.
void set_main_window(GLFWwindow* /*window*/) {}
void place_input_method(const std::optional<Box>& /*field*/) {}

bool has_system_dialog() {
  static const bool has_one = is_mac || is_installed("zenity") || is_installed("kdialog");
  return has_one;
}

std::optional<Path> ask_system_for_path(Choose what, const Path& start, Progress& progress) {
  const std::string from = absolute(start).string();  // so it cannot look like an option
  std::vector<std::string> words;
  if (is_mac) {
    words = mac_dialog(what, absolute(start));
  } else if (is_installed("zenity")) {
    words = {"zenity", "--file-selection", "--filename=" + from};
    if (what == Choose::file_to_save) words.insert(words.end(), {"--save", "--confirm-overwrite"});
    if (what == Choose::folder) words.emplace_back("--directory");
  } else {
    constexpr std::array modes{"--getopenfilename", "--getsavefilename", "--getexistingdirectory"};
    words = {"kdialog", modes[static_cast<int>(what)], from};
  }
  const HelperOutcome answer = run_helper(words, nullptr, progress);
  constexpr int cancelled = is_mac ? 0 : 1;
  if (answer.status != 0 && answer.status != cancelled)
    fail("The file dialog of {program} failed, so permlens shows its own.",
         {{"program", words[0]}});
  if (answer.status != 0 || answer.output.size() < 2) return std::nullopt;
  return Path(answer.output.substr(0, answer.output.find_last_not_of('\n') + 1));
}

void put_png_on_clipboard(const std::string& png, Progress& progress) {
  if (is_mac) return put_png_on_mac_clipboard(png, progress);
  const bool is_wayland = g_getenv("WAYLAND_DISPLAY") != nullptr && is_installed("wl-copy");
  if (!is_wayland && !is_installed("xclip"))
    fail("Copying a picture needs xclip or wl-copy. Install one, or save the figure as a file.");
  const auto words =
      is_wayland ? std::vector<std::string>{"wl-copy", "--type", "image/png"}
                 : std::vector<std::string>{"xclip", "-selection", "clipboard", "-t", "image/png"};
  if (run_helper(words, &png, progress).status != 0)
    fail("{program} could not reach the clipboard. Save the figure as a file instead.",
         {{"program", words[0]}});
}

}  // namespace permlens
