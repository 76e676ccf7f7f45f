#include "app/web/browser_platform.hpp"

#include <fstream>

#include "core/setup/lecture_file.hpp"

namespace permlens {
namespace {

/// Waits for a `Pending` of page/host.js. Its value is null if it failed or was cancelled.
Task<Js> outcome_of(Js pending, Progress& progress) {
  while (!pending["isDone"].as<bool>()) co_await progress.sleep();
  co_return pending["value"];
}

}  // namespace

Message no_storage_text() {
  return tr(
      "This browser gives the page no storage, or it is full, so a reload would lose your work.");
}

Language BrowserPlatform::system_language() const {
  return Language::nearest(host_["language"].as<std::string>());
}

void BrowserPlatform::write_file(const Path& file, std::string_view bytes) {
  const bool is_state = file.string().starts_with(state_folder().string() + "/");
  if (is_state || file.extension() == document_extension || has_lecture_extension(file)) {
    create_directories(file.parent_path());
    std::ofstream(file, std::ios::binary) << bytes;
  }
  if (is_state) {
    if (!host_.call<bool>("keepState")) fail_with(no_storage_text());
  } else if (ascii_lowercase(file.extension().string()) == ".pdf") {
    host_.call<void>("print", shown(file.stem()), std::string(bytes));
  } else {
    host_.call<void>("download", shown(file.filename()), bytes_for_js(bytes));
  }
}

void BrowserPlatform::remove_file(const Path& file) {
  Platform::remove_file(file);
  host_.call<bool>("keepState");
}

Message BrowserPlatform::written_text(const Path& file) const {
  if (ascii_lowercase(file.extension().string()) == ".pdf")
    return tr(
        "In the print dialog, choose “Save as PDF”. If none opens, save the figure as SVG, or open "
        "this page in a browser of its own.");
  return tr(
      "{file} was handed to the browser. If it is not among your downloads, open this page in a "
      "full browser, outside any app.",
      {{"file", shown(file.filename())}});
}

std::shared_ptr<const void> BrowserPlatform::try_lock(const Path& file) {
  // Each tab has recovery copies of its own, so only this program can hold one.
  if (!locks_[file].expired()) return nullptr;
  const std::ofstream created(file);
  std::shared_ptr<const void> lock = std::make_shared<bool>();
  locks_[file] = lock;
  return lock;
}

Task<std::optional<Path>> BrowserPlatform::choose_path(Choose what, Path start,
                                                       Progress& progress) {
  if (what == Choose::file_to_save) co_return absolute(start);
  auto choosing = outcome_of(host_.call<Js>("choose", what == Choose::folder), progress);
  const Js path = co_await choosing;
  co_return path.isNull() ? std::nullopt : std::optional<Path>(path.as<std::string>());
}

Task<> BrowserPlatform::copy_image(std::string png, Progress& progress) {
  auto copying = outcome_of(host_.call<Js>("copyImage", bytes_for_js(png)), progress);
  const Js outcome = co_await copying;
  if (outcome.isNull())
    fail("This browser does not let the page copy a picture. Save the figure instead.");
}

Task<LanguageModel> BrowserPlatform::load_model(std::string name, bool /*downloads*/,
                                                Progress& progress) {
  if (!is_in_every_copy(name)) {
    // A document from elsewhere names a folder that was opened here under its last name.
    const Path folder = last_name(name);
    name = (Path("/models") / folder).string();
    if (!exists(Path(name) / "config.json") || folder.empty()) {
      fail(
          "This page does not hold the model {model}. To use it, choose Model and open its folder, "
          "with config.json and the weights.",
          {{"model", shown(folder)}});
    }
  }
  auto loading = start_loading_model(name, progress);
  co_return co_await loading;
}

}  // namespace permlens
