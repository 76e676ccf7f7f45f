#include "core/setup/fields.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace permlens {
namespace {

Message quoted_key(const char* key) { return "\"" + std::string(key) + "\""; }

bool is_whole_number(const Json& json) {
  return json.is_number_integer() && std::abs(json.get<double>()) <= INT32_MAX;
}

}  // namespace

OrderedJson json_of(const AnySetting& setting, const SettingValue& value) {
  if (const auto* number = std::get_if<int>(&value))
    return setting.kind == AnySetting::Kind::word ? OrderedJson(setting.words.at(*number))
                                                  : OrderedJson(*number + setting.origin());
  if (const auto* flag = std::get_if<bool>(&value)) return *flag;
  if (const auto* fraction = std::get_if<float>(&value)) return *fraction;
  if (const auto* text = std::get_if<std::string>(&value)) return *text;
  if (value.index() == 0) return nullptr;
  std::vector<int> numbers = std::get<std::vector<int>>(value);
  for (int& number : numbers) number += setting.origin();
  return numbers;
}

void refuse_if_newer(const Message& source, const Json& version, int known) {
  if (std::cmp_less_equal(version.get<std::uint64_t>(), known)) return;
  fail(
      "{source} was saved by a newer permlens (format version {version}; this one reads up to "
      "{known}). Update permlens to open it.",
      {{"source", source}, {"version", version.dump()}, {"known", known}});
}

bool Fields::has(const char* key) const { return object_.contains(key) && !object_[key].is_null(); }

Fields Fields::part(const char* key) const {
  static const Json empty = Json::object();
  if (!has(key)) return Fields(empty);
  if (!object_[key].is_object()) fail("{key} should be an object.", {{"key", quoted_key(key)}});
  return Fields(object_[key]);
}

std::vector<Fields> Fields::parts(const char* key, int most) const {
  if (!has(key)) return {};
  const Json& list = object_[key];
  if (!list.is_array() || count_of(list) > most || !std::ranges::all_of(list, &Json::is_object))
    fail("{key} should be a list of at most {most} objects.",
         {{"key", quoted_key(key)}, {"most", most}});
  return {list.begin(), list.end()};
}

void Fields::read(const char* key, bool& value) const {
  if (!has(key)) return;
  if (!object_[key].is_boolean())
    fail("{key} should be true or false.", {{"key", quoted_key(key)}});
  value = object_[key].get<bool>();
}

void Fields::read(const char* key, int& value) const {
  if (!has(key)) return;
  if (!is_whole_number(object_[key]))
    fail("{key} should be a whole number.", {{"key", quoted_key(key)}});
  value = object_[key].get<int>();
}

void Fields::read(const char* key, std::string& value) const {
  if (!has(key)) return;
  if (!object_[key].is_string()) fail("{key} should be text.", {{"key", quoted_key(key)}});
  value = checked_text(object_[key].get<std::string>(), quoted_key(key));
}

void Fields::read(const char* key, std::vector<int>& value) const {
  if (!has(key)) return;
  if (!object_[key].is_array() || !std::ranges::all_of(object_[key], is_whole_number))
    fail("{key} should be a list of whole numbers.", {{"key", quoted_key(key)}});
  value = object_[key].get<std::vector<int>>();
}

void Fields::read(const char* key, std::vector<std::string>& value) const {
  if (!has(key)) return;
  if (!object_[key].is_array() || !std::ranges::all_of(object_[key], &Json::is_string))
    fail("{key} should be a list of names.", {{"key", quoted_key(key)}});
  value = object_[key].get<std::vector<std::string>>();
}

int Fields::word(const char* key, const std::vector<std::string>& words) const {
  std::string text;
  read(key, text);
  return parse_word(text, words, quoted_key(key));
}

SettingValue Fields::value_of(const AnySetting& setting) const {
  using Kind = AnySetting::Kind;
  const Json& json = object_[setting.key];
  const auto read_as = [&](auto value) {
    read(setting.key, value);
    return value;
  };
  if (json.is_null()) return {};
  if (setting.kind == Kind::flag) return read_as(false);
  if (setting.kind == Kind::word) return word(setting.key, setting.words);
  // An order may be a list as well as a text.
  const bool is_order = &setting == &setup_key::order || &setting == &setup_key::pin;
  if (is_order && json.is_array() && std::ranges::any_of(json, &Json::is_array)) return json.dump();
  if (is_order && json.is_array())
    return fmt::to_string(fmt::join(read_as(std::vector<int>()), ","));
  if (setting.kind == Kind::text) return read_as(std::string());
  if (setting.kind == Kind::integers) {
    std::vector<int> numbers = read_as(std::vector<int>());
    for (int& number : numbers) number -= setting.origin();
    return numbers;
  }
  if (setting.kind == Kind::integer) {
    const int number = read_as(0);
    // A count that is out of range only sets how much is computed. A length sets what is shown.
    if (setting.origin() > 0 || &setting == &setup_key::length) return number - setting.origin();
    return static_cast<int>(std::clamp<double>(number, setting.lowest, setting.highest));
  }
  if (!json.is_number() || json.get<float>() < static_cast<float>(setting.lowest))
    fail("{key} should be a number from {lowest} up.",
         {{"key", quoted_key(setting.key)}, {"lowest", fmt::to_string(setting.lowest)}});
  return static_cast<float>(std::min(json.get<double>(), setting.highest));
}

void Fields::fill(Setup& setup, const SettingList& settings) const {
  for (const AnySetting* setting : settings) {
    if (setting->is_optional ? object_.contains(setting->key) : has(setting->key))
      setup.values[setting] = value_of(*setting);
  }
}

}  // namespace permlens
