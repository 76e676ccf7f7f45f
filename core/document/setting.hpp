#pragma once

#include <climits>
#include <map>
#include <optional>
#include <variant>

#include "core/base/names.hpp"

// A setting is declared once. Its key in documents and lessons, its command-line option and its
// control in the window all come from that declaration.

namespace permlens {

/// An enumeration is held as its index, and an unset optional as `monostate`.
using SettingValue = std::variant<std::monostate, bool, int, float, std::string, std::vector<int>>;

class AnySetting;

/// What a number counts, where that gives its range. All but `range` are indices, which count from
/// 0 in the program and from 1 for users.
enum class Counts { range, positions, layers, heads };

struct ChoiceLabel {
  Message label;
  Message hint;
};

struct SettingDeclaration {
  const char* key = "";          // in documents and lessons
  const char* option = "";       // on the command line, if it has one
  const char* placeholder = "";  // for the option's value; an enumeration lists its words
  Message help;                  // of the option

  Counts counts = Counts::range;
  double lowest = 0;
  double highest = INT_MAX;
  const char* word_for_none = "";     // the option's word for the index -1
  const AnySetting* needs = nullptr;  // the option means nothing while that one is unset

  Message label;  // of its control
  Message hint;
  std::vector<ChoiceLabel> choices;         // a button for each value
  Message (*stepper_label)(int) = nullptr;  // for a number
  bool steps_roundly = false;               // 1, 2, 5, 10, 20 …

  bool follows_sentence = false;  // goes back to its default when the number of tokens changes
  bool is_typed = false;          // a user's own words, not to be lost without a question
  bool names_model = false;       // so it may hold the path of a private folder
};

class AnySetting : public SettingDeclaration {
 public:
  enum class Kind { flag, word, integer, decimal, text, integers };

  Kind kind = Kind::flag;
  bool is_optional = false;
  std::vector<std::string> words;  // of an enumeration
  SettingValue initial;

  AnySetting(const AnySetting&) = delete;  // its address is its identity
  AnySetting& operator=(const AnySetting&) = delete;

  /// What files and options add to a stored number.
  [[nodiscard]] int origin() const { return counts == Counts::range ? 0 : 1; }

 protected:
  explicit AnySetting(SettingDeclaration declaration);
  ~AnySetting();
};

using SettingList = std::vector<const AnySetting*>;

template <typename Value>
class Setting : public AnySetting {
 public:
  explicit Setting(SettingDeclaration declaration, Value default_value = {})
      : AnySetting(std::move(declaration)) {
    describe<Value>();
    initial = stored(std::move(default_value));
  }

  template <typename Plain = Value>
  static SettingValue stored(Plain value) {
    if constexpr (requires { value.has_value(); }) {
      return value ? stored(*value) : SettingValue();
    } else if constexpr (std::is_enum_v<Plain>) {
      return static_cast<int>(value);
    } else {
      return value;
    }
  }

  template <typename Plain = Value>
  static Plain typed(const SettingValue& value) {
    if constexpr (requires(Plain plain) { plain.has_value(); }) {
      return value.index() == 0 ? Plain() : Plain(typed<typename Plain::value_type>(value));
    } else if constexpr (std::is_enum_v<Plain>) {
      return static_cast<Plain>(std::get<int>(value));
    } else {
      return std::get<Plain>(value);
    }
  }

 private:
  template <typename Plain>
  void describe() {
    if constexpr (requires(Plain plain) { plain.has_value(); }) {
      is_optional = true;
      describe<typename Plain::value_type>();
    } else if constexpr (std::is_enum_v<Plain>) {
      kind = Kind::word;
      words = all_names<Plain>();
    } else if constexpr (std::is_same_v<Plain, int>) {
      kind = Kind::integer;
    } else if constexpr (std::is_same_v<Plain, float>) {
      kind = Kind::decimal;
    } else if constexpr (std::is_same_v<Plain, std::string>) {
      kind = Kind::text;
    } else if constexpr (std::is_same_v<Plain, std::vector<int>>) {
      kind = Kind::integers;
    } else {
      static_assert(std::is_same_v<Plain, bool>);
    }
  }
};

/// Throws if it is too long for a text setting. `name` is its option or key.
std::string checked_text(std::string text, const Message& name);

/// A value for every setting. Only those that differ from their defaults are held.
class Settings {
 public:
  using Values = std::map<const AnySetting*, SettingValue>;

  template <typename Value>
  Value operator[](const Setting<Value>& setting) const {
    return Setting<Value>::typed(value_of(setting));
  }
  template <typename Value>
  void set(const Setting<Value>& setting, std::type_identity_t<Value> value) {
    set_value(setting, Setting<Value>::stored(std::move(value)));
  }
  void reset(const AnySetting& setting) { changed_.erase(&setting); }

  // For code that serves any setting.
  [[nodiscard]] const SettingValue& value_of(const AnySetting& setting) const;
  void set_value(const AnySetting& setting, SettingValue value);
  [[nodiscard]] const Values& changed() const { return changed_; }
  /// Those of which `mark`, such as `is_typed`, is `value`. The others go back to their defaults.
  [[nodiscard]] Settings where(bool SettingDeclaration::*mark, bool value) const;

  bool operator==(const Settings&) const;

 private:
  Values changed_;
};

}  // namespace permlens
