#pragma once

#include "core/document/edits.hpp"

namespace permlens {

struct Example {
  Message title;
  Message note;
  Input input;
  std::vector<int> order;  // from 1
  std::optional<int> row;  // from 0
};

const std::vector<Example>& examples();

/// Puts in the example's sentence and, where the model's tokens allow it, its order.
Edit show_example(Example example, LanguageModel model);

Document opening_document(const LanguageModel& model);

}  // namespace permlens
