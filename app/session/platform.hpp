#pragma once

#include "core/base/language.hpp"
#include "core/base/task.hpp"
#include "core/draw/graphics.hpp"
#include "core/model/language_model.hpp"

namespace permlens {

enum class Choose { file_to_open, file_to_save, folder };

/// What the program needs of a desktop or a browser, beside its `Display`. Jobs call it from any
/// thread. Files are read through the standard library.
class Platform {
 public:
  virtual ~Platform() = default;

  [[nodiscard]] virtual const Graphics& graphics() const = 0;
  [[nodiscard]] virtual Language system_language() const = 0;

  /// Without one, a path is only a name, and there is no cache of models.
  [[nodiscard]] virtual bool has_disk() const { return true; }
  /// For settings and recovery copies. It may not exist yet.
  [[nodiscard]] virtual Path state_folder() const = 0;
  /// For the user's own lessons.
  [[nodiscard]] virtual Path data_folder() const = 0;
  /// In one step: a failure or a kill leaves the earlier file whole.
  virtual void write_file(const Path& file, std::string_view bytes) = 0;
  /// For a file of the state folder. One that cannot be removed stays.
  virtual void remove_file(const Path& file) {
    std::error_code ignored;
    remove(file, ignored);
  }
  /// Tells the user where it has gone.
  [[nodiscard]] virtual Message written_text(const Path& file) const {
    return tr("Saved {file}", {{"file", shown(file)}});
  }
  /// The text of permlens.html.
  [[nodiscard]] virtual std::string page_text() const = 0;
  /// Held until the pointer or the program ends. Null if it is another window's.
  virtual std::shared_ptr<const void> try_lock(const Path& file) = 0;

  /// Without one, or if it fails, the window draws its own.
  [[nodiscard]] virtual bool has_file_dialog() const = 0;
  /// Nothing if the user cancels.
  virtual Task<std::optional<Path>> choose_path(Choose what, Path start, Progress& progress) = 0;
  virtual Task<> copy_image(std::string png, Progress& progress) = 0;
  /// If it `downloads`, into the Hugging Face cache first.
  virtual Task<LanguageModel> load_model(std::string name, bool downloads, Progress& progress) = 0;
};

}  // namespace permlens
