#include <algorithm>

#include "core/base/json.hpp"
#include "core/checkpoint/hub_cache.hpp"
#include "core/checkpoint/weights.hpp"

namespace permlens {

std::vector<std::string> shard_names(const Path& index_file) {
  const Json index = read_json_object(index_file);
  std::vector<std::string> names;
  for (const Json& shard : index.value("weight_map", Json::object())) {
    const std::string name = shard.is_string() ? shard.get<std::string>() : "";
    if (!is_hub_name(name) || name.find('/') != std::string::npos)
      fail_damaged_weights(index_file, tr("It names a shard outside its folder."));
    if (std::ranges::count(names, name) == 0) names.push_back(name);
  }
  if (names.empty()) fail_damaged_weights(index_file, tr("It names no shard."));
  return names;
}

}  // namespace permlens
