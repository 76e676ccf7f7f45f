#pragma once

#include "core/base/json.hpp"
#include "core/base/names.hpp"

// A writer and a reader with the same calls, so that one list of fields serves both directions.

namespace permlens {

using OrderedJson = nlohmann::ordered_json;

class FieldWriter {
 public:
  OrderedJson object = OrderedJson::object();

  template <typename Value>
  void operator()(const char* key, const Value& value) {
    object[key] = encoded(value, 0);
  }
  /// An index, or several, which the file counts from 1.
  template <typename Value>
  void from_one(const char* key, const Value& value) {
    object[key] = encoded(value, 1);
  }

 private:
  template <typename Value>
  static OrderedJson encoded(const Value& value, int origin) {
    if constexpr (std::is_enum_v<Value>) {
      return name_of(value);
    } else if constexpr (std::is_same_v<Value, int>) {
      return value + origin;
    } else if constexpr (requires { value.has_value(); }) {
      return value ? encoded(*value, origin) : OrderedJson();
    } else if constexpr (std::is_same_v<Value, std::vector<int>>) {
      OrderedJson list = OrderedJson::array();
      for (const int item : value) list.push_back(item + origin);
      return list;
    } else {
      return value;
    }
  }
};

/// An absent key leaves its field alone, so later versions can add keys. A wrong value throws.
class FieldReader {
 public:
  explicit FieldReader(const Json& object) : object_(object) {}

  template <typename Value>
  void operator()(const char* key, Value& value) const {
    if (object_.contains(key)) decode(object_[key], key, value, 0);
  }
  template <typename Value>
  void from_one(const char* key, Value& value) const {
    if (object_.contains(key)) decode(object_[key], key, value, 1);
  }

  [[nodiscard]] bool has(const char* key) const {
    return object_.contains(key) && !object_[key].is_null();
  }
  [[nodiscard]] FieldReader part(const char* key) const {
    expect(has(key) && object_[key].is_object(), key, "an object");
    return FieldReader(object_[key]);
  }
  [[nodiscard]] std::vector<FieldReader> parts(const char* key, std::size_t most) const {
    expect(has(key) && object_[key].is_array() && object_[key].size() <= most, key,
           fmt::format("a list of at most {}", most));
    std::vector<FieldReader> readers;
    for (const Json& item : object_[key]) {
      expect(item.is_object(), key, "a list of objects");
      readers.emplace_back(item);
    }
    return readers;
  }

  static void expect(bool holds, const char* key, std::string_view kind) {
    if (!holds) fail("\"{}\" should be {}.", key, kind);
  }

 private:
  template <typename Value>
  static void decode(const Json& json, const char* key, Value& value, int origin) {
    if constexpr (std::is_enum_v<Value>) {
      expect(json.is_string(), key, "a word");
      value = parse_name<Value>(json.get<std::string>(), fmt::format("\"{}\"", key));
    } else if constexpr (std::is_same_v<Value, bool>) {
      expect(json.is_boolean(), key, "true or false");
      value = json.get<bool>();
    } else if constexpr (std::is_same_v<Value, int>) {
      expect(json.is_number_integer() && std::abs(json.get<double>()) <= INT32_MAX, key,
             "a whole number");
      value = json.get<int>() - origin;
    } else if constexpr (std::is_same_v<Value, float>) {
      expect(json.is_number() && std::abs(json.get<double>()) <= 1e6, key, "a number");
      value = json.get<float>();
    } else if constexpr (std::is_same_v<Value, std::string>) {
      expect(json.is_string(), key, "text");
      value = json.get<std::string>();
    } else if constexpr (requires { value.has_value(); }) {
      value.reset();
      if (!json.is_null()) decode(json, key, value.emplace(), origin);
    } else {
      expect(json.is_array(), key, "a list");
      value.clear();
      for (const Json& item : json) decode(item, key, value.emplace_back(), origin);
    }
  }

  const Json& object_;
};

}  // namespace permlens
