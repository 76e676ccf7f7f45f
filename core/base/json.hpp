#pragma once

#include <nlohmann/json.hpp>
#include <string_view>

#include "core/base/files.hpp"

namespace permlens {

using Json = nlohmann::json;

/// Parses a JSON object of bounded depth. `source` names it in errors.
Json parse_json_object(std::string_view text, const Message& source);
Json read_json_object(const Path& path);

}  // namespace permlens
