#pragma once

#include "core/base/json.hpp"
#include "core/setup/setup.hpp"

// Settings and setup keys in JSON, for documents and lessons.

namespace permlens {

using OrderedJson = nlohmann::ordered_json;

OrderedJson json_of(const AnySetting& setting, const SettingValue& value);

/// `version` is a whole number, from the file that `source` names.
void refuse_if_newer(const Message& source, const Json& version, int known);

/// One JSON object. An absent key leaves its default alone and an unknown one is ignored, so later
/// versions can add keys. A wrong value throws.
class Fields {
 public:
  explicit Fields(const Json& object) : object_(object) {}

  /// Present, and not null.
  [[nodiscard]] bool has(const char* key) const;
  [[nodiscard]] const Json& json() const { return object_; }
  /// Empty if it is absent.
  [[nodiscard]] Fields part(const char* key) const;
  [[nodiscard]] std::vector<Fields> parts(const char* key, int most) const;

  void read(const char* key, bool& value) const;
  void read(const char* key, int& value) const;
  void read(const char* key, std::string& value) const;
  void read(const char* key, std::vector<int>& value) const;
  void read(const char* key, std::vector<std::string>& value) const;
  template <typename Enumeration>
  requires std::is_enum_v<Enumeration>
  void read(const char* key, Enumeration& value) const {
    if (has(key)) value = static_cast<Enumeration>(word(key, all_names<Enumeration>()));
  }

  /// Names each of `settings` that is present.
  void fill(Setup& setup, const SettingList& settings) const;

 private:
  [[nodiscard]] int word(const char* key, const std::vector<std::string>& words) const;
  [[nodiscard]] SettingValue value_of(const AnySetting& setting) const;

  const Json& object_;
};

}  // namespace permlens
