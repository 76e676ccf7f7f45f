#include "app/gui/preferences.hpp"

#include <glib.h>

#include "core/base/json.hpp"
#include "core/base/platform.hpp"

namespace permlens {
namespace {
Path settings_file() { return state_folder() / "settings.json"; }
}  // namespace

Preferences Preferences::load() {
  try {
    const Json values = read_json_object(settings_file());
    Preferences preferences;
    preferences.theme = parse_name<ThemeKind>(values.value("theme", "light"), "the theme");
    preferences.text_size = std::clamp(values.value("text_size", 100), smallest_text, largest_text);
    preferences.language = parse_name<Language>(values.value("language", "en"), "the language");
    preferences.has_seen_lessons = values.value("has_seen_lessons", false);
    return preferences;
  } catch (const std::exception&) {
    return {.language = std::string_view(g_get_language_names()[0]).starts_with("zh")
                            ? Language::zh
                            : Language::en};
  }
}

void Preferences::save() const {
  std::error_code ignored;  // writing names the cause
  create_directories(state_folder(), ignored);
  const Json values{{"theme", name_of(theme)},
                    {"text_size", text_size},
                    {"language", name_of(language)},
                    {"has_seen_lessons", has_seen_lessons}};
  write_file(settings_file(), values.dump(2, ' ', false, Json::error_handler_t::replace) + "\n");
}

}  // namespace permlens
