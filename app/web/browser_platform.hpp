#pragma once

#include <set>

#include "app/session/platform.hpp"
#include "app/web/browser_graphics.hpp"

namespace permlens {

/// Files lie in the page's memory. The state folder is mirrored in the browser's storage, and
/// whatever else is written is downloaded. `host` is the object of page/host.js.
class BrowserPlatform final : public Platform {
 public:
  explicit BrowserPlatform(Js host) : host_(host), graphics_(std::move(host)) {}

  [[nodiscard]] const Graphics& graphics() const override { return graphics_; }
  [[nodiscard]] Language system_language() const override;

  [[nodiscard]] bool has_disk() const override { return false; }
  [[nodiscard]] Path state_folder() const override { return "/state"; }
  [[nodiscard]] Path data_folder() const override { return "/data"; }
  void write_file(const Path& file, std::string_view bytes) override;
  void remove_file(const Path& file) override;
  [[nodiscard]] Message written_text(const Path& file) const override;
  std::shared_ptr<const void> try_lock(const Path& file) override;
  [[nodiscard]] std::string page_text() const override { return host_["source"].as<std::string>(); }

  [[nodiscard]] bool has_file_dialog() const override { return true; }
  Task<std::optional<Path>> choose_path(Choose what, Path start, Progress& progress) override;
  Task<> copy_image(std::string png, Progress& progress) override;
  Task<LanguageModel> load_model(std::string name, bool downloads, Progress& progress) override;

 private:
  Js host_;
  BrowserGraphics graphics_;
  std::map<Path, std::weak_ptr<const void>> locks_;
};

/// Why nothing can be kept across a reload.
Message no_storage_text();

}  // namespace permlens
