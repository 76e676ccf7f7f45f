#pragma once

#include "core/base/language.hpp"
#include "core/model/language_model.hpp"

// Which of the two bundled models suits a reader, or a text.

namespace permlens {

/// A page in a notebook holds only the model that it needs.
bool has_bundled_model(std::string_view name);
/// The one that suits the language best, of those that are there.
std::string bundled_model_for(const Language& language);
/// The Chinese one for the English one, and the reverse.
std::string other_bundled_model(std::string_view name);

/// Whether one bundled model reads `text` clearly better than the other.
bool reads_better(const LanguageModel& candidate, const LanguageModel& current,
                  std::string_view text);

}  // namespace permlens
