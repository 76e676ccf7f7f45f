#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "core/base/files.hpp"

// Hugging Face's cache on disk, as huggingface_hub lays it out.

namespace permlens {

struct PublishedModel {
  std::string_view name;
  int megabytes;  // of its weights
};
inline constexpr std::array<PublishedModel, 4> published_models{
    {{"xlnet/xlnet-base-cased", 467},
     {"hfl/chinese-xlnet-base", 467},
     {"google-bert/bert-base-cased", 436},
     {"openai-community/gpt2", 548}}};

/// "gpt2" or "openai-community/gpt2", as opposed to a path.
bool is_hub_name(std::string_view name);

/// With "~", $NAME and ${NAME} filled in, as huggingface_hub does for its variables.
Path expanded_path(std::string path);

/// $HF_HOME, or its default.
Path hub_home();
/// Follows HF_HUB_CACHE and its relatives.
Path hub_cache();
Path repository_folder(std::string_view name);

/// The folder of the model's main revision, if its configuration and weights are there.
std::optional<Path> find_cached_model(const std::string& name);
/// Every complete model in the cache whose architecture is one of `types`.
std::vector<std::string> cached_models(const std::vector<std::string>& types);

/// The first of these environment variables that is set and not empty.
std::optional<std::string> environment(std::initializer_list<const char*> names);

}  // namespace permlens
