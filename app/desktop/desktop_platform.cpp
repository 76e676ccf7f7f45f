#include "app/desktop/desktop_platform.hpp"

#include <glib.h>

#include <memory>

#include "app/desktop/system/system.hpp"
#include "core/base/platform.hpp"
#include "core/hub/download.hpp"
#include "core/model/language_model.hpp"
#include "core/native/disk.hpp"
#include "core/native/writers.hpp"

namespace permlens {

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

bool DesktopPlatform::has_file_dialog() const { return has_system_dialog(); }

Task<std::optional<Path>> DesktopPlatform::choose_path(Choose what, Path start,
                                                       Progress& progress) {
  co_return ask_system_for_path(what, start, progress);
}

Task<> DesktopPlatform::copy_image(std::string png, Progress& progress) {
  put_png_on_clipboard(png, progress);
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
