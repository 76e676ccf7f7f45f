#include "core/checkpoint/config.hpp"

#include "core/base/error.hpp"
#include "core/base/json.hpp"
#include "core/base/strings.hpp"

namespace permlens {

Config::Config(const Path& file)
    : file_(file), values_(std::make_shared<Json>(read_json_object(file))) {}

Config Config::in_memory(const Json& values) {
  Config config;
  config.values_ = std::make_shared<Json>(values);
  return config;
}

bool Config::has(const char* key) const {
  return values_->contains(key) && !values_->at(key).is_null();
}

int Config::size(std::initializer_list<const char*> keys) const {
  constexpr double largest = 1 << 22;
  for (auto name = std::rbegin(keys); name != std::rend(keys); ++name) {
    const char* key = *name;
    if (!has(key)) continue;
    const double value = number(key, 0);
    if (value < 1 || value > largest || !values_->at(key).is_number_integer())
      refuse(key, tr("It should be a positive whole number of sensible size."));
    return static_cast<int>(value);
  }
  fail("{file} lacks the setting \"{key}\".",
       {{"file", shown(file_)}, {"key", verbatim(*keys.begin())}});
}

double Config::number(const char* key, double fallback) const {
  if (!has(key)) return fallback;
  if (!values_->at(key).is_number()) refuse(key, tr("It should be a number."));
  return values_->at(key).get<double>();
}

bool Config::flag(const char* key, bool fallback) const {
  if (!has(key)) return fallback;
  if (!values_->at(key).is_boolean()) refuse(key, tr("It should be true or false."));
  return values_->at(key).get<bool>();
}

std::string Config::text(const char* key, const std::string& fallback) const {
  if (!has(key)) return fallback;
  if (!values_->at(key).is_string()) refuse(key, tr("It should be text."));
  return values_->at(key).get<std::string>();
}

void Config::refuse(const char* key, const Message& advice) const {
  const Message setting = has(key) ? tr("{file} sets \"{key}\" to {value}.",
                                        {{"file", shown(file_)},
                                         {"key", verbatim(key)},
                                         {"value", excerpt(values_->at(key).dump())}})
                                   : tr("{file} lacks the setting \"{key}\".",
                                        {{"file", shown(file_)}, {"key", verbatim(key)}});
  fail_with(sentences({setting, advice}));
}

void Config::refuse_type(const std::vector<std::string>& types) const {
  refuse("model_type",
         tr("permlens runs {types}.", {{"types", listed({types.begin(), types.end()})}}));
}

}  // namespace permlens
