#pragma once

#include "app/session/platform.hpp"
#include "core/engine/job_queue.hpp"
#include "core/model/language_model.hpp"

namespace permlens {

/// The models in memory, and the loading of others.
class Models {
 public:
  static constexpr const char* lane = "model";

  Models(LanguageModel first, JobQueue& jobs, Platform& platform);

  /// The model `none` if it is not in memory.
  [[nodiscard]] const LanguageModel& named(const std::string& name) const;
  /// Loads those that are missing, with one try each. Others go when the next model arrives,
  /// but for the bundled ones.
  void want(std::vector<std::string> names);
  /// The model `name`, or the other bundled one where that reads `text` better.
  [[nodiscard]] const LanguageModel& reader_of(const std::string& text,
                                               const std::string& name) const;
  /// It replaces one of the same name, and those that are no longer wanted.
  void keep(const LanguageModel& model);

  using Then = std::function<void(const LanguageModel&)>;
  /// At the user's wish, so it starts at once. It replaces an earlier load for the same `purpose`.
  /// A load for another purpose starts again afterwards.
  void load(std::string purpose, std::string name, bool downloads, Then then);

 private:
  struct Load {
    std::string purpose;  // Empty for a model that is merely wanted.
    std::string name;
    bool downloads = false;
    Then then;
  };

  void start(Load wish);
  /// Keeps the other bundled model loaded, so that typing can switch to it at once.
  void keep_other_bundled(const std::string& name);

  JobQueue& jobs_;
  Platform& platform_;
  std::vector<LanguageModel> models_;
  std::vector<std::string> wanted_;
  std::vector<std::string> tried_;
  Load latest_;
  std::deque<Load> interrupted_;
  std::vector<std::string> preloaded_;
};

}  // namespace permlens
