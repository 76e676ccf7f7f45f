#pragma once

#include "app/session/platform.hpp"
#include "core/engine/job_queue.hpp"
#include "core/model/language_model.hpp"

namespace permlens {

/// The models in memory, and the loading of others.
class Models {
 public:
  static constexpr const char* lane = "model";

  Models(LanguageModel first, JobQueue& jobs, Platform& platform)
      : jobs_(jobs), platform_(platform), models_{std::move(first)} {}

  /// The model `none` if it is not in memory.
  [[nodiscard]] const LanguageModel& named(const std::string& name) const;
  /// Loads those that are missing, with one try each. Others go when the next model arrives.
  void want(std::vector<std::string> names);
  /// At the user's wish. It takes the place of whatever is loading.
  void load(const std::string& name, bool downloads,
            std::function<void(const LanguageModel&)> then);

 private:
  void keep(const LanguageModel& model);

  JobQueue& jobs_;
  Platform& platform_;
  std::vector<LanguageModel> models_;
  std::vector<std::string> wanted_;
  std::vector<std::string> tried_;
};

}  // namespace permlens
