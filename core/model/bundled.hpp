#pragma once

#include "core/base/language.hpp"
#include "core/model/language_model.hpp"

// The models that come with permlens, and which of them suits a reader or a text.

namespace permlens {

/// Its folder's name among the assets, such as "model-zh".
std::string bundled_folder(std::string_view name);
Message bundled_title(std::string_view name);
/// A page in a notebook holds only the model that it needs.
bool has_bundled_model(std::string_view name);
/// The one that suits the language best, of those that are there.
std::string bundled_model_for(const Language& language);
/// The Chinese one for either English one, and the everyday English one for the Chinese one.
std::string other_bundled_model(std::string_view name);

/// Whether one bundled model reads `text` clearly better than the other.
bool reads_better(const LanguageModel& candidate, const LanguageModel& current,
                  std::string_view text);

}  // namespace permlens
