#include "core/document/setting.hpp"

#include "core/base/limits.hpp"

namespace permlens {

AnySetting::AnySetting(SettingDeclaration declaration)
    : SettingDeclaration(std::move(declaration)) {}
AnySetting::~AnySetting() = default;

std::string checked_text(std::string text, const Message& name) {
  if (text.size() <= max_setting_bytes) return text;
  fail("{name} is {bytes} bytes long, and permlens takes up to {limit}.",
       {{"name", name}, {"bytes", text.size()}, {"limit", max_setting_bytes}});
}

const SettingValue& Settings::value_of(const AnySetting& setting) const {
  const auto found = changed_.find(&setting);
  return found != changed_.end() ? found->second : setting.initial;
}

void Settings::set_value(const AnySetting& setting, SettingValue value) {
  if (value == setting.initial) return reset(setting);
  changed_[&setting] = std::move(value);
}

Settings Settings::where(bool SettingDeclaration::*mark, bool value) const {
  Settings kept = *this;
  std::erase_if(kept.changed_, [&](const auto& entry) { return entry.first->*mark != value; });
  return kept;
}

bool Settings::operator==(const Settings&) const = default;

}  // namespace permlens
