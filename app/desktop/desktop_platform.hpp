#pragma once

#include "app/session/platform.hpp"

namespace permlens {

/// The user's own disk, and the desktop's programs for what GLFW lacks. Those are started without a
/// shell, and their tasks block the thread that runs them.
class DesktopPlatform : public Platform {
 public:
  [[nodiscard]] const Graphics& graphics() const override;
  [[nodiscard]] Language system_language() const override;

  [[nodiscard]] Path state_folder() const override;
  [[nodiscard]] Path data_folder() const override;
  void write_file(const Path& file, std::string_view bytes) override;
  [[nodiscard]] std::string page_text() const override;
  std::shared_ptr<const void> try_lock(const Path& file) override;

  [[nodiscard]] bool has_file_dialog() const override;
  Task<std::optional<Path>> choose_path(Choose what, Path start, Progress& progress) override;
  Task<> copy_image(std::string png, Progress& progress) override;
  Task<LanguageModel> load_model(std::string name, bool downloads, Progress& progress) override;
};

}  // namespace permlens
