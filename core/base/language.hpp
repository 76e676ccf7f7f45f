#pragma once

#include "core/base/message.hpp"

namespace permlens {

/// Turns messages into text. It is a value, and has nothing to do with the process's locale.
class Language {
 public:
  /// English.
  Language() = default;
  /// From the text of a gettext .po file. What it lacks stays English.
  static Language from_po(std::string tag, std::string_view po);
  /// English first, then those of assets/translations, which are compiled into the program.
  static const std::vector<Language>& all();
  /// The nearest of `all` to a name such as "zh", "zh-CN" or "zh_CN.UTF-8", or else English.
  static Language nearest(std::string_view name);

  /// Such as "en" or "zh-CN".
  [[nodiscard]] const std::string& tag() const { return tag_; }
  [[nodiscard]] std::string text(const Message& message) const;

  bool operator==(const Language&) const = default;

 private:
  struct Catalogue;

  void append(const Message& message, std::string& result) const;

  std::string tag_ = "en";
  std::shared_ptr<const Catalogue> catalogue_;
};

inline std::string in_english(const Message& message) { return Language().text(message); }

}  // namespace permlens
