#pragma once

#include <algorithm>

#include "core/base/zip.hpp"
#include "core/model/model.hpp"
#include "core/text/tokenizer.hpp"

namespace permlens {

inline constexpr std::string_view english_model = "bundled-en";
inline constexpr std::string_view chinese_model = "bundled-zh";
/// Stored work holds this one's ids and quotes its numbers, so it stays as it is.
inline constexpr std::string_view dictionary_model = "bundled";
inline constexpr std::array bundled_models{english_model, chinese_model, dictionary_model};
inline constexpr std::string_view no_model = "none";

constexpr bool is_bundled(std::string_view name) {
  return std::ranges::count(bundled_models, name) > 0;
}

/// A network with its tokenizer. Either may be missing: then there are masks only, or ids only.
struct LanguageModel {
  std::string name{no_model};                   // as a document stores it
  Message title = tr_context("model", "none");  // as the window shows it
  std::shared_ptr<const Model> network;
  std::shared_ptr<const Tokenizer> tokenizer;
  Message why_no_tokenizer;  // if the folder has one that permlens cannot follow
  /// Only a model that was trained here has these. They are its folder, to be saved.
  std::shared_ptr<const std::vector<ZipEntry>> files;

  [[nodiscard]] Token token(int id) const {
    return tokenizer && id >= 0 && id < tokenizer->size() ? tokenizer->token(id)
                                                          : numbered_token(id, id);
  }
};

/// Whether any copy of permlens can make that model, with no folder of the user's.
bool is_in_every_copy(const std::string& name);
/// How a message calls a model that need not be loaded.
Message model_title(const std::string& name);

/// The values of `model_type` in the configurations that can be loaded.
const std::vector<std::string>& model_types();

/// `name` is a bundled model's, "none", a folder in the Hugging Face layout, a name in its cache,
/// or a recipe to train by. Nothing is downloaded. It can pause between layers.
Task<LanguageModel> start_loading_model(std::string name, Progress& progress);
/// The same, for a caller that can wait.
LanguageModel load_language_model(const std::string& name);

}  // namespace permlens
