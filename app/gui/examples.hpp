#pragma once

#include "core/document/document.hpp"

namespace permlens {

struct Example {
  std::string title;
  std::string note;
  Input input;
  std::vector<int> order;  // from 1
  std::optional<int> row;  // from 0
};

const std::vector<Example>& examples();

/// `document` with the example's sentence and, where the model's tokens allow it, its order.
Document with_example(Document document, const Example& example, const LanguageModel& model);

Document opening_document(const LanguageModel& model);

}  // namespace permlens
