#pragma once

#include <string>
#include <vector>

#include "core/base/files.hpp"
#include "core/base/progress.hpp"

namespace permlens {

/// Fetches a model's configuration, tokenizer and weights into the Hugging Face cache, and returns
/// their folder. A download that broke off resumes. `types` are the architectures worth fetching.
Path download_model(const std::string& name, const std::vector<std::string>& types,
                    Progress& progress);

}  // namespace permlens
