#include "core/checkpoint/hub_cache.hpp"

#include <algorithm>
#include <cstdlib>
#include <regex>

#include "core/base/ascii.hpp"
#include "core/base/error.hpp"
#include "core/base/platform.hpp"
#include "core/base/strings.hpp"
#include "core/checkpoint/config.hpp"
#include "core/checkpoint/weights.hpp"

namespace permlens {
namespace {

std::optional<Path> complete_snapshot(const std::string& name) {
  std::error_code absent;
  const Path repository = repository_folder(name);
  if (!is_regular_file(repository / "refs" / "main", absent)) return std::nullopt;
  const Path folder = repository / "snapshots" /
                      std::string(trimmed(read_file(repository / "refs" / "main", 1024)));
  const bool has_weights = std::ranges::any_of(
      weight_files, [&](const char* file) { return exists(folder / file, absent); });
  return has_weights && exists(folder / "config.json", absent) ? std::optional(folder)
                                                               : std::nullopt;
}

/// Models from before organisations are cached under whichever of their two names was typed.
std::string other_name(const std::string& name) {
  for (const auto& [organisation, prefix] : {std::pair{"xlnet/", "xlnet-"},
                                             {"google-bert/", "bert-"},
                                             {"openai-community/", "gpt2"},
                                             {"distilbert/", "distilgpt2"}}) {
    if (name.starts_with(prefix) && name.find('/') == std::string::npos) return organisation + name;
    if (name.starts_with(organisation)) return name.substr(name.find('/') + 1);
  }
  return name;
}

}  // namespace

std::optional<std::string> environment(std::initializer_list<const char*> names) {
  for (const char* name : names) {
    if (const char* value = std::getenv(name); value != nullptr && *value != '\0') return value;
  }
  return std::nullopt;
}

Path expanded_path(std::string path) {
  if (path == "~" || path.starts_with("~/") || path.starts_with("~\\"))
    path.replace(0, 1, home_folder().string());
  static const std::regex variable(R"(\$(\w+)|\$\{(\w+)\})");
  std::string result;
  for (std::smatch match; std::regex_search(path, match, variable); path = match.suffix()) {
    const char* value = std::getenv((match.str(1) + match.str(2)).c_str());
    result += match.prefix().str() + (value != nullptr ? value : match.str());
  }
  return result + path;
}

bool is_hub_name(std::string_view name) {
  const auto parts = split(name, '/');
  const auto is_plain = [](std::string_view part) {
    return !part.empty() && part.size() <= 96 && part[0] != '.' && part[0] != '-' &&
           part.find("--") == std::string_view::npos && std::ranges::all_of(part, [](char letter) {
             return is_ascii_alphanumeric(letter) || letter == '-' || letter == '_' ||
                    letter == '.';
           });
  };
  return parts.size() <= 2 && std::ranges::all_of(parts, is_plain);
}

Path hub_home() {
  if (const auto home = environment({"HF_HOME"})) return expanded_path(*home);
  return expanded_path(environment({"XDG_CACHE_HOME"}).value_or("~/.cache")) / "huggingface";
}

Path hub_cache() {
  const auto cache = environment({"HF_HUB_CACHE", "HUGGINGFACE_HUB_CACHE"});
  return cache ? expanded_path(*cache) : hub_home() / "hub";
}

Path repository_folder(std::string_view name) {
  return hub_cache() / ("models--" + replaced(std::string(name), "/", "--"));
}

std::optional<Path> find_cached_model(const std::string& name) {
  if (!is_hub_name(name)) return std::nullopt;
  const auto folder = complete_snapshot(name);
  return folder ? folder : complete_snapshot(other_name(name));
}

std::vector<std::string> cached_models(const std::vector<std::string>& types) {
  std::vector<std::string> names;
  std::error_code absent;
  for (const auto& entry : std::filesystem::directory_iterator(hub_cache(), absent)) {
    const std::string folder_name = entry.path().filename().string();
    if (!folder_name.starts_with("models--")) continue;
    const std::string name = replaced(folder_name.substr(8), "--", "/");
    try {
      const auto folder = find_cached_model(name);
      if (folder &&
          std::ranges::count(types, Config(*folder / "config.json").text("model_type", "")) > 0)
        names.push_back(name);
    } catch (const Error&) {
      continue;  // it can still be asked for by name, which explains the fault
    }
  }
  std::ranges::sort(names);
  return names;
}

}  // namespace permlens
