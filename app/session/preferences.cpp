#include "app/session/preferences.hpp"

#include "core/base/json.hpp"

namespace permlens {
namespace {

Path preferences_file(const Platform& platform) {
  return platform.state_folder() / "settings.json";
}

Json stored_preferences(const Platform& platform) {
  try {
    return read_json_object(preferences_file(platform));
  } catch (const Error&) {
    return Json::object();
  }
}

std::set<std::string> finished_lessons_in(const Json& values) {
  std::set<std::string> titles;
  for (const Json& title : values.value("finished_lessons", Json())) {
    if (title.is_string()) titles.insert(title.get<std::string>());
  }
  return titles;
}

}  // namespace

Preferences load_preferences(const Platform& platform) {
  Json values = stored_preferences(platform);
  Preferences preferences{.language = platform.system_language()};
  for (const std::string& name : all_names<ThemeKind>()) {
    if (values["theme"] == name) preferences.theme = parse_name<ThemeKind>(name, {});
  }
  if (const Json& size = values["text_size"]; size.is_number())
    preferences.text_size = static_cast<int>(
        std::clamp<double>(size, Preferences::smallest_text, Preferences::largest_text));
  if (const Json& tag = values["language"]; tag.is_string())
    preferences.language = Language::nearest(tag.get<std::string>());
  preferences.shows_order_tools = values["shows_order_tools"] == true;
  preferences.finished_lessons = finished_lessons_in(values);
  return preferences;
}

void save_preferences(Platform& platform, const Preferences& preferences,
                      const Preferences& before) {
  Json values = stored_preferences(platform);
  if (preferences.theme != before.theme) values["theme"] = name_of(preferences.theme);
  if (preferences.text_size != before.text_size) values["text_size"] = preferences.text_size;
  if (preferences.language != before.language) values["language"] = preferences.language.tag();
  if (preferences.shows_order_tools != before.shows_order_tools)
    values["shows_order_tools"] = preferences.shows_order_tools;
  if (preferences.finished_lessons != before.finished_lessons) {
    std::set<std::string> all = finished_lessons_in(values);
    all.insert(preferences.finished_lessons.begin(), preferences.finished_lessons.end());
    values["finished_lessons"] = all;
  }
  std::error_code ignored;  // writing names the cause
  create_directories(platform.state_folder(), ignored);
  platform.write_file(preferences_file(platform),
                      values.dump(2, ' ', false, Json::error_handler_t::replace) + "\n");
}

}  // namespace permlens
