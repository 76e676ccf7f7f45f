#pragma once

#include "app/shell/frame.hpp"

namespace permlens {

/// A button that loads Compare's decoder or its BERT: one from the cache, or else a download.
class ModelOffer {
 public:
  explicit ModelOffer(Objective objective) : is_decoder_(objective == Objective::next_token) {}

  /// Adds it to `tools` while that model is lacking.
  void add_to(Frame& frame, Tools& tools);

 private:
  bool is_decoder_;
  std::optional<std::vector<std::string>> cached_;  // It is unset until the cache is read.
};

}  // namespace permlens
