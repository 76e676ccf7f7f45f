#include "app/desktop/desktop_platform.hpp"

#include <gio/gio.h>

#include <array>
#include <chrono>
#include <memory>
#include <thread>
#include <vector>

#include "core/base/limits.hpp"
#include "core/base/platform.hpp"
#include "core/hub/download.hpp"
#include "core/model/language_model.hpp"
#include "core/native/disk.hpp"
#include "core/native/writers.hpp"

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

}  // namespace

const Graphics& DesktopPlatform::graphics() const { return native_graphics(); }

Language DesktopPlatform::system_language() const {
  return Language::nearest(g_get_language_names()[0]);
}

Path DesktopPlatform::state_folder() const { return permlens::state_folder(); }
Path DesktopPlatform::data_folder() const { return permlens::data_folder(); }

void DesktopPlatform::write_file(const Path& file, std::string_view bytes) {
  permlens::write_file(file, bytes);
}

std::shared_ptr<const void> DesktopPlatform::try_lock(const Path& file) {
  const auto lock = std::make_shared<FileLock>(file);
  return lock->is_held() ? lock : nullptr;
}

std::string DesktopPlatform::page_text() const { return installed_page(); }

bool DesktopPlatform::has_file_dialog() const {
  static const bool has_one = is_installed("zenity") || is_installed("kdialog");
  return has_one;
}

Task<std::optional<Path>> DesktopPlatform::choose_path(Choose what, Path start,
                                                       Progress& progress) {
  const std::string from = absolute(start).string();  // so it cannot look like an option
  std::vector<std::string> words;
  if (is_installed("zenity")) {
    words = {"zenity", "--file-selection", "--filename=" + from};
    if (what == Choose::file_to_save) words.insert(words.end(), {"--save", "--confirm-overwrite"});
    if (what == Choose::folder) words.emplace_back("--directory");
  } else {
    constexpr std::array modes{"--getopenfilename", "--getsavefilename", "--getexistingdirectory"};
    words = {"kdialog", modes[static_cast<int>(what)], from};
  }
  const HelperOutcome answer = run_helper(words, nullptr, progress);
  constexpr int cancelled = 1;
  if (answer.status != 0 && answer.status != cancelled)
    fail("The file dialog of {program} failed, so permlens shows its own.",
         {{"program", words[0]}});
  if (answer.status == cancelled || answer.output.size() < 2) co_return std::nullopt;
  co_return Path(answer.output.substr(0, answer.output.find_last_not_of('\n') + 1));
}

Task<> DesktopPlatform::copy_image(std::string png, Progress& progress) {
  const bool is_wayland = g_getenv("WAYLAND_DISPLAY") != nullptr && is_installed("wl-copy");
  if (!is_wayland && !is_installed("xclip"))
    fail("Copying a picture needs xclip or wl-copy. Install one, or save the figure as a file.");
  const auto words =
      is_wayland ? std::vector<std::string>{"wl-copy", "--type", "image/png"}
                 : std::vector<std::string>{"xclip", "-selection", "clipboard", "-t", "image/png"};
  if (run_helper(words, &png, progress).status != 0)
    fail("{program} could not reach the clipboard. Save the figure as a file instead.",
         {{"program", words[0]}});
  co_return;
}

Task<LanguageModel> DesktopPlatform::load_model(std::string name, bool downloads,
                                                Progress& progress) {
  const double download_share = downloads ? 0.95 : 0;
  Progress downloading(progress, 0, download_share);
  if (downloads) download_model(name, model_types(), downloading);
  Progress reading(progress, download_share, 1);
  auto loading = start_loading_model(name, reading);
  co_return co_await loading;
}

}  // namespace permlens
