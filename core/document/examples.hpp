#pragma once

#include "core/document/edits.hpp"
#include "core/model/bundled.hpp"

namespace permlens {

struct Example {
  Message title;
  Message note;
  Input input;
  std::vector<int> order;  // from 1
  std::optional<int> row;  // from 0
  std::string language;    // the tag of the readers that it is first for; empty for all
};

const std::vector<Example>& examples();
/// Those of the language, and then one of each other.
std::vector<Example> examples_for(const Language& language);

/// The Chinese model's first, in the script that the language's readers are likelier to know.
const Example& chinese_example(const Language& language);

/// Puts in the example's sentence and, where the model's tokens allow it, its order.
Edit show_example(Example example, LanguageModel model);

Document opening_document(const LanguageModel& model, const Language& language = {});

}  // namespace permlens
